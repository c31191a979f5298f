#include "../call.h"
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

int socket(int family, int type, int protocol) { return POSIX(socket, family, type, protocol); }
int socketpair(int family, int type, int protocol, int ends[2]) { return POSIX(socketpair, family, type, protocol, ends); }
int bind(int socket, const struct sockaddr *address, socklen_t size) { return POSIX(bind, socket, address, size); }
int connect(int socket, const struct sockaddr *address, socklen_t size) { return BLOCKING(connect, socket, address, size); }
int listen(int socket, int backlog) { return POSIX(listen, socket, backlog); }
int accept(int socket, struct sockaddr *address, socklen_t *size) { return BLOCKING(accept4, socket, address, size, 0); }
int shutdown(int socket, int direction) { return POSIX(shutdown, socket, direction); }
int getsockname(int socket, struct sockaddr *address, socklen_t *size) { return POSIX(getsockname, socket, address, size); }
int getpeername(int socket, struct sockaddr *address, socklen_t *size) { return POSIX(getpeername, socket, address, size); }

int sockatmark(int socket) {
    int is_at_mark;
    return POSIX(ioctl, socket, SIOCATMARK, &is_at_mark) < 0 ? -1 : is_at_mark;
}

int accept4(int socket, struct sockaddr *address, socklen_t *size, int flags) {
    return BLOCKING(accept4, socket, address, size, flags);
}

int getsockopt(int socket, int level, int option, void *value, socklen_t *size) {
    return POSIX(getsockopt, socket, level, option, value, size);
}

int setsockopt(int socket, int level, int option, const void *value, socklen_t size) {
    return POSIX(setsockopt, socket, level, option, value, size);
}

ssize_t send(int socket, const void *data, size_t length, int flags) { return BLOCKING(sendto, socket, data, length, flags); }
ssize_t recv(int socket, void *data, size_t length, int flags) { return BLOCKING(recvfrom, socket, data, length, flags); }
ssize_t sendmsg(int socket, const struct msghdr *message, int flags) { return BLOCKING(sendmsg, socket, message, flags); }
ssize_t recvmsg(int socket, struct msghdr *message, int flags) { return BLOCKING(recvmsg, socket, message, flags); }

ssize_t sendto(int socket, const void *data, size_t length, int flags, const struct sockaddr *address, socklen_t size) {
    return BLOCKING(sendto, socket, data, length, flags, address, size);
}

ssize_t recvfrom(int socket, void *data, size_t length, int flags, struct sockaddr *address, socklen_t *size) {
    return BLOCKING(recvfrom, socket, data, length, flags, address, size);
}

struct cmsghdr *__cmsg_nxthdr(struct msghdr *message, struct cmsghdr *header) {
    size_t left = (char *)message->msg_control + message->msg_controllen - (char *)header;
    if (header->cmsg_len < sizeof *header || header->cmsg_len > left) return NULL;
    size_t step = CMSG_ALIGN(header->cmsg_len);
    return step + sizeof *header <= left ? (struct cmsghdr *)((char *)header + step) : NULL;
}
