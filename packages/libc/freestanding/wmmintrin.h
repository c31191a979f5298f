/* The rounds of AES, and multiplication without carries. */
#ifndef _WMMINTRIN_H_INCLUDED
#define _WMMINTRIN_H_INCLUDED

#include <emmintrin.h>

#define __EXTENSION "aes"
__REQUIREMENT(aes)

__BINARY(_mm_aesenc_si128, __m128i, "aesenc")
__BINARY(_mm_aesenclast_si128, __m128i, "aesenclast")
__BINARY(_mm_aesdec_si128, __m128i, "aesdec")
__BINARY(_mm_aesdeclast_si128, __m128i, "aesdeclast")
__UNARY(_mm_aesimc_si128, __m128i, __m128i, "aesimc")
#define _mm_aeskeygenassist_si128(a, constant) __UNARY_WITH(aes, __m128i, __m128i, "aeskeygenassist", a, constant)

#undef __EXTENSION
#define __EXTENSION "pclmul"
__REQUIREMENT(pclmul)

#define _mm_clmulepi64_si128(a, b, halves) __BINARY_WITH(pclmul, __m128i, "pclmulqdq", a, b, halves)

#undef __EXTENSION

#endif
