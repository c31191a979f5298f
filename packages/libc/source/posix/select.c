/* `poll`, `select` and `pselect`, as cases of the `ppoll` that each system defines. */
#include "../process/result.h"
#include <poll.h>
#include <sys/select.h>
#include <time.h>

int poll(struct pollfd *watched, nfds_t count, int milliseconds) {
    struct timespec timeout = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    return ppoll(watched, count, milliseconds < 0 ? NULL : &timeout, NULL);
}

int pselect(int limit, fd_set *readable, fd_set *writable, fd_set *exceptional, const struct timespec *timeout,
            const sigset_t *mask) {
    /* For each set, the event that is asked for, and the events that count as an answer. */
    static const short asked[] = {POLLIN, POLLOUT, POLLPRI};
    static const short answers[] = {POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI};
    fd_set *sets[] = {readable, writable, exceptional};
    struct pollfd watched[FD_SETSIZE];
    int count = 0, ready = 0;
    if (limit < 0) return fail_with(EINVAL);
    for (int descriptor = 0; descriptor < limit && descriptor < FD_SETSIZE; descriptor++) {
        short events = 0;
        for (int kind = 0; kind < 3; kind++) events |= sets[kind] && FD_ISSET(descriptor, sets[kind]) ? asked[kind] : 0;
        if (events) watched[count++] = (struct pollfd){descriptor, events};
    }
    if (ppoll(watched, count, timeout, mask) < 0) return -1;
    for (int index = 0; index < count; index++) {
        if (watched[index].revents & POLLNVAL) return fail_with(EBADF);
    }
    for (int index = 0; index < count; index++) {
        for (int kind = 0; kind < 3; kind++) {
            if (!(watched[index].events & asked[kind])) continue;
            if (watched[index].revents & answers[kind]) ready++;
            else FD_CLR(watched[index].fd, sets[kind]);
        }
    }
    return ready;
}

/* As on Linux, the timeout is left holding the time that was not used. */
int select(int limit, fd_set *readable, fd_set *writable, fd_set *exceptional, struct timeval *timeout) {
    enum { MILLION = 1000000 };
    if (!timeout) return pselect(limit, readable, writable, exceptional, NULL, NULL);
    if (timeout->tv_sec < 0 || timeout->tv_usec < 0) return fail_with(EINVAL);
    long long seconds = timeout->tv_sec < __INT_MAX__ / 2 ? timeout->tv_sec : __INT_MAX__ / 2;
    long long left = seconds * MILLION + timeout->tv_usec, start = __system_clock(SYSTEM_CLOCK_MONOTONIC);
    int ready = pselect(limit, readable, writable, exceptional, &(struct timespec){left / MILLION, left % MILLION * 1000}, NULL);
    left -= (__system_clock(SYSTEM_CLOCK_MONOTONIC) - start) / 1000;
    *timeout = ready && left > 0 ? (struct timeval){left / MILLION, left % MILLION} : (struct timeval){0};
    return ready;
}
