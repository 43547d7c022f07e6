/* In the mod's folder, picks the port and decides when to start the sidecar.
 * Anywhere else it does nothing. The zero value has started none. */
#ifndef WINCH_LAUNCHER_H
#define WINCH_LAUNCHER_H

#include <stdbool.h>
#include <stdint.h>

struct launcher {
    bool has_read;     /* the settings, at read_at */
    uint32_t read_at;
    uint16_t listen;   /* the port that they name, or 0 */
    bool own_port;     /* the link dials the port that the mod's sidecar takes */
    bool running;
    uint32_t since;    /* when the process was started, or was found to have ended */
    uint32_t pause_ms; /* from its end to the next start */
    char complaint[96];
};

/* Returns the port to dial when the mission asks for this one. */
uint16_t launcher_port(struct launcher *l, uint16_t asked);

/* Follows the process, and starts one if an attempt to link has just failed and
 * it is time. Returns NULL, or what the mission should be told. */
const char *launcher_pump(struct launcher *l, bool attempt_failed);

#endif
