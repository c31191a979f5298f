/*
 * The names that glibc has for files with 64-bit offsets. Here they mean the same as the plain ones. A configure script
 * finds that the functions link, and then expects them to be declared.
 */
#ifndef _BITS_LARGE_FILES_H
#define _BITS_LARGE_FILES_H

#define alphasort64 alphasort
#define creat64 creat
#define fallocate64 fallocate
#define fcntl64 fcntl
#define fgetpos64 fgetpos
#define fopen64 fopen
#define freopen64 freopen
#define fseeko64 fseeko
#define fsetpos64 fsetpos
#define fstat64 fstat
#define fstatat64 fstatat
#define fstatfs64 fstatfs
#define fstatvfs64 fstatvfs
#define ftello64 ftello
#define ftruncate64 ftruncate
#define ftw64 ftw
#define getrlimit64 getrlimit
#define glob64 glob
#define globfree64 globfree
#define lockf64 lockf
#define lseek64 lseek
#define lstat64 lstat
#define mkostemp64 mkostemp
#define mkostemps64 mkostemps
#define mkstemp64 mkstemp
#define mkstemps64 mkstemps
#define mmap64 mmap
#define nftw64 nftw
#define open64 open
#define openat64 openat
#define posix_fadvise64 posix_fadvise
#define posix_fallocate64 posix_fallocate
#define pread64 pread
#define preadv64 preadv
#define pwrite64 pwrite
#define pwritev64 pwritev
#define readdir64 readdir
#define readdir64_r readdir_r
#define scandir64 scandir
#define sendfile64 sendfile
#define setrlimit64 setrlimit
#define stat64 stat
#define statfs64 statfs
#define statvfs64 statvfs
#define tmpfile64 tmpfile
#define truncate64 truncate
#define versionsort64 versionsort

#define dirent64 dirent
#define flock64 flock
#define rlimit64 rlimit
#define blkcnt64_t blkcnt_t
#define fpos64_t fpos_t
#define fsblkcnt64_t fsblkcnt_t
#define fsfilcnt64_t fsfilcnt_t
#define glob64_t glob_t
#define ino64_t ino_t
#define rlim64_t rlim_t

#endif
