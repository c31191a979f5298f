/*
 * The sizes and numbers in which glibc and Linux differ from one processor to the next. These are x86's, and serve the
 * machines without Linux too. A system for another processor replaces this header, float-modes.h, stat.h,
 * syscalls.h and ucontext.h.
 */
#ifndef _BITS_PROCESSOR_H
#define _BITS_PROCESSOR_H

#if defined __x86_64__
#define __JUMP_BUFFER_WORDS 25
#elif defined __i386__
#define __JUMP_BUFFER_WORDS 39
#else
#define __JUMP_BUFFER_WORDS (__CHAR_BIT__ == 8 ? 13 : 5)
#endif

#define __O_DIRECT 040000
#define __O_DIRECTORY 0200000
#define __O_NOFOLLOW 0400000

#define __ILOGB_OF_ZERO (-__INT_MAX__ - 1)
#define __ILOGB_OF_NAN (-__INT_MAX__ - 1)

#define __LARGEST_PAGE 4096
#define __LEAST_SIGNAL_STACK 2048
#define __LINK_COUNT_TYPE __SIZE_TYPE__
#define __BLOCK_SIZE_TYPE long

/* 1 if mutexes and the attributes of threads take a word more than on x86. */
#define __WIDE_THREAD_TYPES 0

#endif
