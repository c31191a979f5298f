/* Signals from timers, pipes and instructions, and the floating-point environment. */
#include "show.h"
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static volatile int caught, code, value;
static int ends[2];
static sigjmp_buf back;

static void note(int signal, siginfo_t *information, void *context) {
    caught = signal;
    code = information->si_code;
    if (code == SI_QUEUE) value = value * 10 + information->si_value.sival_int;
}

static void feed(int signal, siginfo_t *information, void *context) { write(ends[1], "x", 1); }

static void escape(int signal, siginfo_t *information, void *context) {
    note(signal, information, context);
    siglongjmp(back, 1);
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags) {
    sigaction(signal, &(struct sigaction){.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags}, 0);
}

static int soon(void) { return caught = 0, setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 50000}}, 0); }

static void timers(void) {
    struct timespec left;
    char byte;
    sigset_t set, none;
    pipe(ends);
    handle(SIGALRM, note, 0);
    SHOW(alarm(100) + alarm(0));
    for (soon(); !caught;) {}
    SHOW(caught * 1000 + code);
    SHOW(soon() + nanosleep(&(struct timespec){100}, &left));
    SHOW(left.tv_sec > 90);
    sigemptyset(&none);
    sigemptyset(&set);
    sigaddset(&set, SIGALRM);
    sigaddset(&set, SIGRTMIN);
    sigprocmask(SIG_BLOCK, &set, 0);
    SHOW(soon() + sigsuspend(&none));
    SHOW(caught);
    SHOW(soon() + sigwaitinfo(&set, 0) + caught);
    handle(SIGRTMIN, note, 0);
    for (int i = 1; i < 4; i++) sigqueue(getpid(), SIGRTMIN, (union sigval){i});
    SHOW(sigprocmask(SIG_UNBLOCK, &set, 0) ?: value);
    SHOW(soon() + read(ends[0], &byte, 1));
    handle(SIGALRM, feed, SA_RESTART);
    SHOW(soon() + read(ends[0], &byte, 1));
    handle(SIGPIPE, note, 0);
    SHOW(close(ends[0]) + write(ends[1], "x", 1));
    SHOW(caught);
    SHOW(raise(SIGPIPE) ?: code);
}

#define FAULT(...) (caught = code = 0, sigsetjmp(back, 1) ?: ({ __VA_ARGS__; 0; }), printf("%s: %d %d\n", #__VA_ARGS__, caught, code))

static volatile double zero, three = 3, huge = DBL_MAX, tiny = DBL_MIN, result;
static volatile long double long_zero, long_result;

static void faults(void) {
    for (int signal = SIGILL; signal <= SIGSEGV; signal++) handle(signal, escape, 0);
    FAULT(asm volatile("ud2"));
    FAULT(asm volatile("int3"));
    FAULT(asm volatile("hlt"));
    FAULT(asm volatile("int $33"));
    FAULT(asm volatile("mov %0, %%es" : : "r"(0x1234)));
    FAULT(asm volatile("mov %%cs, %0" : "=r"(code)));
    FAULT(*(volatile char *)mmap(0, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1);
    FAULT(feenableexcept(FE_DIVBYZERO); result = three / zero);
    FAULT(feenableexcept(FE_OVERFLOW); result = huge * three; asm volatile("fwait"));
    FAULT(feenableexcept(FE_INVALID); long_result = long_zero / long_zero; asm volatile("fwait"));
}

/* The last turn of a loop that is hot enough to be translated is the one that may raise something. */
#define RAISED(usual, ...) ({ \
    feclearexcept(FE_ALL_EXCEPT); \
    for (int i = 0; i < 3000; i++) { volatile double x = i < 2999 ? 1 : usual; result = __VA_ARGS__; } \
    printf("%s with %s: %x %a\n", #__VA_ARGS__, #usual, fetestexcept(FE_ALL_EXCEPT), result); })

static void exceptions(void) {
    RAISED(three, x * 4 + 1);
    RAISED(three, 1 / x);
    RAISED(zero, 1 / x);
    RAISED(huge, x + x);
    RAISED(tiny, x * x);
    RAISED(-three, sqrt(x));
    RAISED(huge, (int)x);
    RAISED(tiny, (float)x);
    fesetround(FE_UPWARD);
    RAISED(three, 1 / x);
}

/* C1 and the last instruction's address, read in the middle of hot code. */
static void x87_status(void) {
    extern char last[];
    unsigned short up, down;
    unsigned image[7];
    for (int i = 0; i < 3000; i++)
        asm volatile("fld1; fdivl %3; fnstsw %0; fld1; fnstsw %1; fstp %%st; last: fstp %%st; fnstenv %2; fld1; fstp %%st"
                     : "=m"(up), "=m"(down), "=m"(image) : "m"(three));
    printf("%x %x %d\n", up & 0x200, down & 0x200, image[3] == (unsigned long)last);
}

int main(void) {
    x87_status();
    timers();
    faults();
    exceptions();
}
