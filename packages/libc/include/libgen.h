#ifndef _LIBGEN_H
#define _LIBGEN_H

/* The plain name belongs to GNU's function, in <string.h>. */
#define basename __xpg_basename

char *basename(char *);
char *dirname(char *);

#endif
