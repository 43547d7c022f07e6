#include "literal.h"

#include "bounds.h"

enum { SCALE_MAX = 38, EXPONENT_DIGITS_MAX = 3 };

/* Each state is named for where the next byte stands. */
enum state {
    BEFORE_VALUE,
    AFTER_BRACKET,
    AFTER_VALUE,
    IN_WORD,
    IN_STRING,
    IN_CHARACTER,
    AFTER_QUOTE,
    AFTER_MINUS,
    IN_WHOLE,
    AFTER_POINT,
    IN_FRACTION,
    AFTER_E,
    AFTER_EXPONENT_SIGN,
    IN_EXPONENT,
    REFUSED
};

static bool is_digit(unsigned char c)
{
    return c >= '0' && c <= '9';
}

static enum state after_value(struct literal *l, unsigned char c)
{
    if (l->depth == 0)
        return REFUSED;
    if (c == ']')
        l->depth--;
    return c == ']' || c == ' ' ? AFTER_VALUE : c == ',' ? BEFORE_VALUE : REFUSED;
}

static bool is_finite(const struct literal *l)
{
    return !l->number.nonzero || l->number.scale + l->number.exponent_sign * l->number.exponent <= SCALE_MAX;
}

static enum state after_number(struct literal *l, unsigned char c)
{
    return is_finite(l) ? after_value(l, c) : REFUSED;
}

static enum state after_digits(struct literal *l, unsigned char c)
{
    return c == 'e' || c == 'E' ? AFTER_E : after_number(l, c);
}

static enum state whole_digit(struct literal *l, unsigned char c)
{
    l->number.nonzero |= c != '0';
    l->number.scale += l->number.nonzero;
    return is_digit(c) ? IN_WHOLE : REFUSED;
}

static enum state fraction_digit(struct literal *l, unsigned char c)
{
    l->number.nonzero |= c != '0';
    l->number.scale -= !l->number.nonzero;
    return is_digit(c) ? IN_FRACTION : REFUSED;
}

static enum state exponent_digit(struct literal *l, unsigned char c)
{
    if (!is_digit(c) || ++l->number.exponent_digits > EXPONENT_DIGITS_MAX)
        return REFUSED;
    l->number.exponent = l->number.exponent * 10 + (c - '0');
    return IN_EXPONENT;
}

static enum state before_value(struct literal *l, unsigned char c)
{
    switch (c) {
    case ' ':
        return l->depth > 0 ? BEFORE_VALUE : REFUSED;
    case '[':
        return ++l->depth <= DEPTH_MAX ? AFTER_BRACKET : REFUSED;
    case '"':
        return IN_STRING;
    case 't':
    case 'f':
        l->word = c == 't' ? "rue" : "alse";
        return IN_WORD;
    default:
        l->number = (struct literal){0}.number;
        return c == '-' ? AFTER_MINUS : whole_digit(l, c);
    }
}

/* Broken UTF-8 is refused because a reader that trusts a first byte could step
 * over the closing quote, and would then take the next string for code. The
 * ranges leave out overlong forms, surrogates and all beyond U+10FFFF. */
static enum state in_string(struct literal *l, unsigned char c)
{
    if (c == '"')
        return AFTER_QUOTE;
    if (c >= ' ' && c < 0x7F)
        return IN_STRING;
    if (c < 0xC2 || c > 0xF4)
        return REFUSED;
    l->utf8.left = c < 0xE0 ? 1 : c < 0xF0 ? 2 : 3;
    l->utf8.low = c == 0xE0 ? 0xA0 : c == 0xF0 ? 0x90 : 0x80;
    l->utf8.high = c == 0xED ? 0x9F : c == 0xF4 ? 0x8F : 0xBF;
    return IN_CHARACTER;
}

static enum state in_character(struct literal *l, unsigned char c)
{
    if (c < l->utf8.low || c > l->utf8.high)
        return REFUSED;
    l->utf8.low = 0x80;
    l->utf8.high = 0xBF;
    return --l->utf8.left > 0 ? IN_CHARACTER : IN_STRING;
}

static enum state in_word(struct literal *l, unsigned char c)
{
    if (c != (unsigned char)*l->word)
        return REFUSED;
    return *++l->word ? IN_WORD : AFTER_VALUE;
}

static enum state step(struct literal *l, enum state state, unsigned char c)
{
    switch (state) {
    case BEFORE_VALUE:
        return before_value(l, c);
    case AFTER_BRACKET:
        return c == ' ' ? AFTER_BRACKET : c == ']' ? after_value(l, c) : before_value(l, c);
    case AFTER_VALUE:
        return after_value(l, c);
    case IN_WORD:
        return in_word(l, c);
    case IN_STRING:
        return in_string(l, c);
    case IN_CHARACTER:
        return in_character(l, c);
    case AFTER_QUOTE:
        return c == '"' ? IN_STRING : after_value(l, c);
    case AFTER_MINUS:
        return whole_digit(l, c);
    case IN_WHOLE:
        return is_digit(c) ? whole_digit(l, c) : c == '.' ? AFTER_POINT : after_digits(l, c);
    case AFTER_POINT:
        return fraction_digit(l, c);
    case IN_FRACTION:
        return is_digit(c) ? fraction_digit(l, c) : after_digits(l, c);
    case AFTER_E:
        l->number.exponent_sign = c == '-' ? -1 : 1;
        return c == '-' || c == '+' ? AFTER_EXPONENT_SIGN : exponent_digit(l, c);
    case AFTER_EXPONENT_SIGN:
        return exponent_digit(l, c);
    case IN_EXPONENT:
        return is_digit(c) ? exponent_digit(l, c) : after_number(l, c);
    case REFUSED:
        break;
    }
    return REFUSED;
}

bool literal_feed(struct literal *l, const char *text, size_t len)
{
    enum state state = (enum state)l->state;
    for (size_t i = 0; i < len && state != REFUSED; i++)
        state = step(l, state, (unsigned char)text[i]);
    l->state = (int)state;
    return state != REFUSED;
}

bool literal_end(const struct literal *l)
{
    bool in_number = l->state == IN_WHOLE || l->state == IN_FRACTION || l->state == IN_EXPONENT;
    return l->depth == 0 && (in_number ? is_finite(l) : l->state == AFTER_VALUE || l->state == AFTER_QUOTE);
}
