/* SSSE3: shuffles of bytes, and more arithmetic on integers. */
#ifndef _TMMINTRIN_H_INCLUDED
#define _TMMINTRIN_H_INCLUDED

#include <pmmintrin.h>

#define __EXTENSION "ssse3"
__REQUIREMENT(ssse3)

__BINARY(_mm_shuffle_epi8, __m128i, "pshufb")
__BINARY(_mm_hadd_epi16, __m128i, "phaddw")
__BINARY(_mm_hadd_epi32, __m128i, "phaddd")
__BINARY(_mm_hadds_epi16, __m128i, "phaddsw")
__BINARY(_mm_hsub_epi16, __m128i, "phsubw")
__BINARY(_mm_hsub_epi32, __m128i, "phsubd")
__BINARY(_mm_hsubs_epi16, __m128i, "phsubsw")
__BINARY(_mm_maddubs_epi16, __m128i, "pmaddubsw")
__BINARY(_mm_mulhrs_epi16, __m128i, "pmulhrsw")
__BINARY(_mm_sign_epi8, __m128i, "psignb")
__BINARY(_mm_sign_epi16, __m128i, "psignw")
__BINARY(_mm_sign_epi32, __m128i, "psignd")
__UNARY(_mm_abs_epi8, __m128i, __m128i, "pabsb")
__UNARY(_mm_abs_epi16, __m128i, __m128i, "pabsw")
__UNARY(_mm_abs_epi32, __m128i, __m128i, "pabsd")
#define _mm_alignr_epi8(a, b, bytes) __BINARY_WITH(ssse3, __m128i, "palignr", a, b, bytes)

#undef __EXTENSION

#endif
