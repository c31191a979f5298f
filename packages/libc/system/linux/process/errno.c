#include "../../../source/thread/thread.h"
#include "../call.h"

int __is_threaded;

/* The first thread keeps the same `errno` when others start, since its callers may hold the address. */
int *__errno_location(void) {
    static int number;
    int *own = __is_threaded ? ((struct thread *)thread_record())->errno_location : NULL;
    return own ? own : &number;
}
