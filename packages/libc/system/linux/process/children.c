/* Making processes, replacing their programs and waiting for them. */
#define _GNU_SOURCE
#include "../call.h"
#include "children.h"
#include <fcntl.h>
#include <limits.h>
#include <paths.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* This is linked only with the functions for threads. */
__attribute__((weak)) pid_t __fork_among_threads(void);

pid_t fork(void) { return __fork_among_threads ? __fork_among_threads() : POSIX(clone, SIGCHLD); }

/* POSIX lets the child of `vfork` have memory of its own. */
pid_t vfork(void) { return POSIX(clone, SIGCHLD); }

pid_t wait4(pid_t child, int *status, int options, struct rusage *usage) { return BLOCKING(wait4, child, status, options, usage); }
pid_t wait3(int *status, int options, struct rusage *usage) { return BLOCKING(wait4, -1, status, options, usage); }
pid_t waitpid(pid_t child, int *status, int options) { return BLOCKING(wait4, child, status, options); }
pid_t wait(int *status) { return BLOCKING(wait4, -1, status); }
int waitid(idtype_t kind, id_t whose, siginfo_t *result, int options) { return BLOCKING(waitid, kind, whose, result, options); }

int __status_of(pid_t child) {
    int status, result;
    do result = LINUX(wait4, child, &status);
    while (result == -EINTR);
    return checked(result) < 0 ? -1 : status;
}

int execve(const char *path, char *const arguments[], char *const environment[]) {
    return POSIX(execve, path, arguments, environment);
}

int fexecve(int descriptor, char *const arguments[], char *const environment[]) {
    return POSIX(execveat, descriptor, "", arguments, environment, AT_EMPTY_PATH);
}

/* A file in no format that the kernel knows is taken for a shell script. */
static int execute_program_or_script(const char *path, char *const arguments[], char *const environment[]) {
    if (execve(path, arguments, environment) < 0 && errno != ENOEXEC) return -1;
    int count = 0;
    while (arguments[count]) count++;
    const char *words[count + 3];
    words[0] = _PATH_BSHELL;
    words[1] = path;
    words[2] = NULL;
    for (int index = 1; index <= count; index++) words[index + 1] = arguments[index];
    return POSIX(execve, _PATH_BSHELL, words, environment);
}

int __search_path(executor execute, const char *name, char *const arguments[], char *const environment[]) {
    if (!*name || strchr(name, '/')) return execute(name, arguments, environment);
    const char *folder = getenv("PATH");
    int error = ENOENT;
    for (folder = folder ? folder : _PATH_DEFPATH;; folder++) {
        char path[PATH_MAX] = "";
        size_t length = strcspn(folder, ":");
        if (length + strlen(name) + 2 > sizeof path) return fail_with(ENAMETOOLONG);
        execute(strcat(strcat(strncat(path, folder, length), length ? "/" : ""), name), arguments, environment);
        if (errno == EACCES) error = EACCES;
        else if (errno != ENOENT && errno != ENOTDIR) return -1;
        if (!*(folder += length)) return fail_with(error);
    }
}

int execvpe(const char *name, char *const arguments[], char *const environment[]) {
    return __search_path(execute_program_or_script, name, arguments, environment);
}

int execv(const char *path, char *const arguments[]) { return execve(path, arguments, environ); }
int execvp(const char *name, char *const arguments[]) { return execvpe(name, arguments, environ); }

static int execute_list(executor execute, const char *name, const char *first, va_list rest, int has_environment) {
    va_list counted;
    int count = 1;
    va_copy(counted, rest);
    for (const char *next = first; next; next = va_arg(counted, char *)) count++;
    va_end(counted);
    char *arguments[count];
    for (int index = 0; index < count; index++) arguments[index] = index ? va_arg(rest, char *) : (char *)first;
    return execute(name, arguments, has_environment ? va_arg(rest, char **) : environ);
}

#define EXECUTE_LIST(execute, has_environment)                 \
    va_list rest;                                              \
    va_start(rest, first);                                     \
    execute_list(execute, name, first, rest, has_environment); \
    va_end(rest);                                              \
    return -1

int execl(const char *name, const char *first, ...) { EXECUTE_LIST(execve, 0); }
int execle(const char *name, const char *first, ...) { EXECUTE_LIST(execve, 1); }
int execlp(const char *name, const char *first, ...) { EXECUTE_LIST(execvpe, 0); }
