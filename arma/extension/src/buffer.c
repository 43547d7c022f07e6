#include "buffer.h"

#include <stdlib.h>

static bool resize(struct buffer *b, size_t cap)
{
    char *data = realloc(b->data, cap);
    if (!data)
        return false;
    b->data = data;
    b->cap = cap;
    return true;
}

bool buffer_reserve(struct buffer *b, size_t more, size_t limit)
{
    if (more <= b->cap - b->len)
        return true;
    if (more > limit - b->len)
        return false;
    size_t cap = b->cap < limit / 2 ? b->cap * 2 : limit;
    return resize(b, cap > b->len + more ? cap : b->len + more);
}

void buffer_trim(struct buffer *b)
{
    if (b->len > 0 && b->len < b->cap)
        (void)resize(b, b->len); /* on failure it merely stays large */
}

struct buffer buffer_take(struct buffer *b)
{
    struct buffer taken = *b;
    *b = (struct buffer){0};
    return taken;
}

void buffer_free(struct buffer *b)
{
    free(buffer_take(b).data);
}
