/* Loads the extension as the game does, and makes the calls that its input asks for.
 *
 *   usage:    host LIBRARY
 *   request:  WHAT SIZE LENGTH, a newline, and LENGTH bytes
 *   response: NANOSECONDS LENGTH, a newline, and LENGTH bytes
 *
 * WHAT is c for RVExtension, v for RVExtensionVersion, or r to unload the library
 * and load it again. SIZE is the outputSize. The host fails if a call writes
 * outside its buffer, leaves no NUL in it, or changes its input. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#define CALL __stdcall
#define load(path) LoadLibraryA(path)
#define unload(library) FreeLibrary(library)
#define find(library, name) GetProcAddress(library, name)

static double nanoseconds(void)
{
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart * 1e9 / (double)rate.QuadPart;
}
#else
#include <dlfcn.h>
#include <time.h>
#define CALL
#define load(path) dlopen(path, RTLD_NOW)
#define unload(library) dlclose(library)
#define find(library, name) dlsym(library, name)

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}
#endif

#if defined _WIN32 && !defined _WIN64
#define CALL_NAME "_RVExtension@12"
#define VERSION_NAME "_RVExtensionVersion@8"
#else
#define CALL_NAME "RVExtension"
#define VERSION_NAME "RVExtensionVersion"
#endif

enum { GUARD = 64, FILL = 0xA5 };

typedef void(CALL *call_function)(char *, int, const char *);
typedef void(CALL *version_function)(char *, int);

static void *library;
static call_function call;
static version_function version;

static void require(int ok, const char *otherwise)
{
    if (!ok) {
        fprintf(stderr, "host: %s\n", otherwise);
        exit(1);
    }
}

static void reload(const char *path)
{
    if (library)
        unload(library);
    library = load(path);
    require(library != NULL, "cannot load the library");
    call = (call_function)(void (*)(void))find(library, CALL_NAME);
    version = (version_function)(void (*)(void))find(library, VERSION_NAME);
    require(call && version, "an export is missing");
}

static void serve(const char *path, char what, int size, size_t len)
{
    size_t room = size > 0 ? (size_t)size : 0;
    char *input = calloc(2, len + 1), *guarded = malloc(GUARD + room + GUARD);
    require(input && guarded, "out of memory");
    require(fread(input, 1, len, stdin) == len, "the request is cut short");
    char *original = memcpy(input + len + 1, input, len + 1);
    char *output = (char *)memset(guarded, FILL, GUARD + room + GUARD) + GUARD;

    double start = nanoseconds();
    if (what == 'c')
        call(output, size, input);
    else if (what == 'v')
        version(output, size);
    else
        reload(path);
    double took = nanoseconds() - start;

    for (size_t i = 0; i < GUARD; i++)
        require(guarded[i] == (char)FILL && output[room + i] == (char)FILL, "wrote outside the buffer");
    require(room == 0 || memchr(output, '\0', room), "no NUL in the buffer");
    require(memcmp(input, original, len + 1) == 0, "changed its input");
    printf("%.0f %d\n%s", took, room ? (int)strlen(output) : 0, room ? output : "");
    fflush(stdout);
    free(input);
    free(guarded);
}

int main(int argc, char **argv)
{
    require(argc == 2, "usage: host LIBRARY");
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    /* A game holds Winsock throughout. Wine's does not survive being unloaded. */
    require(load("ws2_32.dll") != NULL, "cannot load Winsock");
#endif
    reload(argv[1]);
    char request[64], what;
    int size;
    unsigned len;
    while (fgets(request, sizeof request, stdin)) {
        require(sscanf(request, "%c %d %u", &what, &size, &len) == 3, "a request is WHAT SIZE LENGTH");
        serve(argv[1], what, size, len);
    }
    return 0;
}
