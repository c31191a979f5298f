/* Which names beyond ISO C the headers declare, and the symbols that they link to. */
/* gnulib defines the usual guard, `_FEATURES_H`, itself. */
#ifndef __FEATURES_DEFINED
#define __FEATURES_DEFINED

/* As with glibc, POSIX's names are there unless a strict -std hides them. */
#if !defined __STRICT_ANSI__ || defined _POSIX_SOURCE || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE || \
    defined _DEFAULT_SOURCE || defined _BSD_SOURCE || defined _GNU_SOURCE
#define __POSIX_VISIBLE 1
#endif

/* BSD's names are there unless the program has asked for one standard alone. */
#if defined _DEFAULT_SOURCE || defined _BSD_SOURCE || defined _GNU_SOURCE || \
    !(defined __STRICT_ANSI__ || defined _POSIX_SOURCE || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE)
#define __BSD_VISIBLE 1
#endif

/* As with glibc, the first header settles all of these. A macro that the program defines later changes nothing. */
#if defined _XOPEN_SOURCE || defined _GNU_SOURCE
#define __XOPEN_VISIBLE 1
#endif

#ifdef _GNU_SOURCE
#define __GNU_VISIBLE 1
#endif

#if defined _TIME_BITS && _TIME_BITS > __SIZEOF_LONG__ * __CHAR_BIT__
#error "time_t has 32 bits on this target, so _TIME_BITS=64 cannot be honoured"
#endif

/*
 * Under _FORTIFY_SOURCE, functions that fill a buffer are wrapped in ones that pass its size on to be checked. From
 * level 2, a string must fit the struct member that it is written to.
 */
#if defined _FORTIFY_SOURCE && _FORTIFY_SOURCE + 0 > 0
#if __CHAR_BIT__ != 8
#error "_FORTIFY_SOURCE cannot be honoured on this target"
#endif
#define __CHECKED extern __inline__ __attribute__((__gnu_inline__, __always_inline__))
#define __ROOM(pointer) __builtin_object_size(pointer, 0)
#define __TEXT_ROOM(pointer) __builtin_object_size(pointer, _FORTIFY_SOURCE > 1)
#endif

/* Prototypes leave their parameters unnamed, since a program may have defined any plain name as a macro. */
#define __NORETURN __attribute__((__noreturn__))
#define __FORMAT(style, format, first) __attribute__((__format__(style, format, first)))

/* On Linux a symbol means what it means in glibc, so that objects made with either set of headers can be mixed. */
#ifdef __linux__
#define __GLIBC_SYMBOL(name) __asm__(#name)
#else
#define __GLIBC_SYMBOL(name)
#endif

/* `off_t` always has 64 bits. On 32-bit Linux, glibc's functions for such offsets have names like `lseek64`. */
#if defined __linux__ && __SIZEOF_LONG__ == 4
#define __LARGE_FILE_NAMED(symbol) __asm__(#symbol)
#define __LARGE_FILE_SYMBOL(name) __asm__(#name "64")
#else
#define __LARGE_FILE_NAMED(symbol)
#define __LARGE_FILE_SYMBOL(name)
#endif

#if defined __linux__ && (defined _GNU_SOURCE || defined _LARGEFILE64_SOURCE)
#include <bits/large-files.h>
#endif

#endif
