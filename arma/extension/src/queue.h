/* The lines that wait to be sent, oldest first. The zero value is empty. */
#ifndef WINCH_QUEUE_H
#define WINCH_QUEUE_H

#include "buffer.h"

struct queue {
    struct node *first, *last;
    struct node *frame; /* the one line that a newer frame replaces */
    size_t count, bytes;
};

/* Adds a line at the end, and owns it from now on. A frame first removes the
 * frame that is waiting. Returns false if there is no room. */
bool queue_push(struct queue *q, struct buffer line, bool is_frame);

/* Returns the oldest line, which the caller owns, or an empty buffer. */
struct buffer queue_pop(struct queue *q);

void queue_clear(struct queue *q);

#endif
