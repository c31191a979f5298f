/* The other names that glibc's headers give to functions. Each jumps to ours, with the arguments left as they are. */
#include "../call.h"

#define SAME_AS(name, ours) __attribute__((naked)) void name(void) { __asm__(JUMP_TO(ours)); }
#define LARGE_FILE_NAME(name) SAME_AS(name##64, name)

/* With _FILE_OFFSET_BITS=64. These take no offset, so they have one meaning at every width. */
LARGE_FILE_NAME(open)
LARGE_FILE_NAME(openat)
LARGE_FILE_NAME(creat)
LARGE_FILE_NAME(fcntl)
LARGE_FILE_NAME(fopen)
LARGE_FILE_NAME(freopen)
LARGE_FILE_NAME(tmpfile)
LARGE_FILE_NAME(mkstemp)
LARGE_FILE_NAME(mkstemps)
LARGE_FILE_NAME(mkostemp)
LARGE_FILE_NAME(mkostemps)
LARGE_FILE_NAME(glob)
LARGE_FILE_NAME(globfree)

/* Where `long` has 32 bits, our own functions have these names, and narrow-offsets.c has the plain ones. */
#if __SIZEOF_LONG__ == 8
LARGE_FILE_NAME(lseek)
LARGE_FILE_NAME(pread)
LARGE_FILE_NAME(pwrite)
LARGE_FILE_NAME(truncate)
LARGE_FILE_NAME(ftruncate)
LARGE_FILE_NAME(lockf)
LARGE_FILE_NAME(mmap)
LARGE_FILE_NAME(posix_fadvise)
LARGE_FILE_NAME(posix_fallocate)
LARGE_FILE_NAME(stat)
LARGE_FILE_NAME(lstat)
LARGE_FILE_NAME(fstat)
LARGE_FILE_NAME(fstatat)
LARGE_FILE_NAME(statvfs)
LARGE_FILE_NAME(fstatvfs)
LARGE_FILE_NAME(readdir)
LARGE_FILE_NAME(scandir)
LARGE_FILE_NAME(alphasort)
LARGE_FILE_NAME(versionsort)
LARGE_FILE_NAME(ftw)
LARGE_FILE_NAME(nftw)
LARGE_FILE_NAME(fseeko)
LARGE_FILE_NAME(ftello)
LARGE_FILE_NAME(fgetpos)
LARGE_FILE_NAME(fsetpos)
LARGE_FILE_NAME(getrlimit)
LARGE_FILE_NAME(setrlimit)
#endif

SAME_AS(__getdelim, getdelim)
SAME_AS(__mbrlen, mbrlen)
SAME_AS(__sysconf, sysconf)
