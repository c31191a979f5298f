#ifndef _SYS_STATVFS_H
#define _SYS_STATVFS_H

#include <sys/types.h>

#define ST_RDONLY 1
#define ST_NOSUID 2
#define ST_NODEV 4
#define ST_NOEXEC 8
#define ST_SYNCHRONOUS 16
#define ST_NOATIME 1024

struct statvfs {
    unsigned long f_bsize, f_frsize;
    fsblkcnt_t f_blocks, f_bfree, f_bavail;
    fsfilcnt_t f_files, f_ffree, f_favail;
    unsigned long f_fsid;
#if __SIZEOF_LONG__ == 4
    int __padding;
#endif
    unsigned long f_flag, f_namemax;
    int __reserved[6];
};

int statvfs(const char *, struct statvfs *) __LARGE_FILE_SYMBOL(statvfs);
int fstatvfs(int, struct statvfs *) __LARGE_FILE_SYMBOL(fstatvfs);

#endif
