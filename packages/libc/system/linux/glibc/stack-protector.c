/* Code with a stack protector reads its guard from the thread's block, or on some processors from a global. */
#include "../call.h"
#include "../process/thread-block.h"
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

unsigned long __stack_chk_guard;

/* The guard is random but for its first byte, a zero that stops a string function from reading or writing past it. */
void __set_stack_guard(void) {
    const void *random = (const void *)getauxval(AT_RANDOM);
    if (random) memcpy(&__stack_chk_guard, random, sizeof __stack_chk_guard);
    *(char *)&__stack_chk_guard = 0;
#ifdef STACK_GUARD_WORD
    ((unsigned long *)__first_thread())[STACK_GUARD_WORD] = __stack_chk_guard;
#endif
}

/* The streams may have been overwritten, so the message goes straight out. */
void __stack_chk_fail(void) {
    static const char message[] = "*** stack smashing detected ***: terminated\n";
    __system_write(2, message, sizeof message - 1);
    abort();
}

void __stack_chk_fail_local(void) { __stack_chk_fail(); }
