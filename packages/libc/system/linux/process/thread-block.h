/* Gives the block that the thread pointer points at, which is made when it is first asked for. */
unsigned long *__thread_block(void);

/* Whether the program has thread-local variables. Only code from other compilers makes them. */
int __has_thread_locals(void);
