/* `posix_spawn`. The child reports a failure through a pipe, which a successful `execve` closes instead. */
#define _GNU_SOURCE
#include "../call.h"
#include "children.h"
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* File actions */

struct __spawn_action {
    enum { OPEN, CLOSE, DUPLICATE, CHANGE_DIRECTORY } kind;
    int descriptor, source, flags;
    mode_t mode;
    char *path;
};

static int add_action(posix_spawn_file_actions_t *list, struct __spawn_action action, const char *path) {
    if (action.descriptor < 0 || action.source < 0 || action.descriptor >= sysconf(_SC_OPEN_MAX)) return EBADF;
    struct __spawn_action *longer = reallocarray(list->__actions, list->__count + 1, sizeof action);
    if (longer) list->__actions = longer;
    if (!longer || (path && !(action.path = strdup(path)))) return ENOMEM;
    longer[list->__count++] = action;
    return 0;
}

int posix_spawn_file_actions_init(posix_spawn_file_actions_t *list) { return *list = (posix_spawn_file_actions_t){0}, 0; }

int posix_spawn_file_actions_destroy(posix_spawn_file_actions_t *list) {
    while (list->__count) free(list->__actions[--list->__count].path);
    free(list->__actions);
    return 0;
}

int posix_spawn_file_actions_addopen(posix_spawn_file_actions_t *list, int descriptor, const char *path, int flags, mode_t mode) {
    return add_action(list, (struct __spawn_action){OPEN, descriptor, .flags = flags, .mode = mode}, path);
}

int posix_spawn_file_actions_addclose(posix_spawn_file_actions_t *list, int descriptor) {
    return add_action(list, (struct __spawn_action){CLOSE, descriptor}, NULL);
}

int posix_spawn_file_actions_adddup2(posix_spawn_file_actions_t *list, int source, int descriptor) {
    return add_action(list, (struct __spawn_action){DUPLICATE, descriptor, source}, NULL);
}

int posix_spawn_file_actions_addchdir_np(posix_spawn_file_actions_t *list, const char *path) {
    return add_action(list, (struct __spawn_action){CHANGE_DIRECTORY}, path);
}

/* Attributes */

int posix_spawnattr_init(posix_spawnattr_t *attributes) { return *attributes = (posix_spawnattr_t){0}, 0; }
int posix_spawnattr_destroy(posix_spawnattr_t *attributes) { return 0; }
int posix_spawnattr_getflags(const posix_spawnattr_t *attributes, short *flags) { return *flags = attributes->__flags, 0; }
int posix_spawnattr_getpgroup(const posix_spawnattr_t *attributes, pid_t *group) { return *group = attributes->__group, 0; }
int posix_spawnattr_setpgroup(posix_spawnattr_t *attributes, pid_t group) { return attributes->__group = group, 0; }
int posix_spawnattr_getsigdefault(const posix_spawnattr_t *attributes, sigset_t *set) { return *set = attributes->__defaults, 0; }
int posix_spawnattr_setsigdefault(posix_spawnattr_t *attributes, const sigset_t *set) { return attributes->__defaults = *set, 0; }
int posix_spawnattr_getsigmask(const posix_spawnattr_t *attributes, sigset_t *set) { return *set = attributes->__mask, 0; }
int posix_spawnattr_setsigmask(posix_spawnattr_t *attributes, const sigset_t *set) { return attributes->__mask = *set, 0; }

int posix_spawnattr_setflags(posix_spawnattr_t *attributes, short flags) {
    int known = POSIX_SPAWN_RESETIDS | POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                POSIX_SPAWN_USEVFORK | POSIX_SPAWN_SETSID;
    if (flags & ~known) return EINVAL;
    attributes->__flags = flags;
    return 0;
}

/* In the child */

/* The parent's handlers must not run in the child, so they are reset before any signal is unblocked. */
static int apply_attributes(const posix_spawnattr_t *attributes, const sigset_t *parent_mask) {
    int flags = attributes->__flags;
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        int is_reset = flags & POSIX_SPAWN_SETSIGDEF && sigismember(&attributes->__defaults, number);
        if (sigaction(number, NULL, &action) == 0 && (is_reset || action.sa_handler != SIG_IGN)) signal(number, SIG_DFL);
    }
    if (flags & POSIX_SPAWN_SETSID && setsid() < 0) return -1;
    if (flags & POSIX_SPAWN_SETPGROUP && setpgid(0, attributes->__group) < 0) return -1;
    if (flags & POSIX_SPAWN_RESETIDS && (setegid(getgid()) < 0 || seteuid(getuid()) < 0)) return -1;
    return sigprocmask(SIG_SETMASK, flags & POSIX_SPAWN_SETSIGMASK ? &attributes->__mask : parent_mask, NULL);
}

static int apply_action(const struct __spawn_action *action, int *report) {
    if (action->kind == CHANGE_DIRECTORY) return chdir(action->path);
    if (action->kind == DUPLICATE && action->source == *report) return fail_with(EBADF);
    if (action->descriptor == *report && (*report = fcntl(*report, F_DUPFD_CLOEXEC, 0)) < 0) return -1;
    if (action->kind == DUPLICATE) {
        return action->source == action->descriptor ? fcntl(action->source, F_SETFD, 0) : dup2(action->source, action->descriptor);
    }
    __system_close(action->descriptor);
    if (action->kind == CLOSE) return 0;
    int opened = open(action->path, action->flags, action->mode);
    if (opened < 0 || opened == action->descriptor) return opened;
    return dup2(opened, action->descriptor) < 0 ? -1 : close(opened);
}

/* In the parent */

static int spawn(executor execute, pid_t *result, const char *name, const posix_spawn_file_actions_t *list,
                 const posix_spawnattr_t *attributes, char *const arguments[], char *const environment[]) {
    int ends[2], error = 0;
    if (pipe2(ends, O_CLOEXEC) < 0) return errno;
    sigset_t all, mask;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &mask);
    pid_t child = POSIX(clone, SIGCHLD);
    if (child == 0) {
        __system_close(ends[0]);
        int outcome = apply_attributes(attributes ? attributes : &(posix_spawnattr_t){0}, &mask);
        for (int index = 0; outcome >= 0 && list && index < list->__count; index++) {
            outcome = apply_action(&list->__actions[index], &ends[1]);
        }
        if (outcome >= 0) execute(name, arguments, environment);
        __system_write(ends[1], &errno, sizeof errno);
        _exit(127);
    }
    __system_close(ends[1]);
    if (child < 0) error = errno;
    else if (__system_read(ends[0], &error, sizeof error) > 0) __status_of(child);
    else if (result) *result = child;
    __system_close(ends[0]);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return error;
}

static int search_and_execute(const char *name, char *const arguments[], char *const environment[]) {
    return __search_path(execve, name, arguments, environment);
}

int posix_spawn(pid_t *child, const char *path, const posix_spawn_file_actions_t *list,
                const posix_spawnattr_t *attributes, char *const arguments[], char *const environment[]) {
    return spawn(execve, child, path, list, attributes, arguments, environment);
}

int posix_spawnp(pid_t *child, const char *name, const posix_spawn_file_actions_t *list,
                 const posix_spawnattr_t *attributes, char *const arguments[], char *const environment[]) {
    return spawn(search_and_execute, child, name, list, attributes, arguments, environment);
}
