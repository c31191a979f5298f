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
#endif

#ifdef _GNU_SOURCE
void *memmem(const void *, size_t, const void *, size_t);
void *mempcpy(void *, const void *, size_t);
void *memrchr(const void *, int, size_t);
char *strchrnul(const char *, int);
char *strcasestr(const char *, const char *);
void *rawmemchr(const void *, int);
int strverscmp(const char *, const char *);

#define strdupa(text) \
    (__extension__({ const char *__text = (text); strcpy(__builtin_alloca(strlen(__text) + 1), __text); }))
#endif

#ifdef __BSD_VISIBLE
void explicit_bzero(void *, size_t);
size_t strlcpy(char *, const char *, size_t);
size_t strlcat(char *, const char *, size_t);
#endif

#endif
