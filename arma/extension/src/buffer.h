/* Bytes that grow. The zero value is empty and owns nothing. */
#ifndef WINCH_BUFFER_H
#define WINCH_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

struct buffer {
    char *data;
    size_t len, cap;
};

/* Makes room for `more` bytes after len, never holding more than `limit` in
 * all. Returns false, with the buffer unchanged, if that cannot be done. */
bool buffer_reserve(struct buffer *b, size_t more, size_t limit);

/* Gives back the room after len. */
void buffer_trim(struct buffer *b);

/* Returns the contents, which the caller now owns, and leaves b empty. */
struct buffer buffer_take(struct buffer *b);

void buffer_free(struct buffer *b);

#endif
