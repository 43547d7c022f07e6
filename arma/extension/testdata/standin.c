/* Stands in for winch.exe. It adds its command line to the file "started" in its
 * working folder, and exits with status 3 once a file "stop" is there, or after a minute. */
#include <stdio.h>
#include <windows.h>

int main(void)
{
    FILE *started = fopen("started", "ab");
    if (!started)
        return 1;
    fprintf(started, "%s\n", GetCommandLineA());
    fclose(started);
    for (int i = 0; i < 6000 && GetFileAttributesA("stop") == INVALID_FILE_ATTRIBUTES; i++)
        Sleep(10);
    return 3;
}
