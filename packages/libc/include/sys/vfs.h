#ifndef _SYS_VFS_H
#define _SYS_VFS_H

#include <sys/types.h>

typedef struct { int __val[2]; } fsid_t;

struct statfs {
    long f_type, f_bsize;
    fsblkcnt_t f_blocks, f_bfree, f_bavail;
    fsfilcnt_t f_files, f_ffree;
    fsid_t f_fsid;
    long f_namelen, f_frsize, f_flags, f_spare[4];
};

int statfs(const char *, struct statfs *) __LARGE_FILE_SYMBOL(statfs);
int fstatfs(int, struct statfs *) __LARGE_FILE_SYMBOL(fstatfs);

#endif
