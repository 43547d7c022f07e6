#ifndef _WIN32
#define _GNU_SOURCE
#endif

#include "net.h"

/* First what differs between the systems, then what they share. */
#ifdef _WIN32

#include <winsock2.h>
#include <ws2tcpip.h>

#ifndef WSA_FLAG_NO_HANDLE_INHERIT
#define WSA_FLAG_NO_HANDLE_INHERIT 0x80
#endif
#define MSG_NOSIGNAL 0

typedef SOCKET handle;
typedef int length;

static bool open_socket(handle *h)
{
    /* Winsock may not be started or stopped while a library loads or unloads,
     * so it is started on first use and left running. */
    static bool started;
    WSADATA data;
    if (!started && WSAStartup(MAKEWORD(2, 2), &data) != 0)
        return false;
    started = true;

    *h = WSASocketW(AF_INET, SOCK_STREAM, IPPROTO_TCP, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (*h == INVALID_SOCKET) { /* the flag came with Windows 7 SP1 */
        *h = socket(AF_INET, SOCK_STREAM, IPPROTO_TCP);
        if (*h == INVALID_SOCKET)
            return false;
        SetHandleInformation((HANDLE)*h, HANDLE_FLAG_INHERIT, 0);
    }
    u_long on = 1;
    if (ioctlsocket(*h, (long)FIONBIO, &on) == 0)
        return true;
    closesocket(*h);
    return false;
}

static bool would_wait(void)
{
    return WSAGetLastError() == WSAEWOULDBLOCK;
}

/* Before Windows 10, WSAPoll misses a refused connection, and select does not. */
static int attempt_over(handle h)
{
    fd_set made = {1, {h}}, refused = {1, {h}};
    struct timeval no_time = {0, 0};
    if (select(0, NULL, &made, &refused, &no_time) == SOCKET_ERROR || refused.fd_count > 0)
        return NET_FAILED;
    return (int)made.fd_count;
}

void net_close(net_socket s)
{
    closesocket(s);
}

uint32_t net_now(void)
{
    return GetTickCount();
}

#else

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

typedef int handle;
typedef size_t length;

static bool open_socket(handle *h)
{
    *h = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, IPPROTO_TCP);
    return *h >= 0;
}

static bool would_wait(void)
{
    return errno == EAGAIN || errno == EINPROGRESS || errno == EINTR;
}

/* A busy server's descriptors can be too high for select. */
static int attempt_over(handle h)
{
    struct pollfd p = {.fd = h, .events = POLLOUT};
    if (poll(&p, 1, 0) < 0)
        return would_wait() ? NET_NOT_YET : NET_FAILED;
    return p.revents & ~POLLOUT ? NET_FAILED : p.revents != 0;
}

void net_close(net_socket s)
{
    close((handle)s);
}

uint32_t net_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)now.tv_sec * 1000u + (uint32_t)(now.tv_nsec / 1000000);
}

#endif

bool net_dial(net_socket *s, uint16_t port)
{
    handle h;
    if (!open_socket(&h))
        return false;
    *s = (net_socket)h;

    int on = 1; /* without it the link is slower, but still right */
    (void)setsockopt(h, IPPROTO_TCP, TCP_NODELAY, (const char *)&on, sizeof on);

    struct sockaddr_in peer = {.sin_family = AF_INET, .sin_port = htons(port)};
    peer.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(h, (struct sockaddr *)&peer, sizeof peer) == 0 || would_wait())
        return true;
    net_close(*s);
    return false;
}

int net_connected(net_socket s, uint16_t port)
{
    int over = attempt_over((handle)s);
    if (over <= 0)
        return over;

    struct sockaddr_in own = {0};
    socklen_t len = sizeof own;
    if (getsockname((handle)s, (struct sockaddr *)&own, &len) != 0)
        return NET_FAILED;
    if (own.sin_port != htons(port))
        return 1;

    /* Nothing listens, the system chose that very port for our end, and TCP has
     * joined the socket to itself. Closed gently, it would keep the sidecar off
     * its port for a minute or more. */
    struct linger reset = {.l_onoff = 1, .l_linger = 0};
    (void)setsockopt((handle)s, SOL_SOCKET, SO_LINGER, (const char *)&reset, sizeof reset);
    return NET_FAILED;
}

int net_send(net_socket s, const char *bytes, size_t len)
{
    int n = (int)send((handle)s, bytes, (length)len, MSG_NOSIGNAL);
    return n >= 0 ? n : would_wait() ? NET_NOT_YET : NET_FAILED;
}

int net_receive(net_socket s, char *bytes, size_t len)
{
    int n = (int)recv((handle)s, bytes, (length)len, 0);
    return n > 0 ? n : n < 0 && would_wait() ? NET_NOT_YET : NET_FAILED;
}
