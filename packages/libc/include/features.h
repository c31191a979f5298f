/* Which names beyond ISO C the headers declare. As with glibc, POSIX's are there unless a strict -std hides them. */
#ifndef _FEATURES_H
#define _FEATURES_H

#if !defined __STRICT_ANSI__ || defined _POSIX_SOURCE || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE || \
    defined _DEFAULT_SOURCE || defined _BSD_SOURCE || defined _GNU_SOURCE
#define __POSIX_VISIBLE 1
#endif

/* Prototypes leave their parameters unnamed, since a program may have defined any plain name as a macro. */
#define __NORETURN __attribute__((__noreturn__))
#define __FORMAT(style, format, first) __attribute__((__format__(style, format, first)))

#endif
