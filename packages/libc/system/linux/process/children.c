/* Starting other programs and waiting for them. */
#include "../../../source/process/process.h"
#include "../../../source/stream/stream.h"
#include "../call.h"
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t fork(void) { return checked(LINUX(FORK)); }
pid_t waitpid(pid_t child, int *status, int options) { return checked(LINUX(WAIT4, child, status, options)); }
pid_t wait(int *status) { return checked(LINUX(WAIT4, -1, status)); }

int execve(const char *path, char *const arguments[], char *const environment[]) {
    return checked(LINUX(EXECVE, path, arguments, environment));
}

int execv(const char *path, char *const arguments[]) { return execve(path, arguments, environ); }

int execvp(const char *name, char *const arguments[]) {
    if (strchr(name, '/')) return execv(name, arguments);
    const char *folder = getenv("PATH");
    int error = ENOENT;
    for (folder = folder ? folder : "/bin:/usr/bin";; folder++) {
        char path[PATH_MAX];
        int length = strcspn(folder, ":");
        if (snprintf(path, sizeof path, "%.*s%s%s", length, folder, length ? "/" : "", name) < PATH_MAX) {
            execv(path, arguments);
            if (errno != ENOENT && errno != ENOTDIR) error = errno;
        }
        if (!*(folder += length)) return fail_with(error);
    }
}

static int execute_list(int (*execute)(const char *, char *const[]), const char *name, const char *first, va_list rest) {
    va_list counted;
    int count = 1;
    va_copy(counted, rest);
    for (const char *next = first; next; next = va_arg(counted, char *)) count++;
    va_end(counted);
    char *arguments[count];
    for (int index = 0; index < count; index++) arguments[index] = index ? va_arg(rest, char *) : (char *)first;
    return execute(name, arguments);
}

int execl(const char *path, const char *first, ...) {
    va_list rest;
    va_start(rest, first);
    execute_list(execv, path, first, rest);
    va_end(rest);
    return -1;
}

int execlp(const char *name, const char *first, ...) {
    va_list rest;
    va_start(rest, first);
    execute_list(execvp, name, first, rest);
    va_end(rest);
    return -1;
}

static _Noreturn void become_shell(const char *command) {
    LINUX(EXECVE, "/bin/sh", ((const char *[]){"sh", "-c", command, NULL}), environ);
    __system_exit(127);
}

static int status_of(pid_t child) {
    int status, result;
    do result = LINUX(WAIT4, child, &status);
    while (result == -EINTR);
    return checked(result) < 0 ? -1 : status;
}

int system(const char *command) {
    if (!command) return system("exit 0") == 0;
    pid_t child = checked(LINUX(FORK));
    if (child == 0) become_shell(command);
    if (child < 0) return -1;
    /* The keyboard's signals are for the command alone. */
    struct sigaction ignore = {.sa_handler = SIG_IGN}, on_interrupt, on_quit;
    sigaction(SIGINT, &ignore, &on_interrupt);
    sigaction(SIGQUIT, &ignore, &on_quit);
    int status = status_of(child);
    sigaction(SIGINT, &on_interrupt, NULL);
    sigaction(SIGQUIT, &on_quit, NULL);
    return status;
}

FILE *popen(const char *command, const char *mode) {
    int ends[2], ours = *mode == 'w', theirs = !ours;
    if ((*mode != 'r' && *mode != 'w') || (mode[1] && mode[1] != 'e')) return fail_with(EINVAL), NULL;
    if (checked(LINUX(PIPE, ends)) < 0) return NULL;
    /* A later child that kept our end open would keep this one from seeing the end of its input. */
    LINUX(FCNTL, ends[ours], F_SETFD, FD_CLOEXEC);
    FILE *stream = __stream_create(ends[ours], mode, 0);
    pid_t child = stream ? checked(LINUX(FORK)) : -1;
    if (child == 0 && ends[theirs] != theirs) {
        LINUX(DUP2, ends[theirs], theirs);
        __system_close(ends[theirs]);
    }
    if (child == 0) become_shell(command);
    __system_close(ends[theirs]);
    if (child > 0) return stream->child = child, stream;
    if (stream) fclose(stream);
    else __system_close(ends[ours]);
    return NULL;
}

int pclose(FILE *stream) {
    pid_t child = stream->child;
    fclose(stream);
    return status_of(child);
}
