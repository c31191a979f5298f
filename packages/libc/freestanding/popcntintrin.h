/* POPCNT: the number of bits that are set. */
#ifndef _POPCNTINTRIN_H_INCLUDED
#define _POPCNTINTRIN_H_INCLUDED

#include <intrinsics/definitions.h>

#define __EXTENSION "popcnt"

__INTRINSIC int _mm_popcnt_u32(unsigned __a) { return __builtin_popcount(__a); }
#ifdef __x86_64__
__INTRINSIC long long _mm_popcnt_u64(unsigned long long __a) { return __builtin_popcountll(__a); }
#endif

#undef __EXTENSION

#endif
