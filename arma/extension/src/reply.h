/* The text that a call returns: [STATE,"PIECE"]. */
#ifndef WINCH_REPLY_H
#define WINCH_REPLY_H

#include <stddef.h>

enum reply_state { REPLY_NO_SIDECAR, REPLY_WANTS_WORLD, REPLY_IDLE, REPLY_MORE, REPLY_LAST, REPLY_FAULT };

/* The smallest buffer that holds a reply. */
#define REPLY_MIN (sizeof "[0,\"\"]")

/* Writes a reply into at least REPLY_MIN bytes, with as many whole characters
 * of the UTF-8 text as fit, and returns how many of its bytes those are.
 * REPLY_LAST is written as REPLY_MORE if some are left. */
size_t reply_write(char *out, size_t size, enum reply_state state, const char *text, size_t len);

#endif
