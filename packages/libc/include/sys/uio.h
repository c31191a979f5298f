#ifndef _SYS_UIO_H
#define _SYS_UIO_H

#include <sys/types.h>

#define UIO_MAXIOV 1024

struct iovec { void *iov_base; size_t iov_len; };

ssize_t readv(int, const struct iovec *, int);
ssize_t writev(int, const struct iovec *, int);

#if defined __linux__ && defined __BSD_VISIBLE
ssize_t preadv(int, const struct iovec *, int, off_t) __LARGE_FILE_SYMBOL(preadv);
ssize_t pwritev(int, const struct iovec *, int, off_t) __LARGE_FILE_SYMBOL(pwritev);
#endif

#endif
