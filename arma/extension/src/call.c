#include "call.h"

#include <string.h>

#include "reply.h"

enum { SERIAL_MAX = 99999, PORT_MAX = 65535 };

/* Reads digits and moves *text past them. A number above SERIAL_MAX comes back
 * as some number above it. */
static bool read_number(const char **text, unsigned long *number)
{
    const char *start = *text;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text)
        if (*number <= SERIAL_MAX)
            *number = *number * 10 + (unsigned long)(**text - '0');
    return *text != start;
}

/* Returns the TEXT of "VERB SERIAL TEXT", or NULL if the input is not that. */
static const char *parse(const char *input, unsigned long *serial)
{
    if (!input || input[0] == '\0' || input[1] != ' ')
        return NULL;
    input += 2;
    if (!read_number(&input, serial))
        return NULL;
    return *input == ' ' ? input + 1 : *input == '\0' ? input : NULL;
}

/* Follows every loss of what the link held. */
static void note_break(struct extension *e)
{
    if (e->draft.text.len > 0 || e->draft.spoiled)
        draft_spoil(&e->draft, NULL);
    e->has_world = false;
    e->break_untold = true;
}

static void start_epoch(struct extension *e, uint16_t port)
{
    link_restart(&e->link, port);
    draft_clear(&e->draft);
    e->fault = NULL;
    note_break(e);
}

static void count(struct extension *e, unsigned long serial)
{
    if (serial == 0 || serial != e->next_serial)
        start_epoch(e, e->link.port);
    e->next_serial = serial > SERIAL_MAX ? 0 : serial % SERIAL_MAX + 1;
}

static void open_port(struct extension *e, const char *text)
{
    unsigned long asked;
    bool is_number = read_number(&text, &asked);
    if (!is_number || *text != '\0' || asked == 0 || asked > PORT_MAX) {
        e->fault = "the port must be 1 to 65535";
        return;
    }
    uint16_t port = launcher_port(&e->launcher, (uint16_t)asked);
    if (port != e->link.port)
        start_epoch(e, port);
    else if (e->draft.spoiled && !e->draft.fault)
        draft_clear(&e->draft); /* the mission saw the break, and will not end that message */
}

static void add(struct extension *e, const char *text)
{
    if (e->link.phase == LINK_UP && !e->break_untold)
        draft_add(&e->draft, text, strlen(text));
    else
        draft_spoil(&e->draft, NULL);
}

static void end_message(struct extension *e, char verb)
{
    struct buffer line = draft_end(&e->draft, &e->fault);
    if (line.len == 0 || (verb != 'w' && !e->has_world)) {
        buffer_free(&line);
    } else if (queue_push(&e->link.queue, line, verb == 'f')) {
        e->has_world = true;
    } else {
        link_drop(&e->link);
        note_break(e);
    }
}

static void obey(struct extension *e, char verb, const char *text)
{
    switch (verb) {
    case 'o':
        open_port(e, text);
        break;
    case 'p':
        if (*text != '\0')
            e->fault = "p takes no text";
        break;
    case 'a':
        add(e, text);
        break;
    case 'w':
    case 'k':
    case 'f':
        add(e, text);
        end_message(e, verb);
        break;
    default:
        e->fault = "the verb must be one of o p a w k f";
    }
}

static void pump(struct extension *e)
{
    bool was_up = e->link.phase == LINK_UP;
    bool alive = link_pump(&e->link);
    if (was_up && !alive)
        note_break(e);
    const char *complaint = launcher_pump(&e->launcher, !was_up && !alive);
    if (complaint)
        e->fault = complaint;
}

/* Tells the mission the most pressing thing. The others wait for later calls. */
static void reply(struct extension *e, char *out, size_t size)
{
    struct answer *a = &e->link.answer;
    if (e->break_untold) {
        reply_write(out, size, REPLY_NO_SIDECAR, "", 0);
        e->break_untold = false;
    } else if (e->fault) {
        reply_write(out, size, REPLY_FAULT, e->fault, strlen(e->fault));
        e->fault = NULL;
    } else if (e->link.phase != LINK_UP) {
        reply_write(out, size, REPLY_NO_SIDECAR, "", 0);
    } else if (!a->whole) {
        reply_write(out, size, e->has_world ? REPLY_IDLE : REPLY_WANTS_WORLD, "", 0);
    } else if (a->fault) {
        reply_write(out, size, REPLY_FAULT, a->fault, strlen(a->fault));
        answer_clear(a);
    } else {
        a->delivered += reply_write(out, size, REPLY_LAST, a->text.data + a->delivered, a->text.len - a->delivered);
        if (a->delivered == a->text.len)
            answer_clear(a);
    }
}

void extension_call(struct extension *e, char *out, int size, const char *input)
{
    unsigned long serial;
    const char *text = parse(input, &serial);
    if (text) {
        count(e, serial);
        obey(e, input[0], text);
    } else {
        e->fault = "a call is VERB SERIAL TEXT";
    }
    pump(e);
    if (!out || size <= 0)
        return;
    if ((size_t)size < REPLY_MIN)
        out[0] = '\0';
    else
        reply(e, out, (size_t)size);
}

void extension_close(struct extension *e)
{
    link_drop(&e->link);
    draft_clear(&e->draft);
    *e = (struct extension){0};
}
