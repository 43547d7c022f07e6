#include "draft.h"

#include <string.h>

#include "bounds.h"

static void blank_out(char *text, size_t len, char c)
{
    char *end = text + len;
    while ((text = memchr(text, c, (size_t)(end - text))))
        *text++ = ' ';
}

void draft_add(struct draft *d, const char *text, size_t len)
{
    if (d->spoiled || len == 0)
        return;
    if (len > MESSAGE_MAX - d->text.len) {
        draft_spoil(d, "message too long");
        return;
    }
    /* One byte more is for the newline. */
    if (!buffer_reserve(&d->text, len + 1, MESSAGE_MAX + 1)) {
        draft_spoil(d, "no memory for the message");
        return;
    }
    char *added = memcpy(d->text.data + d->text.len, text, len);
    d->text.len += len;
    blank_out(added, len, '\r');
    blank_out(added, len, '\n');
    for (size_t i = 0; i < len && !d->has_words; i++)
        d->has_words = (unsigned char)added[i] > ' ';
}

void draft_spoil(struct draft *d, const char *fault)
{
    draft_clear(d);
    d->spoiled = true;
    d->fault = fault;
}

struct buffer draft_end(struct draft *d, const char **fault)
{
    struct buffer line = {0};
    if (d->has_words) {
        line = buffer_take(&d->text);
        line.data[line.len++] = '\n';
        buffer_trim(&line);
    } else if (!d->spoiled) {
        *fault = "empty message";
    } else if (d->fault) {
        *fault = d->fault;
    }
    draft_clear(d);
    return line;
}

void draft_clear(struct draft *d)
{
    buffer_free(&d->text);
    *d = (struct draft){0};
}
