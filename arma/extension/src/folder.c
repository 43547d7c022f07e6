#ifndef _WIN32
#define _GNU_SOURCE
#endif

#include "folder.h"

#include <stdio.h>
#include <string.h>

static bool is_mod;

bool folder_is_mod(void)
{
    return is_mod;
}

static size_t read_and_close(FILE *file, char *text, size_t size)
{
    if (!file)
        return 0;
    size_t len = fread(text, 1, size, file);
    fclose(file);
    return len;
}

#ifdef _WIN32

#include <windows.h>

enum { PATH_SIZE = 1024, NAME_SIZE = 32 };

static wchar_t folder[PATH_SIZE]; /* with its last backslash */

/* The starter thread writes these, and the game's thread reads them once it has ended. */
static HANDLE process;
static DWORD start_error;

static HANDLE starter;

static wchar_t *beside(wchar_t path[PATH_SIZE + NAME_SIZE], const wchar_t *name)
{
    return wcscat(wcscpy(path, folder), name);
}

void folder_find(void *library)
{
    wchar_t path[PATH_SIZE + NAME_SIZE];
    DWORD len = GetModuleFileNameW(library, folder, PATH_SIZE);
    wchar_t *slash = len > 0 && len < PATH_SIZE ? wcsrchr(folder, L'\\') : NULL;
    if (!slash)
        return;
    slash[1] = L'\0';
    is_mod = GetFileAttributesW(beside(path, L"addons\\winch.pbo")) != INVALID_FILE_ATTRIBUTES;
}

size_t folder_read_settings(char *text, size_t size)
{
    wchar_t path[PATH_SIZE + NAME_SIZE];
    return read_and_close(_wfopen(beside(path, L"winch.toml"), L"rbN"), text, size);
}

/* The sidecar gets no console and none of the game's handles, so it holds none of the game's ports. */
static DWORD WINAPI start(void *library)
{
    wchar_t program[PATH_SIZE + NAME_SIZE], line[] = L"winch serve --managed";
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION made;
    DWORD flags = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP;
    if (CreateProcessW(beside(program, L"winch.exe"), line, NULL, NULL, FALSE, flags, NULL, folder, &startup, &made)) {
        CloseHandle(made.hThread);
        process = made.hProcess;
    } else {
        start_error = GetLastError();
    }
    FreeLibraryAndExitThread(library, 0);
}

/* CreateProcess can take seconds while a virus scanner reads the program, so a
 * thread calls it. That thread keeps the library loaded until it ends. */
void folder_start_sidecar(void)
{
    HMODULE library;
    if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, folder, &library)) {
        start_error = GetLastError();
        return;
    }
    starter = CreateThread(NULL, 0, start, library, 0, NULL);
    if (!starter) {
        start_error = GetLastError();
        FreeLibrary(library);
    }
}

enum process_state folder_poll_sidecar(unsigned long *code)
{
    if (starter) {
        if (WaitForSingleObject(starter, 0) == WAIT_TIMEOUT)
            return PROCESS_RUNNING;
        CloseHandle(starter);
        starter = NULL;
    }
    if (!process) {
        *code = start_error;
        return PROCESS_NOT_STARTED;
    }
    if (WaitForSingleObject(process, 0) == WAIT_TIMEOUT)
        return PROCESS_RUNNING;
    GetExitCodeProcess(process, code);
    CloseHandle(process);
    process = NULL;
    return PROCESS_EXITED;
}

#else

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NAME_SIZE = 32 };

static char folder[PATH_MAX]; /* with its last slash */
static pid_t process;
static int start_error;

static char *beside(char path[PATH_MAX + NAME_SIZE], const char *name)
{
    return strcat(strcpy(path, folder), name);
}

/* dladdr would be shorter, but a library that calls it needs libdl or glibc 2.34. */
static int copy_own_path(struct dl_phdr_info *object, size_t size, void *path)
{
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        ElfW(Addr) offset = (ElfW(Addr))folder - object->dlpi_addr - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && offset < segment->p_memsz)
            return realpath(object->dlpi_name, path) ? 1 : -1;
    }
    return 0;
}

void folder_find(void *library)
{
    char path[PATH_MAX + NAME_SIZE];
    (void)library;
    if (dl_iterate_phdr(copy_own_path, folder) != 1)
        return;
    strrchr(folder, '/')[1] = '\0';
    is_mod = access(beside(path, "addons/winch.pbo"), F_OK) == 0;
}

size_t folder_read_settings(char *text, size_t size)
{
    char path[PATH_MAX + NAME_SIZE];
    return read_and_close(fopen(beside(path, "winch.toml"), "re"), text, size);
}

/* A sidecar that inherited the game's sockets would keep a restarted game off its own ports. */
static int drop_descriptors(posix_spawn_file_actions_t *actions)
{
    DIR *open_ones = opendir("/proc/self/fd");
    if (!open_ones)
        return errno;
    int error = 0;
    for (struct dirent *entry = readdir(open_ones); entry && !error; entry = readdir(open_ones)) {
        int fd = 0;
        for (const char *digit = entry->d_name; *digit >= '0' && *digit <= '9'; digit++)
            fd = fd * 10 + (*digit - '0');
        if (fd > STDERR_FILENO)
            error = posix_spawn_file_actions_addclose(actions, fd);
    }
    closedir(open_ones);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO && !error; fd++)
        error = posix_spawn_file_actions_addopen(actions, fd, "/dev/null", O_RDWR, 0);
    return error;
}

/* Returns 0 or an error number. The game's memory is not copied, and the sidecar
 * has a process group of its own, since it may serve other games after this one. */
static int spawn(const char *program, const posix_spawn_file_actions_t *actions)
{
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_USEVFORK | POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    char *const arguments[] = {(char *)program, "serve", "--managed", NULL};
    error = posix_spawn(&process, program, actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

void folder_start_sidecar(void)
{
    char program[PATH_MAX + NAME_SIZE];
    /* An upload by FTP loses the mode, and a rented host may offer no way to set it. */
    if (access(beside(program, "winch"), X_OK) != 0 && errno == EACCES)
        (void)chmod(program, 0755);

    posix_spawn_file_actions_t actions;
    start_error = posix_spawn_file_actions_init(&actions);
    if (start_error)
        return;
    start_error = drop_descriptors(&actions);
    if (!start_error)
        start_error = spawn(program, &actions);
    posix_spawn_file_actions_destroy(&actions);
}

enum process_state folder_poll_sidecar(unsigned long *code)
{
    if (start_error) {
        *code = (unsigned long)start_error;
        return PROCESS_NOT_STARTED;
    }
    int status = 0; /* stays so if the game has reaped the process itself */
    if (waitpid(process, &status, WNOHANG) == 0)
        return PROCESS_RUNNING;
    *code = (unsigned long)(WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
    return WIFSIGNALED(status) ? PROCESS_KILLED : PROCESS_EXITED;
}

#endif
