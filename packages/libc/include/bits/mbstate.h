#ifndef __MBSTATE_DEFINED
#define __MBSTATE_DEFINED

/* A character that is partly converted: its bits so far, how many bytes it has and how many are still to come. */
typedef struct { __UINT32_TYPE__ __bits; unsigned char __length, __missing; } mbstate_t;

#endif
