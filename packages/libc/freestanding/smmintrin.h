/* SSE4.1: blends, rounding, widening, and access to single lanes. As with gcc, this header brings SSE4.2 too. */
#ifndef _SMMINTRIN_H_INCLUDED
#define _SMMINTRIN_H_INCLUDED

#include <tmmintrin.h>

#define __EXTENSION "sse4.1"
__REQUIREMENT(sse4_1)

/* Rounding */
#define _MM_FROUND_TO_NEAREST_INT 0
#define _MM_FROUND_TO_NEG_INF 1
#define _MM_FROUND_TO_POS_INF 2
#define _MM_FROUND_TO_ZERO 3
#define _MM_FROUND_CUR_DIRECTION 4
#define _MM_FROUND_RAISE_EXC 0
#define _MM_FROUND_NO_EXC 8
#define _MM_FROUND_NINT 0
#define _MM_FROUND_FLOOR 1
#define _MM_FROUND_CEIL 2
#define _MM_FROUND_TRUNC 3
#define _MM_FROUND_RINT 4
#define _MM_FROUND_NEARBYINT 12
#define _mm_round_ps(a, mode) __UNARY_WITH(sse4_1, __m128, __m128, "roundps", a, mode)
#define _mm_floor_ps(a) _mm_round_ps(a, _MM_FROUND_FLOOR)
#define _mm_ceil_ps(a) _mm_round_ps(a, _MM_FROUND_CEIL)
#define _mm_round_pd(a, mode) __UNARY_WITH(sse4_1, __m128d, __m128d, "roundpd", a, mode)
#define _mm_floor_pd(a) _mm_round_pd(a, _MM_FROUND_FLOOR)
#define _mm_ceil_pd(a) _mm_round_pd(a, _MM_FROUND_CEIL)
#define _mm_round_ss(a, b, mode) __BINARY_WITH(sse4_1, __m128, "roundss", a, b, mode)
#define _mm_floor_ss(a, b) _mm_round_ss(a, b, _MM_FROUND_FLOOR)
#define _mm_ceil_ss(a, b) _mm_round_ss(a, b, _MM_FROUND_CEIL)
#define _mm_round_sd(a, b, mode) __BINARY_WITH(sse4_1, __m128d, "roundsd", a, b, mode)
#define _mm_floor_sd(a, b) _mm_round_sd(a, b, _MM_FROUND_FLOOR)
#define _mm_ceil_sd(a, b) _mm_round_sd(a, b, _MM_FROUND_CEIL)

/* Blends. Without AVX the mask is in xmm0, and with it `%d0` gives the fourth operand. */
#define __BLEND(name, type, instruction)                                      \
  __INTRINSIC type name(type __a, type __b, type __mask) {                    \
    __asm__("%v" instruction " %2, %1, %d0" : "+x"(__a) : "x"(__b), "Yz"(__mask)); \
    return __a;                                                               \
  }
__BLEND(_mm_blendv_epi8, __m128i, "pblendvb")
__BLEND(_mm_blendv_ps, __m128, "blendvps")
__BLEND(_mm_blendv_pd, __m128d, "blendvpd")
#define _mm_blend_epi16(a, b, mask) __BINARY_WITH(sse4_1, __m128i, "pblendw", a, b, mask)
#define _mm_blend_ps(a, b, mask) __BINARY_WITH(sse4_1, __m128, "blendps", a, b, mask)
#define _mm_blend_pd(a, b, mask) __BINARY_WITH(sse4_1, __m128d, "blendpd", a, b, mask)

