/* The library's limits. The compiler's <limits.h> has those of the types, and each file brings in the other. */
#ifndef _LIBC_LIMITS_H_
#define _LIBC_LIMITS_H_

#include <features.h>

#ifdef __POSIX_VISIBLE
#define PATH_MAX 4096
#define NAME_MAX 255
#define LINE_MAX 2048
#define PIPE_BUF 4096
#define IOV_MAX 1024
#define HOST_NAME_MAX 64
#define SSIZE_MAX __PTRDIFF_MAX__
#endif

#ifndef _GCC_LIMITS_H_
#include_next <limits.h>
#endif

#endif
