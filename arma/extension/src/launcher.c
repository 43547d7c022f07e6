#include "launcher.h"

#include <stdio.h>
#include <string.h>

#include "bounds.h"
#include "folder.h"
#include "net.h"

enum { DEFAULT_PORT = 7416 };

/* Returns the port in a line such as listen = 7500 or listen = "127.0.0.1:7500", or 0. */
static uint16_t port_in(const char *line)
{
    static const char key[] = "listen";
    line += strspn(line, " \t\"'");
    for (size_t i = 0; i < sizeof key - 1; i++, line++)
        if ((*line | 0x20) != key[i]) /* in any letter case */
            return 0;
    line += strspn(line, " \t\"'");
    if (*line != '=')
        return 0;
    unsigned long port = 0;
    for (; *line && *line != '#'; line++) {
        if (*line == ':')
            port = 0;
        else if (*line >= '0' && *line <= '9' && port <= UINT16_MAX)
            port = port * 10 + (unsigned long)(*line - '0');
    }
    return port <= UINT16_MAX ? (uint16_t)port : 0;
}

/* The sidecar reads the file properly and tells of its faults. This needs one line of it. */
static uint16_t read_listen(void)
{
    static char text[SETTINGS_MAX + 1]; /* not on the stack, which is the game's */
    size_t size = folder_read_settings(text, SETTINGS_MAX), len = 0;
    for (size_t i = 0; i < size; i++)
        if (text[i] != '\0') /* which turns UTF-16 into ASCII */
            text[len++] = text[i] == '\n' ? '\0' : text[i];
    text[len] = '\0';
    uint16_t port = 0;
    for (const char *line = text; line < text + len && !port; line += strlen(line) + 1)
        port = port_in(line);
    return port;
}

uint16_t launcher_port(struct launcher *l, uint16_t asked)
{
    if (!folder_is_mod())
        return asked;
    uint32_t now = net_now();
    if (!l->has_read || now - l->read_at >= RETRY_MS) {
        l->has_read = true;
        l->read_at = now;
        l->listen = read_listen();
    }
    /* A mission that names a port of its own has a sidecar of its own. */
    l->own_port = asked == DEFAULT_PORT || asked == l->listen;
    return l->own_port && l->listen ? l->listen : asked;
}

/* Doubles the pause, unless the process had run for long. */
static void note_end(struct launcher *l)
{
    uint32_t now = net_now();
    bool steady = now - l->since >= STEADY_MS;
    l->pause_ms = steady || l->pause_ms == 0 ? PAUSE_MIN_MS : l->pause_ms * 2;
    if (l->pause_ms > PAUSE_MAX_MS)
        l->pause_ms = PAUSE_MAX_MS;
    l->running = false;
    l->since = now;
}

static const char *follow(struct launcher *l)
{
    static const char *const words[] = {
        [PROCESS_NOT_STARTED] = "the sidecar could not be started: system error %lu; run winch doctor",
        [PROCESS_EXITED] = "the sidecar ended with status %lu; see winch.log in the mod's folder",
        [PROCESS_KILLED] = "the sidecar was killed by signal %lu",
    };
    unsigned long code = 0;
    enum process_state state = folder_poll_sidecar(&code);
    if (state == PROCESS_RUNNING)
        return NULL;
    note_end(l);
    if (state == PROCESS_EXITED && code == 0) /* it was idle, or another game's sidecar got the port first */
        return NULL;
    snprintf(l->complaint, sizeof l->complaint, words[state], code);
    return l->complaint;
}

const char *launcher_pump(struct launcher *l, bool attempt_failed)
{
    if (l->running)
        return follow(l);
    if (attempt_failed && l->own_port && net_now() - l->since >= l->pause_ms) {
        l->running = true;
        l->since = net_now();
        folder_start_sidecar();
    }
    return NULL;
}
