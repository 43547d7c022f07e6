/* All that the extension asks of the system about its own folder: the settings
 * file there, and the sidecar's program there. Nothing here waits for a process. */
#ifndef WINCH_FOLDER_H
#define WINCH_FOLDER_H

#include <stdbool.h>
#include <stddef.h>

/* Notes where the library is, and whether addons/winch.pbo is beside it. It is
 * called as the library loads, with the module's handle on Windows. */
void folder_find(void *library);

/* Whether the library is in the mod's folder. If not, nothing below is called. */
bool folder_is_mod(void);

/* Reads up to size bytes of winch.toml, and returns how many. A missing file has none. */
size_t folder_read_settings(char *text, size_t size);

/* Begins to start "winch serve --managed". The last one must have ended. */
void folder_start_sidecar(void);

enum process_state { PROCESS_RUNNING, PROCESS_NOT_STARTED, PROCESS_EXITED, PROCESS_KILLED };

/* Once the process has ended, *code is the system's error, the exit status or
 * the signal, and this is not called again until the next start. */
enum process_state folder_poll_sidecar(unsigned long *code);

#endif
