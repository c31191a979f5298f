#ifndef _LIBGEN_H
#define _LIBGEN_H

#include <features.h>

char *basename(char *) __GLIBC_SYMBOL(__xpg_basename);
char *dirname(char *);

#endif
