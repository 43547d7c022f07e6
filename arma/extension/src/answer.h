/* One line from the sidecar, held back until the filter has seen all of it.
 * The zero value awaits a line. */
#ifndef WINCH_ANSWER_H
#define WINCH_ANSWER_H

#include "buffer.h"
#include "literal.h"

struct answer {
    struct buffer text;
    struct literal filter;
    const char *fault; /* why it is dropped, or NULL */
    bool whole;        /* its newline has come */
    size_t delivered;  /* bytes of text that the mission has had */
};

/* Adds bytes of the line, which do not include its newline. */
void answer_add(struct answer *a, const char *bytes, size_t len);

void answer_end(struct answer *a);

void answer_clear(struct answer *a);

#endif
