#include "reply.h"

#include <string.h>

#include "bounds.h"

size_t reply_write(char *out, size_t size, enum reply_state state, const char *text, size_t len)
{
    char *piece = out + sizeof "[0,\"" - 1;
    size_t room = size - REPLY_MIN < STRIDE ? size - REPLY_MIN : STRIDE;
    size_t taken = 0, written = 0;
    for (; taken < len; taken++) {
        size_t width = text[taken] == '"' ? 2 : 1;
        if (width > room - written)
            break;
        piece[written] = piece[written + width - 1] = text[taken];
        written += width;
    }
    /* Back to the start of a character that was cut. No byte of it is a quote. */
    for (; taken > 0 && taken < len && ((unsigned char)text[taken] & 0xC0) == 0x80; taken--)
        written--;

    if (state == REPLY_LAST && taken < len)
        state = REPLY_MORE;
    memcpy(out, "[0,\"", (size_t)(piece - out));
    out[1] = (char)('0' + state);
    memcpy(piece + written, "\"]", sizeof "\"]");
    return taken;
}
