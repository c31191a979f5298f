/* Running a shell command: `system` and `popen`. */
#include "../../../source/posix/signals.h"
#include "../../../source/process/process.h"
#include "../../../source/stream/stream.h"
#include "../call.h"
#include "children.h"
#include <fcntl.h>
#include <paths.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void become_shell(const char *command) {
    LINUX(execve, _PATH_BSHELL, ((const char *[]){"sh", "-c", command, NULL}), environ);
    __system_exit(127);
}

/* While the command runs, the keyboard's signals are for it alone, and no SIGCHLD handler may take its status. */
int system(const char *command) {
    if (!command) return system("exit 0") == 0;
    struct sigaction ignore = {.sa_handler = SIG_IGN}, on_interrupt, on_quit;
    signal_bits child_signal = bit_of(SIGCHLD), mask;
    __change_action(SIGINT, &ignore, &on_interrupt);
    __change_action(SIGQUIT, &ignore, &on_quit);
    LINUX(rt_sigprocmask, SIG_BLOCK, &child_signal, &mask, SIGNAL_SET_SIZE);
    pid_t child = POSIX(clone, SIGCHLD);
    int status = child > 0 ? __status_of(child) : -1;
    __change_action(SIGINT, &on_interrupt, NULL);
    __change_action(SIGQUIT, &on_quit, NULL);
    LINUX(rt_sigprocmask, SIG_SETMASK, &mask, NULL, SIGNAL_SET_SIZE);
    if (child == 0) become_shell(command);
    return status;
}

/* A command that held the pipe of an earlier `popen` would keep that command from seeing the end of its input. */
static _Noreturn void become_piped_shell(const char *command, int end, int standard) {
    for (FILE *stream = __open_streams; stream; stream = stream->next_open) {
        if (stream->child) __system_close(stream->descriptor);
    }
    if (end == standard) LINUX(fcntl, end, F_SETFD, 0);
    else LINUX(dup3, end, standard, 0);
    become_shell(command);
}

FILE *popen(const char *command, const char *mode) {
    int ends[2], ours = *mode == 'w', theirs = !ours;
    if ((*mode != 'r' && *mode != 'w') || (mode[1] && strcmp(mode + 1, "e"))) return fail_with(EINVAL), NULL;
    if (POSIX(pipe2, ends, O_CLOEXEC) < 0) return NULL;
    FILE *stream = __stream_create(ends[ours], mode, 0);
    pid_t child = stream ? POSIX(clone, SIGCHLD) : -1;
    if (child == 0) become_piped_shell(command, ends[theirs], theirs);
    __system_close(ends[theirs]);
    if (child < 0) {
        if (stream) fclose(stream);
        else __system_close(ends[ours]);
        return NULL;
    }
    if (!mode[1]) LINUX(fcntl, ends[ours], F_SETFD, 0);
    stream->child = child;
    return stream;
}

int pclose(FILE *stream) {
    pid_t child = stream->child;
    fclose(stream);
    return child ? __status_of(child) : fail_with(ECHILD);
}
