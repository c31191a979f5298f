#ifndef _STRING_H
#define _STRING_H

#include <features.h>

typedef __SIZE_TYPE__ size_t;

#undef NULL
#define NULL ((void *)0)

void *memcpy(void *, const void *, size_t);
void *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
void *memchr(const void *, int, size_t);

size_t strlen(const char *);
char *strcpy(char *, const char *);
char *strncpy(char *, const char *, size_t);
char *strcat(char *, const char *);
char *strncat(char *, const char *, size_t);
int strcmp(const char *, const char *);
int strncmp(const char *, const char *, size_t);
int strcoll(const char *, const char *);
size_t strxfrm(char *, const char *, size_t);
char *strchr(const char *, int);
char *strrchr(const char *, int);
char *strstr(const char *, const char *);
size_t strspn(const char *, const char *);
size_t strcspn(const char *, const char *);
char *strpbrk(const char *, const char *);
char *strtok(char *, const char *);
char *strerror(int);

#if defined __POSIX_VISIBLE || __STDC_VERSION__ > 201710L
void *memccpy(void *, const void *, int, size_t);
char *strdup(const char *);
char *strndup(const char *, size_t);
#endif

#ifdef __POSIX_VISIBLE
#include <strings.h>

size_t strnlen(const char *, size_t);
char *stpcpy(char *, const char *);
char *stpncpy(char *, const char *, size_t);
char *strtok_r(char *, const char *, char **);
char *strsep(char **, const char *);
int strerror_r(int, char *, size_t) __GLIBC_SYMBOL(__xpg_strerror_r);
char *strsignal(int);
int strcoll_l(const char *, const char *, locale_t);
size_t strxfrm_l(char *, const char *, size_t, locale_t);
char *strerror_l(int, locale_t);
#endif

#ifdef __GNU_VISIBLE
void *memmem(const void *, size_t, const void *, size_t);
void *mempcpy(void *, const void *, size_t);
void *memrchr(const void *, int, size_t);
char *strchrnul(const char *, int);
char *strcasestr(const char *, const char *);
void *rawmemchr(const void *, int);
int strverscmp(const char *, const char *);

/* <libgen.h> renames this to POSIX's function, which may change the path. */
#ifndef basename
char *basename(const char *);
#endif

#define strdupa(text) \
    (__extension__({ const char *__text = (text); strcpy(__builtin_alloca(strlen(__text) + 1), __text); }))
#define strndupa(text, limit) \
    (__extension__({ \
        const char *__text = (text); \
        size_t __length = strnlen(__text, limit); \
        char *__copy = __builtin_alloca(__length + 1); \
        __copy[__length] = 0; \
        (char *)memcpy(__copy, __text, __length); \
    }))
#endif

#ifdef __BSD_VISIBLE
void explicit_bzero(void *, size_t);
size_t strlcpy(char *, const char *, size_t);
size_t strlcat(char *, const char *, size_t);
#endif

#ifdef __CHECKED
__CHECKED void *memcpy(void *__to, const void *__from, size_t __size) { return __builtin___memcpy_chk(__to, __from, __size, __ROOM(__to)); }
__CHECKED void *memmove(void *__to, const void *__from, size_t __size) { return __builtin___memmove_chk(__to, __from, __size, __ROOM(__to)); }
__CHECKED void *memset(void *__to, int __byte, size_t __size) { return __builtin___memset_chk(__to, __byte, __size, __ROOM(__to)); }
__CHECKED char *strcpy(char *__to, const char *__from) { return __builtin___strcpy_chk(__to, __from, __TEXT_ROOM(__to)); }
__CHECKED char *strcat(char *__to, const char *__from) { return __builtin___strcat_chk(__to, __from, __TEXT_ROOM(__to)); }
__CHECKED char *strncpy(char *__to, const char *__from, size_t __size) { return __builtin___strncpy_chk(__to, __from, __size, __TEXT_ROOM(__to)); }
__CHECKED char *strncat(char *__to, const char *__from, size_t __size) { return __builtin___strncat_chk(__to, __from, __size, __TEXT_ROOM(__to)); }
#ifdef __POSIX_VISIBLE
__CHECKED char *stpcpy(char *__to, const char *__from) { return __builtin___stpcpy_chk(__to, __from, __TEXT_ROOM(__to)); }
__CHECKED char *stpncpy(char *__to, const char *__from, size_t __size) { return __builtin___stpncpy_chk(__to, __from, __size, __TEXT_ROOM(__to)); }
#endif
#ifdef __GNU_VISIBLE
__CHECKED void *mempcpy(void *__to, const void *__from, size_t __size) { return __builtin___mempcpy_chk(__to, __from, __size, __ROOM(__to)); }
#endif
#endif

#endif
