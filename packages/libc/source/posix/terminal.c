/* Terminals, through `ioctl`. The kernel's settings are the first part of a `struct termios`. */
#include "../process/result.h"
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

int tcgetattr(int descriptor, struct termios *settings) {
    struct termios found = {0};
    if (ioctl(descriptor, TCGETS, &found) < 0) return -1;
    found.c_ispeed = found.c_ospeed = found.c_cflag & CBAUD;
    *settings = found;
    return 0;
}

/* TCSETS, TCSETSW and TCSETSF are in the same order as TCSANOW, TCSADRAIN and TCSAFLUSH. */
int tcsetattr(int descriptor, int when, const struct termios *settings) {
    return when < TCSANOW || when > TCSAFLUSH ? fail_with(EINVAL) : ioctl(descriptor, TCSETS + when, settings);
}

int tcdrain(int descriptor) { return ioctl(descriptor, TCSBRK, 1L); }
int tcsendbreak(int descriptor, int duration) { return ioctl(descriptor, TCSBRK, 0L); }
int tcflow(int descriptor, int action) { return ioctl(descriptor, TCXONC, (long)action); }
int tcflush(int descriptor, int queue) { return ioctl(descriptor, TCFLSH, (long)queue); }
int tcsetpgrp(int descriptor, pid_t group) { return ioctl(descriptor, TIOCSPGRP, &group); }

static pid_t ask_for_process(int descriptor, int request) {
    pid_t process;
    return ioctl(descriptor, request, &process) < 0 ? -1 : process;
}

pid_t tcgetpgrp(int descriptor) { return ask_for_process(descriptor, TIOCGPGRP); }
pid_t tcgetsid(int descriptor) { return ask_for_process(descriptor, TIOCGSID); }

/* Linux has one speed for both directions. An input speed of zero means "the same as the output's". */

speed_t cfgetospeed(const struct termios *settings) { return settings->c_cflag & CBAUD; }
speed_t cfgetispeed(const struct termios *settings) { return settings->c_cflag & CBAUD; }

int cfsetspeed(struct termios *settings, speed_t speed) {
    if (speed & ~CBAUD) return fail_with(EINVAL);
    settings->c_cflag = (settings->c_cflag & ~CBAUD) | speed;
    settings->c_ispeed = settings->c_ospeed = speed;
    return 0;
}

int cfsetospeed(struct termios *settings, speed_t speed) { return cfsetspeed(settings, speed); }
int cfsetispeed(struct termios *settings, speed_t speed) { return speed ? cfsetspeed(settings, speed) : 0; }

void cfmakeraw(struct termios *settings) {
    settings->c_iflag &= ~(IGNBRK | BRKINT | PARMRK | ISTRIP | INLCR | IGNCR | ICRNL | IXON);
    settings->c_oflag &= ~OPOST;
    settings->c_lflag &= ~(ECHO | ECHONL | ICANON | ISIG | IEXTEN);
    settings->c_cflag = (settings->c_cflag & ~(CSIZE | PARENB)) | CS8;
    settings->c_cc[VMIN] = 1;
    settings->c_cc[VTIME] = 0;
}

/* Names */

int ttyname_r(int descriptor, char *name, size_t size) {
    char link[sizeof "/proc/self/fd/2147483647"];
    if (!isatty(descriptor)) return errno;
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t length = size ? readlink(link, name, size) : 0;
    if (length < 0) return errno = ENODEV;
    if ((size_t)length == size) return errno = ERANGE;
    name[length] = 0;
    return 0;
}

char *ttyname(int descriptor) {
    static char name[TTY_NAME_MAX];
    return ttyname_r(descriptor, name, sizeof name) ? NULL : name;
}

char *ctermid(char *name) { return name ? strcpy(name, "/dev/tty") : "/dev/tty"; }
