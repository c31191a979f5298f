#define _GNU_SOURCE
#include "../call.h"
#include <fcntl.h>
#include <limits.h>
#include <paths.h>
#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int posix_openpt(int flags) { return checked(__open_file("/dev/ptmx", flags, 0)); }
int unlockpt(int master) { return POSIX(ioctl, master, TIOCSPTLCK, &(int){0}); }

/* The kernel has already given the terminal its owner and mode, so only the descriptor is checked. */
int grantpt(int master) {
    int result = LINUX(ioctl, master, TIOCGPTN, &(int){0});
    return checked(result == -ENOTTY ? -EINVAL : result);
}

int ptsname_r(int master, char *name, size_t size) {
    int number;
    if (POSIX(ioctl, master, TIOCGPTN, &number) < 0) return errno;
    return (size_t)snprintf(name, size, "/dev/pts/%d", number) < size ? 0 : (errno = ERANGE);
}

char *ptsname(int master) {
    static char name[TTY_NAME_MAX];
    return ptsname_r(master, name, sizeof name) ? NULL : name;
}

int openpty(int *master, int *slave, char *name, const struct termios *settings, const struct winsize *size) {
    char path[TTY_NAME_MAX];
    if ((*master = posix_openpt(O_RDWR | O_NOCTTY)) < 0) return -1;
    if (unlockpt(*master) || ptsname_r(*master, path, sizeof path) || (*slave = open(path, O_RDWR | O_NOCTTY)) < 0) {
        __system_close(*master);
        return -1;
    }
    if (name) strcpy(name, path);
    if (settings) tcsetattr(*slave, TCSAFLUSH, settings);
    if (size) ioctl(*slave, TIOCSWINSZ, size);
    return 0;
}

pid_t forkpty(int *master, char *name, const struct termios *settings, const struct winsize *size) {
    int slave;
    if (openpty(master, &slave, name, settings, size) < 0) return -1;
    pid_t child = fork();
    if (child <= 0) __system_close(*master);
    if (child == 0) {
        setsid();
        if (ioctl(slave, TIOCSCTTY, 0) < 0) _exit(1);
        for (int standard = 0; standard <= STDERR_FILENO; standard++) dup2(slave, standard);
    }
    if (child != 0 || slave > STDERR_FILENO) __system_close(slave);
    return child;
}

/* Asks on the controlling terminal or, without one, on the standard streams. */
char *getpass(const char *prompt) {
    static char *line;
    static size_t capacity;
    FILE *terminal = fopen(_PATH_TTY, "r+e"), *input = terminal ? terminal : stdin, *output = terminal ? terminal : stderr;
    struct termios usual, silent;
    int is_terminal = tcgetattr(fileno(input), &usual) == 0;
    silent = usual;
    silent.c_lflag &= ~(ECHO | ISIG);
    if (is_terminal) tcsetattr(fileno(input), TCSAFLUSH, &silent);
    fputs(prompt, output);
    fflush(output);
    ssize_t length = getline(&line, &capacity, input);
    if (line) line[length < 0 ? 0 : strcspn(line, "\n")] = 0;
    if (is_terminal) fputc('\n', output), tcsetattr(fileno(input), TCSAFLUSH, &usual);
    if (terminal) fclose(terminal);
    return line;
}
