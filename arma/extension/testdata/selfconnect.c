/* Preloaded, this makes certain what otherwise takes thousands of tries: a
 * socket's own end gets the port that it dials, and so it connects to itself. */
#define _GNU_SOURCE

#include <stdio.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

int connect(int fd, __CONST_SOCKADDR_ARG peer, socklen_t len)
{
    int on = 1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(fd, peer, len) == 0)
        fputs("dialling itself\n", stderr);
    return (int)syscall(SYS_connect, fd, peer, len);
}
