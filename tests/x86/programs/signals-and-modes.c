/* Built by gcc -static and run in the emulator. What it prints on the real machine is right. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <ucontext.h>

static ucontext_t home, away;
static char stack[1 << 16];

static void greet(void) { puts("away"); }
static void note(int signal) { printf("signal %d\n", signal); }

int main(void) {
    getcontext(&away);
    away.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    away.uc_link = &home;
    makecontext(&away, greet, 0);
    printf("%d\n", swapcontext(&home, &away));
    signal(SIGTRAP, note);
    asm volatile("int3");
    umask(027);
    printf("%d\n", open("private", O_CREAT | O_WRONLY, 04666));
}
