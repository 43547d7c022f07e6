#include "link.h"

#include <string.h>

#include "bounds.h"

static const char hello[] = "[\"hello\",1]\n";
static const char welcome[] = "[\"winch\",1]\n";

/* Not on the stack, which is the game's and of unknown size. */
static char arrived[STRIDE];

/* Each step below returns false if the connection is of no more use. */

static bool send_rest(struct link *l, const char *line, size_t len)
{
    size_t left = len - l->sent;
    int n = net_send(l->socket, line + l->sent, left < STRIDE ? left : STRIDE);
    if (n == NET_FAILED)
        return false;
    l->sent += (size_t)n;
    if (l->sent == len) {
        l->sent = 0;
        l->owed = true;
    }
    return true;
}

static bool finish_dialling(struct link *l)
{
    int connected = net_connected(l->socket, l->port);
    if (connected > 0)
        l->phase = LINK_GREETING;
    return connected != NET_FAILED;
}

static bool greet(struct link *l)
{
    if (!l->owed)
        return send_rest(l, hello, sizeof hello - 1);
    int n = net_receive(l->socket, arrived, sizeof arrived);
    size_t left = sizeof welcome - 1 - l->greeted;
    if (n == NET_FAILED || (size_t)n > left || memcmp(arrived, welcome + l->greeted, (size_t)n) != 0)
        return false;
    l->greeted += (size_t)n;
    if ((size_t)n == left) {
        l->phase = LINK_UP;
        l->owed = false;
    }
    return true;
}

/* A peer that says more than it was asked is out of step, and each of its later
 * answers would be taken for the answer to another message. */
static bool receive(struct link *l)
{
    if (l->answer.whole)
        return true;
    int n = net_receive(l->socket, arrived, sizeof arrived);
    if (n == NET_NOT_YET)
        return true;
    if (n == NET_FAILED || !l->owed)
        return false;
    const char *newline = memchr(arrived, '\n', (size_t)n);
    if (newline && newline != arrived + n - 1)
        return false;
    answer_add(&l->answer, arrived, (size_t)n - (newline != NULL));
    if (newline) {
        answer_end(&l->answer);
        l->owed = false;
    }
    return true;
}

/* Lines wait here and not in the kernel, where a frame could not be replaced. */
static bool send_next(struct link *l)
{
    if (l->owed)
        return true;
    if (l->line.len == 0)
        l->line = queue_pop(&l->queue);
    if (l->line.len == 0)
        return true;
    bool alive = send_rest(l, l->line.data, l->line.len);
    if (l->owed)
        buffer_free(&l->line);
    return alive;
}

static bool dial_if_due(struct link *l)
{
    uint32_t now = net_now();
    if (l->port == 0 || (l->dialled && now - l->dialled_at < RETRY_MS))
        return true;
    l->dialled = true;
    l->dialled_at = now;
    bool begun = net_dial(&l->socket, l->port);
    if (begun)
        l->phase = LINK_DIALLING;
    return begun;
}

bool link_pump(struct link *l)
{
    bool alive = true;
    if (l->phase == LINK_DOWN)
        alive = dial_if_due(l);
    if (l->phase == LINK_DIALLING)
        alive = finish_dialling(l);
    if (l->phase == LINK_GREETING)
        alive = greet(l);
    else if (l->phase == LINK_UP)
        alive = receive(l) && send_next(l);
    if (!alive)
        link_drop(l);
    return alive;
}

void link_drop(struct link *l)
{
    if (l->phase != LINK_DOWN)
        net_close(l->socket);
    queue_clear(&l->queue);
    buffer_free(&l->line);
    answer_clear(&l->answer);
    *l = (struct link){.port = l->port, .dialled = l->dialled, .dialled_at = l->dialled_at};
}

void link_restart(struct link *l, uint16_t port)
{
    link_drop(l);
    l->port = port;
    l->dialled = false;
}
