/* The filter: is this text exactly one SQF literal, and so safe to compile?
 *
 *   value  = array | string | number | "true" | "false"
 *   array  = "[" [ value { "," value } ] "]"      spaces may stand between its parts
 *   string = '"' { character | '""' } '"'         UTF-8, with no ASCII control
 *   number = [ "-" ] digits [ "." digits ] [ ( "e" | "E" ) [ "+" | "-" ] digits ]
 *
 * A number has at most three digits of exponent and is below 1e38 in size, so
 * that it is finite in the game's 32 bits. The text is fed in any pieces, which
 * spreads a long answer over many calls. The zero value is ready for a text. */
#ifndef WINCH_LITERAL_H
#define WINCH_LITERAL_H

#include <stdbool.h>
#include <stddef.h>

struct literal {
    int state;
    int depth;
    const char *word; /* the letters of true or false that are still to come */
    struct {
        int left;                /* bytes of the character that are still to come */
        unsigned char low, high; /* the range of the next one */
    } utf8;
    struct {
        bool nonzero;
        long scale; /* the digits before the exponent are below 10 to this power */
        int exponent, exponent_sign, exponent_digits;
    } number;
};

/* Returns false once the text so far cannot be the start of a literal. */
bool literal_feed(struct literal *l, const char *text, size_t len);

/* Returns whether all that was fed is one whole literal. */
bool literal_end(const struct literal *l);

#endif
