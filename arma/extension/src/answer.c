#include "answer.h"

#include <string.h>

#include "bounds.h"

static const char not_literal[] = "answer dropped: not a literal";

static void drop(struct answer *a, const char *fault)
{
    buffer_free(&a->text);
    a->fault = fault;
}

void answer_add(struct answer *a, const char *bytes, size_t len)
{
    if (a->fault || len == 0)
        return;
    if (len > ANSWER_MAX - a->text.len) {
        drop(a, "answer dropped: too long");
    } else if (!literal_feed(&a->filter, bytes, len)) {
        drop(a, not_literal);
    } else if (!buffer_reserve(&a->text, len, ANSWER_MAX)) {
        drop(a, "answer dropped: no memory");
    } else {
        memcpy(a->text.data + a->text.len, bytes, len);
        a->text.len += len;
    }
}

void answer_end(struct answer *a)
{
    if (!a->fault && !literal_end(&a->filter))
        drop(a, not_literal);
    a->whole = true;
}

void answer_clear(struct answer *a)
{
    buffer_free(&a->text);
    *a = (struct answer){0};
}
