/* What Caller.java calls: from several threads, after crashes, and from inside C's own calls of Java. */
#include <java.h>
#include <setjmp.h>
#include <stdlib.h>

void run_task(java_object) JAVA_IMPORT("java.lang.Runnable", "interface void run()");
void try_task(java_object) JAVA_IMPORT("java.lang.Runnable", "try interface void run()");
java_object new_object(void) JAVA_IMPORT("java.lang.Object", "new()");
int get_count(java_object) JAVA_IMPORT("Caller", "int count");
void set_count(java_object, int) JAVA_IMPORT("Caller", "int count");
void set_last(java_object) JAVA_IMPORT("Caller", "static .Caller last");

static __attribute__((noinline)) void fill(volatile int *values, int value) {
    for (int index = 0; index < 64; index++) values[index] = value;
}

int sum(int value) {
    volatile int values[64];
    int total = 0;
    fill(values, value);
    for (int index = 0; index < 64; index++) total += values[index];
    return total;
}

/* Takes much stack and a handle, and gives the handle's number unless the pointer is wild. */
int read_through(int *pointer) {
    volatile char large[100000];
    large[0] = 0;
    java_object handle = new_object();
    return *pointer + large[0] + handle;
}

__attribute__((export_name("countUp"))) static void count_up(java_object caller) {
    set_count(caller, get_count(caller) + 1);
    set_last(caller);
}

static jmp_buf home;

void jump_home(void) { longjmp(home, 1); }

/* 1 if the task jumped, 2 if it threw, and otherwise 0. */
int outcome(java_object task, int catches) {
    if (setjmp(home)) return 1;
    (catches ? try_task : run_task)(task);
    return catches && java_exception() ? 2 : 0;
}
