#ifndef _STDIO_H
#define _STDIO_H

#include <features.h>

typedef __SIZE_TYPE__ size_t;
typedef struct _IO_FILE FILE;
typedef struct { long long __offset, __reserved; } fpos_t;

#undef NULL
#define NULL ((void *)0)
#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 20
#define TMP_MAX 10000
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

extern FILE *stdin, *stdout, *stderr;
#define stdin stdin
#define stdout stdout
#define stderr stderr

int remove(const char *);
int rename(const char *, const char *);
FILE *tmpfile(void);
char *tmpnam(char *);

FILE *fopen(const char *, const char *);
FILE *freopen(const char *, const char *, FILE *);
int fclose(FILE *);
int fflush(FILE *);
void setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);

__FORMAT(__printf__, 1, 2) int printf(const char *, ...);
__FORMAT(__printf__, 2, 3) int fprintf(FILE *, const char *, ...);
__FORMAT(__printf__, 2, 3) int sprintf(char *, const char *, ...);
__FORMAT(__printf__, 3, 4) int snprintf(char *, size_t, const char *, ...);
int vprintf(const char *, __builtin_va_list);
int vfprintf(FILE *, const char *, __builtin_va_list);
int vsprintf(char *, const char *, __builtin_va_list);
int vsnprintf(char *, size_t, const char *, __builtin_va_list);

__FORMAT(__scanf__, 1, 2) int scanf(const char *, ...);
__FORMAT(__scanf__, 2, 3) int fscanf(FILE *, const char *, ...);
__FORMAT(__scanf__, 2, 3) int sscanf(const char *, const char *, ...);
int vscanf(const char *, __builtin_va_list);
int vfscanf(FILE *, const char *, __builtin_va_list);
int vsscanf(const char *, const char *, __builtin_va_list);

int fgetc(FILE *);
int getc(FILE *);
int getchar(void);
int ungetc(int, FILE *);
char *fgets(char *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *);

int fputc(int, FILE *);
int putc(int, FILE *);
int putchar(int);
int fputs(const char *, FILE *);
int puts(const char *);
size_t fwrite(const void *, size_t, size_t, FILE *);

int fseek(FILE *, long, int);
long ftell(FILE *);
void rewind(FILE *);
int fgetpos(FILE *, fpos_t *) __LARGE_FILE_SYMBOL(fgetpos);
int fsetpos(FILE *, const fpos_t *) __LARGE_FILE_SYMBOL(fsetpos);

void clearerr(FILE *);
int feof(FILE *);
int ferror(FILE *);
void perror(const char *);

#ifdef __POSIX_VISIBLE
typedef __PTRDIFF_TYPE__ ssize_t;
typedef __INT64_TYPE__ off_t;
typedef __builtin_va_list va_list;

#define P_tmpdir "/tmp"
#define L_ctermid 9

FILE *fdopen(int, const char *);
FILE *fmemopen(void *, size_t, const char *);
FILE *open_memstream(char **, size_t *);
FILE *popen(const char *, const char *);
int pclose(FILE *);
int fileno(FILE *);
void setlinebuf(FILE *);
int fseeko(FILE *, off_t, int) __LARGE_FILE_SYMBOL(fseeko);
off_t ftello(FILE *) __LARGE_FILE_SYMBOL(ftello);
ssize_t getdelim(char **, size_t *, int, FILE *);
ssize_t getline(char **, size_t *, FILE *);
__FORMAT(__printf__, 2, 3) int dprintf(int, const char *, ...);
int vdprintf(int, const char *, __builtin_va_list);
int renameat(int, const char *, int, const char *);
char *ctermid(char *);
char *tempnam(const char *, const char *);

void flockfile(FILE *);
void funlockfile(FILE *);
int ftrylockfile(FILE *);
int getc_unlocked(FILE *);
int getchar_unlocked(void);
int putc_unlocked(int, FILE *);
int putchar_unlocked(int);
#endif

#ifdef __GNU_VISIBLE
__FORMAT(__printf__, 2, 3) int asprintf(char **, const char *, ...);
int vasprintf(char **, const char *, __builtin_va_list);
char *fgets_unlocked(char *, int, FILE *);
int fputs_unlocked(const char *, FILE *);

typedef __INT64_TYPE__ off64_t;
typedef ssize_t cookie_read_function_t(void *, char *, size_t);
typedef ssize_t cookie_write_function_t(void *, const char *, size_t);
typedef int cookie_seek_function_t(void *, off64_t *, int);
typedef int cookie_close_function_t(void *);

typedef struct {
    cookie_read_function_t *read;
    cookie_write_function_t *write;
    cookie_seek_function_t *seek;
    cookie_close_function_t *close;
} cookie_io_functions_t;

FILE *fopencookie(void *, const char *, cookie_io_functions_t);
#endif

#ifdef __BSD_VISIBLE
void setbuffer(FILE *, char *, size_t);
int getw(FILE *);
int putw(int, FILE *);
void clearerr_unlocked(FILE *);
int feof_unlocked(FILE *);
int ferror_unlocked(FILE *);
int fflush_unlocked(FILE *);
int fgetc_unlocked(FILE *);
int fileno_unlocked(FILE *);
int fputc_unlocked(int, FILE *);
size_t fread_unlocked(void *, size_t, size_t, FILE *);
size_t fwrite_unlocked(const void *, size_t, size_t, FILE *);
#endif

#ifdef __CHECKED
char *__fgets_chk(char *, size_t, int, FILE *);
size_t __fread_chk(void *, size_t, size_t, size_t, FILE *);

__CHECKED char *fgets(char *__to, int __size, FILE *__stream) { return __fgets_chk(__to, __TEXT_ROOM(__to), __size, __stream); }

__CHECKED size_t fread(void *__to, size_t __size, size_t __count, FILE *__stream) {
    return __fread_chk(__to, __ROOM(__to), __size, __count, __stream);
}

__CHECKED int sprintf(char *__to, const char *__format, ...) {
    return __builtin___sprintf_chk(__to, 0, __TEXT_ROOM(__to), __format, __builtin_va_arg_pack());
}

__CHECKED int snprintf(char *__to, size_t __size, const char *__format, ...) {
    return __builtin___snprintf_chk(__to, __size, 0, __TEXT_ROOM(__to), __format, __builtin_va_arg_pack());
}

__CHECKED int vsprintf(char *__to, const char *__format, __builtin_va_list __rest) {
    return __builtin___vsprintf_chk(__to, 0, __TEXT_ROOM(__to), __format, __rest);
}

__CHECKED int vsnprintf(char *__to, size_t __size, const char *__format, __builtin_va_list __rest) {
    return __builtin___vsnprintf_chk(__to, __size, 0, __TEXT_ROOM(__to), __format, __rest);
}
#endif

#endif
