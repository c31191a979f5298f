#ifndef _SYS_TYPES_H
#define _SYS_TYPES_H

#include <bits/processor.h>
#include <features.h>
#if defined __POSIX_VISIBLE && __CHAR_BIT__ == 8
#include <bits/thread-types.h>
#endif

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ssize_t;
typedef __INT64_TYPE__ off_t, off64_t, blkcnt_t;
typedef __UINT64_TYPE__ dev_t, ino_t, fsblkcnt_t, fsfilcnt_t;
typedef unsigned mode_t, uid_t, gid_t, id_t, useconds_t;
typedef __LINK_COUNT_TYPE nlink_t;
typedef __BLOCK_SIZE_TYPE blksize_t;
typedef int pid_t, clockid_t, key_t;
typedef long time_t, clock_t, suseconds_t;
typedef void *timer_t;

/* BSD's names, which programs written on glibc expect from here. */
#ifdef __INT8_TYPE__
typedef __INT8_TYPE__ int8_t;
typedef __UINT8_TYPE__ u_int8_t;
#endif
typedef __INT16_TYPE__ int16_t;
typedef __INT32_TYPE__ int32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT16_TYPE__ u_int16_t;
typedef __UINT32_TYPE__ u_int32_t;
typedef __UINT64_TYPE__ u_int64_t;

#if !defined __STRICT_ANSI__ || defined __BSD_VISIBLE
typedef unsigned char u_char;
typedef unsigned short u_short, ushort;
typedef unsigned u_int, uint;
typedef unsigned long u_long, ulong;
typedef char *caddr_t;
typedef __INT64_TYPE__ quad_t, loff_t;
typedef __UINT64_TYPE__ u_quad_t;
typedef int daddr_t;
typedef long register_t;
#endif

#if defined __BSD_VISIBLE && __CHAR_BIT__ == 8
#include <endian.h>
#include <sys/select.h>
#endif

#endif
