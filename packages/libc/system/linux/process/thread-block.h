/*
 * A thread's memory, in either of ELF's layouts. The word at the thread pointer always holds the record's address.
 *
 *   with a CONTROL_BLOCK_SIZE   │ struct thread ▲ control block │ thread-local variables │
 *   without                     │ thread-local variables ▲ struct thread │                    ▲ the thread pointer
 */
#include "../../../source/thread/thread.h"

/* Whether the program has thread-local variables. */
int __has_thread_locals(void);

/* How much zeroed memory `__place_thread` needs. */
size_t __thread_memory_size(void);
struct thread *__place_thread(char *memory);

/* The thread that the process started with. Its record is made, and the thread pointer set, when it is first asked for. */
struct thread *__first_thread(void);
