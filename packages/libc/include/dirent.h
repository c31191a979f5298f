#ifndef _DIRENT_H
#define _DIRENT_H

#include <sys/types.h>

#define DT_UNKNOWN 0
#define DT_FIFO 1
#define DT_CHR 2
#define DT_DIR 4
#define DT_BLK 6
#define DT_REG 8
#define DT_LNK 10
#define DT_SOCK 12
#define DT_WHT 14
#define IFTODT(mode) ((mode) >> 12 & 15)
#define DTTOIF(type) ((type) << 12)
#define MAXNAMLEN 255

typedef struct __dirstream DIR;

struct dirent {
    ino_t d_ino;
    off_t d_off;
    unsigned short d_reclen;
    unsigned char d_type;
    char d_name[256];
};

#define d_fileno d_ino
#define _DIRENT_HAVE_D_TYPE
#define _DIRENT_HAVE_D_OFF
#define _DIRENT_HAVE_D_RECLEN

DIR *opendir(const char *);
DIR *fdopendir(int);
int closedir(DIR *);
int dirfd(DIR *);
struct dirent *readdir(DIR *) __LARGE_FILE_SYMBOL(readdir);
int readdir_r(DIR *, struct dirent *, struct dirent **) __LARGE_FILE_NAMED(readdir64_r);
void rewinddir(DIR *);
long telldir(DIR *);
void seekdir(DIR *, long);
int scandir(const char *, struct dirent ***, int (*)(const struct dirent *),
            int (*)(const struct dirent **, const struct dirent **)) __LARGE_FILE_SYMBOL(scandir);
int alphasort(const struct dirent **, const struct dirent **) __LARGE_FILE_SYMBOL(alphasort);

#ifdef __GNU_VISIBLE
int versionsort(const struct dirent **, const struct dirent **) __LARGE_FILE_SYMBOL(versionsort);
#endif

#endif
