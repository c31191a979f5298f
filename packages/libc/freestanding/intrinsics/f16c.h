/* F16C: conversions between floats of 16 and of 32 bits. */
#ifndef __INTRINSICS_F16C_H
#define __INTRINSICS_F16C_H

#include <intrinsics/avx.h>

#define __EXTENSION "f16c"
__REQUIREMENT(f16c)

__UNARY(_mm_cvtph_ps, __m128, __m128i, "cvtph2ps")
__UNARY(_mm256_cvtph_ps, __m256, __m128i, "cvtph2ps")
__INTRINSIC float _cvtsh_ss(unsigned short __a) { return _mm_cvtph_ps(_mm_cvtsi32_si128(__a))[0]; }
#define _mm_cvtps_ph(a, mode) __UNARY_WITH(f16c, __m128i, __m128, "cvtps2ph", a, mode)
#define _mm256_cvtps_ph(a, mode) __UNARY_WITH(f16c, __m128i, __m256, "cvtps2ph", a, mode)
#define _cvtss_sh(a, mode) ((unsigned short)_mm_cvtsi128_si32(_mm_cvtps_ph(_mm_set_ss(a), mode)))

#undef __EXTENSION

#endif
