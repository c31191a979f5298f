/* The sizes and numbers in which glibc and Linux differ from one processor to the next, for AArch64. */
#ifndef _BITS_PROCESSOR_H
#define _BITS_PROCESSOR_H

#define __JUMP_BUFFER_WORDS 39

#define __O_DIRECTORY 040000
#define __O_NOFOLLOW 0100000
#define __O_DIRECT 0200000

#define __ILOGB_OF_ZERO (-__INT_MAX__)
#define __ILOGB_OF_NAN __INT_MAX__

/* A kernel has pages of 4, 16 or 64 KiB. */
#define __LARGEST_PAGE 65536
#define __LEAST_SIGNAL_STACK 5120
#define __LINK_COUNT_TYPE unsigned
#define __BLOCK_SIZE_TYPE int
#define __WIDE_THREAD_TYPES 1

#endif
