#include <signal.h>
#include <stdio.h>
#include <string.h>

char *strsignal(int number) {
    static const char *const names[SIGSYS + 1] = {
        [SIGHUP] = "Hangup",
        [SIGINT] = "Interrupt",
        [SIGQUIT] = "Quit",
        [SIGILL] = "Illegal instruction",
        [SIGTRAP] = "Trace/breakpoint trap",
        [SIGABRT] = "Aborted",
        [SIGBUS] = "Bus error",
        [SIGFPE] = "Floating point exception",
        [SIGKILL] = "Killed",
        [SIGUSR1] = "User defined signal 1",
        [SIGSEGV] = "Segmentation fault",
        [SIGUSR2] = "User defined signal 2",
        [SIGPIPE] = "Broken pipe",
        [SIGALRM] = "Alarm clock",
        [SIGTERM] = "Terminated",
        [SIGCHLD] = "Child exited",
        [SIGSTKFLT] = "Stack fault",
        [SIGCONT] = "Continued",
        [SIGSTOP] = "Stopped (signal)",
        [SIGTSTP] = "Stopped",
        [SIGTTIN] = "Stopped (tty input)",
        [SIGTTOU] = "Stopped (tty output)",
        [SIGURG] = "Urgent I/O condition",
        [SIGXCPU] = "CPU time limit exceeded",
        [SIGXFSZ] = "File size limit exceeded",
        [SIGVTALRM] = "Virtual timer expired",
        [SIGPROF] = "Profiling timer expired",
        [SIGWINCH] = "Window changed",
        [SIGIO] = "I/O possible",
        [SIGPWR] = "Power failure",
        [SIGSYS] = "Bad system call",
    };
    static char other[sizeof "Unknown signal -2147483648"];
    if (number > 0 && number <= SIGSYS) return (char *)names[number];
    if (number >= SIGRTMIN && number <= SIGRTMAX) sprintf(other, "Real-time signal %d", number - SIGRTMIN);
    else sprintf(other, "Unknown signal %d", number);
    return other;
}

void psignal(int number, const char *context) {
    if (context && *context) fprintf(stderr, "%s: %s\n", context, strsignal(number));
    else fprintf(stderr, "%s\n", strsignal(number));
}
