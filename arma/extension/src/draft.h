/* The message that the mission is building. The zero value is an empty one. */
#ifndef WINCH_DRAFT_H
#define WINCH_DRAFT_H

#include "buffer.h"

struct draft {
    struct buffer text;
    bool has_words;    /* it is more than blanks */
    bool spoiled;      /* a part of it is gone, so the rest must go too */
    const char *fault; /* why, if the mission cannot tell from the state */
};

void draft_add(struct draft *d, const char *text, size_t len);

/* Drops what has been added, and whatever more comes before the message ends. */
void draft_spoil(struct draft *d, const char *fault);

/* Ends the message and returns it as a line, which the caller owns. A message
 * that is dropped gives an empty buffer, and may set *fault. */
struct buffer draft_end(struct draft *d, const char **fault);

void draft_clear(struct draft *d);

#endif
