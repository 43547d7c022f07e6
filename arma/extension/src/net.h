/* All that the extension asks of the system: a TCP connection to 127.0.0.1, and
 * a clock. Nothing here waits or raises a signal. */
#ifndef WINCH_NET_H
#define WINCH_NET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uintptr_t net_socket;

enum { NET_FAILED = -1, NET_NOT_YET = 0 };

/* Begins to connect. On success, *s must be closed. */
bool net_dial(net_socket *s, uint16_t port);

/* These return NET_FAILED, NET_NOT_YET, or above zero: for the last two, the
 * bytes moved. The end of the stream is a failure. */
int net_connected(net_socket s, uint16_t port);
int net_send(net_socket s, const char *bytes, size_t len);
int net_receive(net_socket s, char *bytes, size_t len);

void net_close(net_socket s);

/* Milliseconds on a clock that never steps, and wraps after 49 days. */
uint32_t net_now(void);

#endif
