/* SSE3: sums and differences of neighbouring lanes. */
#ifndef _PMMINTRIN_H_INCLUDED
#define _PMMINTRIN_H_INCLUDED

#include <emmintrin.h>

#define __EXTENSION "sse3"

__BINARY(_mm_addsub_ps, __m128, "addsubps")
__BINARY(_mm_hadd_ps, __m128, "haddps")
__BINARY(_mm_hsub_ps, __m128, "hsubps")
__BINARY(_mm_addsub_pd, __m128d, "addsubpd")
__BINARY(_mm_hadd_pd, __m128d, "haddpd")
__BINARY(_mm_hsub_pd, __m128d, "hsubpd")
__UNARY(_mm_movehdup_ps, __m128, __m128, "movshdup")
__UNARY(_mm_moveldup_ps, __m128, __m128, "movsldup")
__UNARY(_mm_movedup_pd, __m128d, __m128d, "movddup")
__INTRINSIC __m128d _mm_loaddup_pd(const double *__p) { return _mm_load1_pd(__p); }
__INTRINSIC __m128i _mm_lddqu_si128(const __m128i_u *__p) { return *__p; }

#define _MM_DENORMALS_ZERO_OFF 0x00
#define _MM_DENORMALS_ZERO_ON 0x40
#define _MM_DENORMALS_ZERO_MASK 0x40
#define _MM_GET_DENORMALS_ZERO_MODE() (_mm_getcsr() & _MM_DENORMALS_ZERO_MASK)
#define _MM_SET_DENORMALS_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_DENORMALS_ZERO_MASK) | (bits))

#undef __EXTENSION

#endif
