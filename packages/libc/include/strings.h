#ifndef _STRINGS_H
#define _STRINGS_H

#include <bits/locale.h>
#include <features.h>

typedef __SIZE_TYPE__ size_t;

int strcasecmp(const char *, const char *);
int strncasecmp(const char *, const char *, size_t);
int strcasecmp_l(const char *, const char *, locale_t);
int strncasecmp_l(const char *, const char *, size_t, locale_t);
int bcmp(const void *, const void *, size_t);
void bcopy(const void *, void *, size_t);
void bzero(void *, size_t);
int ffs(int);
int ffsl(long);
int ffsll(long long);

#ifdef __BSD_VISIBLE
char *index(const char *, int);
char *rindex(const char *, int);
#endif

#endif
