/* A thread's memory: its thread-local variables lie just below its `struct thread`, as the x86 ABIs have it. */
#include "../../../source/thread/thread.h"

/* Whether the program has thread-local variables. */
int __has_thread_locals(void);

/* How much zeroed memory `__place_thread` needs. */
size_t __thread_memory_size(void);
struct thread *__place_thread(char *memory);

/* The thread that the process started with. Its record is made, and the thread pointer set, when it is first asked for. */
struct thread *__first_thread(void);
