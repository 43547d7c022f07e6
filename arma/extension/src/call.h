/* The mission's side: a call's verb and serial, and the state that it returns.
 * docs/extension.md has the contract. The zero value has seen no call. */
#ifndef WINCH_CALL_H
#define WINCH_CALL_H

#include "draft.h"
#include "launcher.h"
#include "link.h"

struct extension {
    struct link link;
    struct launcher launcher;
    struct draft draft;
    unsigned long next_serial; /* 0 if none can follow */
    bool has_world;            /* on this connection */
    bool break_untold;         /* the mission has yet to hear that all was dropped */
    const char *fault;         /* which the mission has yet to hear */
};

void extension_call(struct extension *e, char *out, int size, const char *input);

/* Closes and frees everything, which leaves the zero value. */
void extension_close(struct extension *e);

#endif
