/* Plays a script against the extension over a pretended network and clock, and
 * prints what happens, for model_test.go to judge. Each line is one step:
 *
 *   >INPUT  a call                     =N  the outputSize from now on
 *   <TEXT   the peer sends a line      ~TEXT  the same, with no newline
 *   x       the peer closes            tN  N milliseconds pass
 *   sN, rN  a send, or a receive, moves at most N bytes
 *   dN      dialling 0 succeeds, 1 hangs, 2 is refused, 3 cannot begin
 *   mN      the Nth allocation from now fails
 *   fTEXT   the library is in the mod's folder, and winch.toml has one more line
 *   pN      the sidecar's process 0 runs on, 1 cannot start, 2 exits with 1, 3 is killed, 4 exits with 0
 *   ?TEXT   asks the filter alone      !  everything starts afresh
 *
 * Link it with src/ less net.c, folder.c and exports.c, and with --wrap for malloc and
 * realloc. With -DLIBFUZZER it is a target for clang's -fsanitize=fuzzer. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../src/call.h"
#include "../src/folder.h"

#ifdef LIBFUZZER
#define printf(...) ((void)sizeof printf(__VA_ARGS__))
#endif

enum { SCRIPT_MAX = 32 << 20 };

static struct extension extension;
static bool in_call;

static struct world {
    int size, send_max, receive_max, dialling, failing_allocation;
    uint32_t now;
    bool open, peer_closed;
    size_t incoming_len, received;
    bool is_mod, started;
    int fate;
    char settings[400];
    size_t settings_len;
} world;
static char incoming[SCRIPT_MAX + 1];

void *__real_malloc(size_t size);
void *__real_realloc(void *old, size_t size);

static bool allocation_fails(void)
{
    return in_call && world.failing_allocation > 0 && --world.failing_allocation == 0;
}

void *__wrap_malloc(size_t size)
{
    return allocation_fails() ? NULL : __real_malloc(size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return allocation_fails() ? NULL : __real_realloc(old, size);
}

bool net_dial(net_socket *s, uint16_t port)
{
    assert(!world.open);
    printf("dial %d\n", port);
    *s = 7;
    world.peer_closed = false;
    world.incoming_len = world.received = 0;
    return world.open = world.dialling != 3;
}

int net_connected(net_socket s, uint16_t port)
{
    assert(world.open && s == 7 && port != 0);
    return world.dialling == 0 ? 1 : world.dialling == 1 ? NET_NOT_YET : NET_FAILED;
}

int net_send(net_socket s, const char *bytes, size_t len)
{
    assert(world.open && s == 7 && len > 0);
    if (world.peer_closed)
        return NET_FAILED;
    int n = (int)len < world.send_max ? (int)len : world.send_max;
    printf("send %.*s|\n", n, bytes);
    return n;
}

int net_receive(net_socket s, char *bytes, size_t len)
{
    assert(world.open && s == 7 && len > 0);
    size_t n = world.incoming_len - world.received;
    if (n == 0 && world.peer_closed)
        return NET_FAILED;
    n = n < len ? n : len;
    n = n < (size_t)world.receive_max ? n : (size_t)world.receive_max;
    memcpy(bytes, incoming + world.received, n);
    world.received += n;
    return (int)n;
}

void net_close(net_socket s)
{
    assert(world.open && s == 7);
    printf("close\n");
    world.open = false;
}

uint32_t net_now(void)
{
    return world.now;
}

bool folder_is_mod(void)
{
    return world.is_mod;
}

size_t folder_read_settings(char *text, size_t size)
{
    assert(world.is_mod && size >= world.settings_len);
    memcpy(text, world.settings, world.settings_len);
    return world.settings_len;
}

void folder_start_sidecar(void)
{
    assert(world.is_mod && !world.started);
    printf("start\n");
    world.started = true;
}

enum process_state folder_poll_sidecar(unsigned long *code)
{
    assert(world.started);
    world.started = world.fate == 0;
    *code = world.fate < 4;
    return world.fate < 4 ? (enum process_state)world.fate : PROCESS_EXITED;
}

static void add_setting(const char *text, size_t len)
{
    world.is_mod = true;
    if (world.settings_len + len >= sizeof world.settings)
        return;
    memcpy(world.settings + world.settings_len, text, len);
    world.settings_len += len;
    world.settings[world.settings_len++] = '\n';
}

static void start_afresh(void)
{
    extension_close(&extension);
    assert(!world.open);
    /* The clock is about to wrap. */
    world = (struct world){.size = 100, .send_max = 1000, .receive_max = 1000, .now = UINT32_MAX - 1500};
}

/* Both buffers are of their exact size, so that a sanitizer sees one byte too many. */
static void call(const char *text, size_t len)
{
    char *input = calloc(len + 1, 1), *output = malloc((size_t)world.size);
    memcpy(input, text, len);
    in_call = true;
    extension_call(&extension, output, world.size, input);
    in_call = false;
    assert(world.size == 0 || memchr(output, '\0', (size_t)world.size));
    printf("reply %s\n", world.size > 0 ? output : "");
    free(input);
    free(output);
}

static bool is_literal(const char *text, size_t len)
{
    struct literal whole = {0}, bytewise = {0};
    literal_feed(&whole, text, len);
    for (size_t i = 0; i < len; i++)
        literal_feed(&bytewise, text + i, 1);
    assert(literal_end(&whole) == literal_end(&bytewise));
    return literal_end(&whole);
}

static void step(char what, const char *text, size_t len)
{
    int n = 0;
    for (size_t i = 0; i < len && i < 4 && text[i] >= '0' && text[i] <= '9'; i++)
        n = n * 10 + text[i] - '0';
    switch (what) {
    case '>':
        call(text, len);
        break;
    case '<':
    case '~':
        memcpy(incoming + world.incoming_len, text, len);
        world.incoming_len += len;
        if (what == '<')
            incoming[world.incoming_len++] = '\n';
        break;
    case '?':
        n = is_literal(text, len);
        printf("literal %d\n", n);
        break;
    case '=': world.size = n; break;
    case 'f': add_setting(text, len); break;
    case 'p': world.fate = n; break;
    case 'x': world.peer_closed = true; break;
    case 't': world.now += (uint32_t)n; break;
    case 's': world.send_max = n; break;
    case 'r': world.receive_max = n; break;
    case 'd': world.dialling = n; break;
    case 'm': world.failing_allocation = n; break;
    case '!':
        start_afresh();
        printf("afresh\n");
        break;
    }
}

int LLVMFuzzerTestOneInput(const char *script, size_t len)
{
    start_afresh();
    for (size_t at = 0, end; at < len; at = end + 1) {
        const char *newline = memchr(script + at, '\n', len - at);
        end = newline ? (size_t)(newline - script) : len;
        if (end > at)
            step(script[at], script + at + 1, end - at - 1);
    }
    start_afresh();
    return 0;
}

#ifndef LIBFUZZER
int main(void)
{
    static char script[SCRIPT_MAX];
    size_t len = fread(script, 1, sizeof script, stdin);
    assert(feof(stdin));
    return LLVMFuzzerTestOneInput(script, len);
}
#endif
