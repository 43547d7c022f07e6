/* The connection to the sidecar: dialling, the greeting, and then one line out
 * for one line back. The zero value has no port, and does nothing. */
#ifndef WINCH_LINK_H
#define WINCH_LINK_H

#include "answer.h"
#include "net.h"
#include "queue.h"

enum phase { LINK_DOWN, LINK_DIALLING, LINK_GREETING, LINK_UP };

struct link {
    uint16_t port;
    enum phase phase;
    net_socket socket;
    bool dialled; /* since the last restart */
    uint32_t dialled_at;

    struct queue queue;
    struct buffer line; /* the one that is being sent */
    size_t sent;        /* bytes of it, or of the greeting */
    size_t greeted;     /* bytes of the greeting's answer that have come */
    bool owed;          /* a line has gone, and its answer has not come */
    struct answer answer; /* while it is whole, nothing more is read */
};

/* Does a bounded share of whatever is due. Returns false if the link has just
 * been lost, or an attempt to make it has just failed. */
bool link_pump(struct link *l);

/* Closes the connection and drops everything on its way out or in. */
void link_drop(struct link *l);

/* The same, and the next pump dials this port at once. */
void link_restart(struct link *l, uint16_t port);

#endif
