/* The system's log, which takes each message as a datagram on a local socket. */
#define _GNU_SOURCE
#include "../call.h"
#include <fcntl.h>
#include <paths.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <syslog.h>
#include <time.h>
#include <unistd.h>

static const char *identity;
static int options, default_facility = LOG_USER, priority_mask = 0xff, log_socket = -1;
static struct lock log_lock;

static void disconnect(void) {
    if (log_socket >= 0) __system_close(log_socket);
    log_socket = -1;
}

static void connect_to_log(void) {
    static const struct sockaddr_un address = {AF_UNIX, "/dev/log"};
    if (log_socket >= 0) return;
    log_socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (LINUX(connect, log_socket, &address, sizeof address) < 0) disconnect();
}

void openlog(const char *name, int flags, int facility) {
    VOID_UNDER_LOCK(&log_lock, openlog(name, flags, facility));
    if (name) identity = name;
    if (facility && !(facility & ~LOG_FACMASK)) default_facility = facility;
    if ((options = flags) & LOG_NDELAY) connect_to_log();
}

void closelog(void) {
    VOID_UNDER_LOCK(&log_lock, closelog());
    disconnect();
    identity = NULL;
}

int setlogmask(int mask) { return mask ? __atomic_exchange_n(&priority_mask, mask, __ATOMIC_RELAXED) : priority_mask; }

/* A logger that has been restarted has a new socket, hence the second attempt. */
static int deliver(const char *message, size_t size) {
    for (int attempt = 0; attempt < 2; attempt++) {
        connect_to_log();
        if (LINUX(sendto, log_socket, message, size, MSG_NOSIGNAL) >= 0) return 1;
        disconnect();
    }
    return 0;
}

static void show(int descriptor, const char *text, size_t length) {
    __system_write(descriptor, text, length);
    if (text[length - 1] != '\n') __system_write(descriptor, "\n", 1);
}

static void log_text(int priority, const char *text) {
    VOID_UNDER_LOCK(&log_lock, log_text(priority, text));
    char date[16], process[16] = "", *message;
    strftime(date, sizeof date, "%b %e %T", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    if (options & LOG_PID) snprintf(process, sizeof process, "[%d]", getpid());
    if (!(priority & LOG_FACMASK)) priority |= default_facility;
    int head, size = asprintf(&message, "<%d>%s %n%s%s: %s", priority, date, &head, identity ? identity : program_invocation_short_name, process, text);
    if (size < 0) return;
    if (options & LOG_PERROR) show(STDERR_FILENO, message + head, size - head);
    int console = deliver(message, size) || !(options & LOG_CONS) ? -1 : __open_file(_PATH_CONSOLE, O_WRONLY | O_NOCTTY | O_CLOEXEC, 0);
    if (console >= 0) show(console, message + head, size - head), __system_close(console);
    free(message);
}

void vsyslog(int priority, const char *format, va_list arguments) {
    int error = errno;
    char *text;
    if (priority_mask & LOG_MASK(LOG_PRI(priority)) && vasprintf(&text, format, arguments) >= 0) {
        log_text(priority & (LOG_PRIMASK | LOG_FACMASK), text);
        free(text);
    }
    errno = error;
}

void syslog(int priority, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsyslog(priority, format, arguments);
    va_end(arguments);
}
