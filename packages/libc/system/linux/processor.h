/*
 * What the library asks of a processor that runs Linux. For any other than x86, a system replaces this file with one
 * that defines:
 *   OFFSET(value)            the arguments that a 64-bit file offset is passed as
 *   MAP_OFFSET_UNIT          what `mmap` counts its offset in
 *   LARGE_FILE_FLAG          what `openat` needs for a file beyond 2 GiB
 *   JUMP_TO(name)            assembly for a tail call that leaves the arguments alone
 *   STACK_GUARD_WORD         if the stack protector's guard is in the thread's record, its word there
 *   CONTROL_BLOCK_SIZE       if thread-local variables lie above the thread pointer, the bytes that come before them
 *   seek_descriptor()        `lseek` with 64-bit offsets
 *   set_thread_pointer(), and thread_record(), which gives the word that the thread pointer points at
 *   CLONE_THREAD             assembly for a `clone` call whose child goes on at `__run_thread`
 *   CLONE_ARGUMENTS()        the last two arguments of that call
 *   has_finished_system_call()  whether a signal came just after a system call that it did not interrupt
 *   signal_return_for()      the code that a signal handler returns to
 *   struct indirect_function, INDIRECT_FUNCTIONS and resolve_indirect(), for IRELATIVE relocations
 */
#ifdef __x86_64__
#include "../x86/x86-64.h"
#else
#include "../x86/x86-32.h"
#endif
