/* What the game sees. It calls from one thread, so nothing here is locked. */
#include "call.h"
#include "folder.h"

#ifdef _WIN32
#include <windows.h>
#define EXPORT void __stdcall /* the .def files give the names */
#else
#define EXPORT __attribute__((visibility("default"))) void
#endif

static struct extension extension;

EXPORT RVExtension(char *output, int outputSize, const char *function)
{
    extension_call(&extension, output, outputSize, function);
}

/* Arma 3 writes this to its log. The number is that of the greeting. */
EXPORT RVExtensionVersion(char *output, int outputSize)
{
    static const char version[] = "winch 1";
    if (!output || outputSize <= 0)
        return;
    int n = 0;
    for (; n < outputSize - 1 && version[n]; n++)
        output[n] = version[n];
    output[n] = '\0';
}

#ifdef _WIN32
BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, void *process_is_ending)
{
    if (reason == DLL_PROCESS_ATTACH)
        folder_find(library);
    /* When the process ends, Winsock may be gone already, and the system tidies up. */
    if (reason == DLL_PROCESS_DETACH && !process_is_ending)
        extension_close(&extension);
    return TRUE;
}
#else
__attribute__((constructor)) static void load(void)
{
    folder_find(NULL);
}

__attribute__((destructor)) static void unload(void)
{
    extension_close(&extension);
}
#endif
