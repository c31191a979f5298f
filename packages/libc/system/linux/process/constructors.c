#include "../../../source/process/process.h"
#include "thread-block.h"

/* The linker puts these around the arrays that it gathers. */
typedef void (*routine)(void);
extern routine __init_array_start[], __init_array_end[], __fini_array_start[], __fini_array_end[];

void __run_constructors(void) {
    if (__has_thread_locals()) __thread_block();
    for (long index = 0; index < __init_array_end - __init_array_start; index++) __init_array_start[index]();
}

/* The count outlives the call, so that a destructor which calls `exit` does not run again. */
void __run_destructors(void) {
    static long done;
    long count = __fini_array_end - __fini_array_start;
    while (done < count) __fini_array_start[count - ++done]();
}
