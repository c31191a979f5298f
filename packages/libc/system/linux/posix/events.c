/* Linux's descriptors for waiting on events. */
#include "../call.h"
#include <stddef.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>

int epoll_create1(int flags) { return POSIX(epoll_create1, flags); }
int epoll_create(int size) { return size > 0 ? epoll_create1(0) : fail_with(EINVAL); }
int epoll_ctl(int set, int change, int descriptor, struct epoll_event *event) { return POSIX(epoll_ctl, set, change, descriptor, event); }
int epoll_wait(int set, struct epoll_event *events, int count, int timeout) { return epoll_pwait(set, events, count, timeout, NULL); }

int epoll_pwait(int set, struct epoll_event *events, int count, int timeout, const sigset_t *mask) {
    return BLOCKING(epoll_pwait, set, events, count, timeout, mask, SIGNAL_SET_SIZE);
}

int eventfd(unsigned count, int flags) { return POSIX(eventfd2, count, flags); }
int eventfd_read(int descriptor, eventfd_t *count) { return -(BLOCKING(read, descriptor, count, sizeof *count) < 0); }
int eventfd_write(int descriptor, eventfd_t count) { return -(BLOCKING(write, descriptor, &count, sizeof count) < 0); }

int signalfd(int descriptor, const sigset_t *set, int flags) { return POSIX(signalfd4, descriptor, set, SIGNAL_SET_SIZE, flags); }

int timerfd_create(int clock, int flags) { return POSIX(timerfd_create, clock, flags); }
int timerfd_gettime(int descriptor, struct itimerspec *setting) { return POSIX(timerfd_gettime, descriptor, setting); }

int timerfd_settime(int descriptor, int flags, const struct itimerspec *setting, struct itimerspec *previous) {
    return POSIX(timerfd_settime, descriptor, flags, setting, previous);
}

int inotify_init1(int flags) { return POSIX(inotify_init1, flags); }
int inotify_init(void) { return inotify_init1(0); }
int inotify_add_watch(int descriptor, const char *path, uint32_t events) { return POSIX(inotify_add_watch, descriptor, path, events); }
int inotify_rm_watch(int descriptor, int watch) { return POSIX(inotify_rm_watch, descriptor, watch); }
