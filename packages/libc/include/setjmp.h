#ifndef _SETJMP_H
#define _SETJMP_H

#include <bits/processor.h>
#include <features.h>

/*
 * The compiler knows how to save and restore a frame on each machine, in the first five words. The rest has room for
 * the registers that other compilers' code saves, and for a signal mask. On Linux the size is glibc's.
 */
typedef void *jmp_buf[__JUMP_BUFFER_WORDS];

__NORETURN void longjmp(jmp_buf, int);

/* The jump stays in the program, so that a listing linked with another C library still matches its setjmp. */
__NORETURN static __inline__ void __long_jump(jmp_buf __buffer, int __value) {
    __builtin_longjmp(__buffer, __value ? __value : 1);
}

#define setjmp(buffer) __builtin_setjmp(buffer)
#define longjmp(buffer, value) __long_jump(buffer, value)

#ifdef __POSIX_VISIBLE
typedef jmp_buf sigjmp_buf;

void **__save_signal_mask(sigjmp_buf, int);
__NORETURN void siglongjmp(sigjmp_buf, int);

#define sigsetjmp(buffer, saves_mask) __builtin_setjmp(__save_signal_mask(buffer, saves_mask))
#define _setjmp(buffer) setjmp(buffer)
#define _longjmp(buffer, value) longjmp(buffer, value)
#endif

#endif