/* Single lanes */
#define _mm_extract_epi8(a, number) __EXTRACT(sse4_1, int, __v16qu, a, number)
#define _mm_insert_epi8(a, lane, number) __INSERT(sse4_1, __m128i, __v16qu, a, lane, number)
#define _mm_extract_epi32(a, number) __EXTRACT(sse4_1, int, __v4si, a, number)
#define _mm_insert_epi32(a, lane, number) __INSERT(sse4_1, __m128i, __v4si, a, lane, number)
#define _mm_extract_epi64(a, number) __EXTRACT(sse4_1, long long, __v2di, a, number)
#define _mm_insert_epi64(a, lane, number) __INSERT(sse4_1, __m128i, __v2di, a, lane, number)
#define _mm_extract_ps(a, number) __EXTRACT(sse4_1, int, __v4si, a, number)
#define _mm_insert_ps(a, b, places) __BINARY_WITH(sse4_1, __m128, "insertps", a, b, places)
#define _MM_MK_INSERTPS_NDX(from, to, zeroed) ((from) << 6 | (to) << 4 | (zeroed))
#define _MM_EXTRACT_FLOAT(target, a, number) ((target) = __EXTRACT(sse4_1, float, __m128, a, number))
#define _MM_PICK_OUT_PS(a, number) _mm_insert_ps(_mm_setzero_ps(), a, _MM_MK_INSERTPS_NDX(number, 0, 14))

/* Arithmetic */
__OPERATOR(_mm_mullo_epi32, __m128i, __v4su, *)
__OPERATOR(_mm_cmpeq_epi64, __m128i, __v2di, ==)
__BINARY(_mm_min_epi8, __m128i, "pminsb")
__BINARY(_mm_max_epi8, __m128i, "pmaxsb")
__BINARY(_mm_min_epu16, __m128i, "pminuw")
__BINARY(_mm_max_epu16, __m128i, "pmaxuw")
__BINARY(_mm_min_epi32, __m128i, "pminsd")
__BINARY(_mm_max_epi32, __m128i, "pmaxsd")
__BINARY(_mm_min_epu32, __m128i, "pminud")
__BINARY(_mm_max_epu32, __m128i, "pmaxud")
__BINARY(_mm_mul_epi32, __m128i, "pmuldq")
__BINARY(_mm_packus_epi32, __m128i, "packusdw")
__UNARY(_mm_minpos_epu16, __m128i, __m128i, "phminposuw")
__UNARY(_mm_cvtepi8_epi16, __m128i, __m128i, "pmovsxbw")
__UNARY(_mm_cvtepi8_epi32, __m128i, __m128i, "pmovsxbd")
__UNARY(_mm_cvtepi8_epi64, __m128i, __m128i, "pmovsxbq")
__UNARY(_mm_cvtepi16_epi32, __m128i, __m128i, "pmovsxwd")
__UNARY(_mm_cvtepi16_epi64, __m128i, __m128i, "pmovsxwq")
__UNARY(_mm_cvtepi32_epi64, __m128i, __m128i, "pmovsxdq")
__UNARY(_mm_cvtepu8_epi16, __m128i, __m128i, "pmovzxbw")
__UNARY(_mm_cvtepu8_epi32, __m128i, __m128i, "pmovzxbd")
__UNARY(_mm_cvtepu8_epi64, __m128i, __m128i, "pmovzxbq")
__UNARY(_mm_cvtepu16_epi32, __m128i, __m128i, "pmovzxwd")
__UNARY(_mm_cvtepu16_epi64, __m128i, __m128i, "pmovzxwq")
__UNARY(_mm_cvtepu32_epi64, __m128i, __m128i, "pmovzxdq")
#define _mm_mpsadbw_epu8(a, b, offsets) __BINARY_WITH(sse4_1, __m128i, "mpsadbw", a, b, offsets)
#define _mm_dp_ps(a, b, mask) __BINARY_WITH(sse4_1, __m128, "dpps", a, b, mask)
#define _mm_dp_pd(a, b, mask) __BINARY_WITH(sse4_1, __m128d, "dppd", a, b, mask)
__INTRINSIC __m128i _mm_stream_load_si128(const __m128i *__p) {
  __m128i __r;
  __asm__("%vmovntdqa %1, %0" : "=x"(__r) : "m"(*__p));
  return __r;
}

/* Tests of bits */
__TEST(_mm_testz_si128, __m128i, "ptest", "z")
__TEST(_mm_testc_si128, __m128i, "ptest", "c")
__TEST(_mm_testnzc_si128, __m128i, "ptest", "a")
__INTRINSIC int _mm_test_all_ones(__m128i __a) { return _mm_testc_si128(__a, _mm_set1_epi32(-1)); }
#define _mm_test_all_zeros _mm_testz_si128
#define _mm_test_mix_ones_zeros _mm_testnzc_si128

#undef __EXTENSION

#include <nmmintrin.h>

#endif
