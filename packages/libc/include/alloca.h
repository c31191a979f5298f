#ifndef _ALLOCA_H
#define _ALLOCA_H

typedef __SIZE_TYPE__ size_t;

#define alloca(size) __builtin_alloca(size)

#endif
