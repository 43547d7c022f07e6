#include "queue.h"

#include <stdlib.h>

#include "bounds.h"

struct node {
    struct node *prev, *next;
    struct buffer line;
};

static struct buffer unlink_node(struct queue *q, struct node *n)
{
    struct buffer line = n->line;
    *(n->prev ? &n->prev->next : &q->first) = n->next;
    *(n->next ? &n->next->prev : &q->last) = n->prev;
    if (q->frame == n)
        q->frame = NULL;
    q->count--;
    q->bytes -= line.len;
    free(n);
    return line;
}

static void discard(struct queue *q, struct node *n)
{
    struct buffer line = unlink_node(q, n);
    buffer_free(&line);
}

bool queue_push(struct queue *q, struct buffer line, bool is_frame)
{
    if (is_frame && q->frame)
        discard(q, q->frame);
    bool fits = q->count < QUEUE_MESSAGES_MAX && line.len <= QUEUE_BYTES_MAX - q->bytes;
    struct node *n = fits ? malloc(sizeof *n) : NULL;
    if (!n) {
        buffer_free(&line);
        return false;
    }
    *n = (struct node){.prev = q->last, .line = line};
    *(q->last ? &q->last->next : &q->first) = n;
    q->last = n;
    if (is_frame)
        q->frame = n;
    q->count++;
    q->bytes += line.len;
    return true;
}

struct buffer queue_pop(struct queue *q)
{
    return q->first ? unlink_node(q, q->first) : (struct buffer){0};
}

void queue_clear(struct queue *q)
{
    while (q->first)
        discard(q, q->first);
}
