/* SSE: vectors of four floats. The intrinsics that need the MMX registers are left out. */
#ifndef _XMMINTRIN_H_INCLUDED
#define _XMMINTRIN_H_INCLUDED

#include <intrinsics/definitions.h>
#if __STDC_HOSTED__ && __has_include(<stdlib.h>)
#include <mm_malloc.h>
#endif

#define __EXTENSION "sse"
__REQUIREMENT(sse)

__VECTOR(__m64, int, 8)
__VECTOR(__m128, float, 16)
typedef float __v4sf __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));
typedef unsigned __v4su __attribute__((__vector_size__(16)));
typedef double __v2df __attribute__((__vector_size__(16)));
typedef long long __v2di __attribute__((__vector_size__(16)));
typedef unsigned long long __v2du __attribute__((__vector_size__(16)));

/* Making, loading and storing */
__INTRINSIC __m128 _mm_set_ps(float __d, float __c, float __b, float __a) { return (__m128){__a, __b, __c, __d}; }
__INTRINSIC __m128 _mm_setr_ps(float __a, float __b, float __c, float __d) { return (__m128){__a, __b, __c, __d}; }
__INTRINSIC __m128 _mm_set1_ps(float __a) { return (__m128){__a, __a, __a, __a}; }
__INTRINSIC __m128 _mm_set_ss(float __a) { return (__m128){__a}; }
__INTRINSIC __m128 _mm_load_ps(const float *__p) { return *(const __m128 *)__p; }
__INTRINSIC __m128 _mm_loadu_ps(const float *__p) { return *(const __m128_u *)__p; }
__INTRINSIC void _mm_store_ps(float *__p, __m128 __a) { *(__m128 *)__p = __a; }
__INTRINSIC void _mm_storeu_ps(float *__p, __m128 __a) { *(__m128_u *)__p = __a; }
__STREAM(_mm_stream_ps, float, __m128, "movntps")
__INTRINSIC __m128 _mm_setzero_ps(void) { return (__m128){0}; }
__INTRINSIC __m128 _mm_undefined_ps(void) { return (__m128){0}; }
__INTRINSIC __m128 _mm_load_ss(const float *__p) { return _mm_set_ss(*__p); }
__INTRINSIC __m128 _mm_load1_ps(const float *__p) { return _mm_set1_ps(*__p); }
__INTRINSIC __m128 _mm_loadr_ps(const float *__p) { return _mm_set_ps(__p[0], __p[1], __p[2], __p[3]); }
__INTRINSIC void _mm_store_ss(float *__p, __m128 __a) { *__p = __a[0]; }
__INTRINSIC void _mm_store1_ps(float *__p, __m128 __a) { _mm_storeu_ps(__p, _mm_set1_ps(__a[0])); }
__INTRINSIC void _mm_storer_ps(float *__p, __m128 __a) {
  _mm_store_ps(__p, __builtin_shufflevector(__a, __a, 3, 2, 1, 0));
}
__INTRINSIC __m128 _mm_loadl_pi(__m128 __a, const __m64 *__p) {
  __asm__("%vmovlps %1, %d0" : "+x"(__a) : "m"(*__p));
  return __a;
}
__INTRINSIC void _mm_storel_pi(__m64 *__p, __m128 __a) { __asm__("%vmovlps %1, %0" : "=m"(*__p) : "x"(__a)); }
__INTRINSIC __m128 _mm_loadh_pi(__m128 __a, const __m64 *__p) {
  __asm__("%vmovhps %1, %d0" : "+x"(__a) : "m"(*__p));
  return __a;
}
__INTRINSIC void _mm_storeh_pi(__m64 *__p, __m128 __a) { __asm__("%vmovhps %1, %0" : "=m"(*__p) : "x"(__a)); }
#define _mm_set_ps1 _mm_set1_ps
#define _mm_load_ps1 _mm_load1_ps
#define _mm_store_ps1 _mm_store1_ps

/* Moving lanes */
__SHUFFLE(_mm_move_ss, __m128, __m128, 4, 1, 2, 3)
__SHUFFLE(_mm_movehl_ps, __m128, __m128, 6, 7, 2, 3)
__SHUFFLE(_mm_movelh_ps, __m128, __m128, 0, 1, 4, 5)
__SHUFFLE(_mm_unpacklo_ps, __m128, __m128, 0, 4, 1, 5)
__SHUFFLE(_mm_unpackhi_ps, __m128, __m128, 2, 6, 3, 7)
__TO_INTEGER(_mm_movemask_ps, int, __m128, "movmskps")
#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))
#define _mm_shuffle_ps(a, b, order) __BINARY_WITH(sse, __m128, "shufps", a, b, order)
#define _MM_TRANSPOSE4_PS(a, b, c, d)                                         \
  do {                                                                        \
    __m128 __ab0 = _mm_unpacklo_ps(a, b), __ab1 = _mm_unpackhi_ps(a, b);      \
    __m128 __cd0 = _mm_unpacklo_ps(c, d), __cd1 = _mm_unpackhi_ps(c, d);      \
    (a) = _mm_movelh_ps(__ab0, __cd0), (b) = _mm_movehl_ps(__cd0, __ab0);     \
    (c) = _mm_movelh_ps(__ab1, __cd1), (d) = _mm_movehl_ps(__cd1, __ab1);     \
  } while (0)

/* Arithmetic */
__OPERATOR(_mm_add_ps, __m128, __m128, +)
__OPERATOR(_mm_sub_ps, __m128, __m128, -)
__OPERATOR(_mm_mul_ps, __m128, __m128, *)
__OPERATOR(_mm_div_ps, __m128, __m128, /)
__BINARY(_mm_min_ps, __m128, "minps")
__BINARY(_mm_max_ps, __m128, "maxps")
__UNARY(_mm_sqrt_ps, __m128, __m128, "sqrtps")
__UNARY(_mm_rcp_ps, __m128, __m128, "rcpps")
__UNARY(_mm_rsqrt_ps, __m128, __m128, "rsqrtps")
__BINARY(_mm_add_ss, __m128, "addss")
__BINARY(_mm_sub_ss, __m128, "subss")
__BINARY(_mm_mul_ss, __m128, "mulss")
__BINARY(_mm_div_ss, __m128, "divss")
__BINARY(_mm_min_ss, __m128, "minss")
__BINARY(_mm_max_ss, __m128, "maxss")
__INTRINSIC __m128 _mm_sqrt_ss(__m128 __a) { __asm__("%vsqrtss %0, %d0" : "+x"(__a)); return __a; }
__INTRINSIC __m128 _mm_rcp_ss(__m128 __a) { __asm__("%vrcpss %0, %d0" : "+x"(__a)); return __a; }
__INTRINSIC __m128 _mm_rsqrt_ss(__m128 __a) { __asm__("%vrsqrtss %0, %d0" : "+x"(__a)); return __a; }
__OPERATOR(_mm_and_ps, __m128, __v4su, &)
__OPERATOR(_mm_or_ps, __m128, __v4su, |)
__OPERATOR(_mm_xor_ps, __m128, __v4su, ^)
__INTRINSIC __m128 _mm_andnot_ps(__m128 __a, __m128 __b) { return (__m128)(~(__v4su)__a & (__v4su)__b); }

/* Comparisons */
__OPERATOR(_mm_cmpeq_ps, __m128, __m128, ==)
__OPERATOR(_mm_cmpneq_ps, __m128, __m128, !=)
__OPERATOR(_mm_cmplt_ps, __m128, __m128, <)
__OPERATOR(_mm_cmple_ps, __m128, __m128, <=)
__OPERATOR(_mm_cmpgt_ps, __m128, __m128, >)
__OPERATOR(_mm_cmpge_ps, __m128, __m128, >=)
__BINARY(_mm_cmpnlt_ps, __m128, "cmpnltps")
__BINARY(_mm_cmpnle_ps, __m128, "cmpnleps")
__BINARY(_mm_cmpord_ps, __m128, "cmpordps")
__BINARY(_mm_cmpunord_ps, __m128, "cmpunordps")
__INTRINSIC __m128 _mm_cmpngt_ps(__m128 __a, __m128 __b) { return _mm_cmpnlt_ps(__b, __a); }
__INTRINSIC __m128 _mm_cmpnge_ps(__m128 __a, __m128 __b) { return _mm_cmpnle_ps(__b, __a); }
__BINARY(_mm_cmpeq_ss, __m128, "cmpeqss")
__BINARY(_mm_cmpneq_ss, __m128, "cmpneqss")
__BINARY(_mm_cmplt_ss, __m128, "cmpltss")
__BINARY(_mm_cmple_ss, __m128, "cmpless")
__BINARY(_mm_cmpnlt_ss, __m128, "cmpnltss")
__BINARY(_mm_cmpnle_ss, __m128, "cmpnless")
__BINARY(_mm_cmpord_ss, __m128, "cmpordss")
__BINARY(_mm_cmpunord_ss, __m128, "cmpunordss")
__INTRINSIC __m128 _mm_cmpgt_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmplt_ss(__b, __a)); }
__INTRINSIC __m128 _mm_cmpge_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmple_ss(__b, __a)); }
__INTRINSIC __m128 _mm_cmpngt_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmpnlt_ss(__b, __a)); }
__INTRINSIC __m128 _mm_cmpnge_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmpnle_ss(__b, __a)); }

/* As Intel specifies, only `neq` holds if an operand is a NaN. */
__TEST(_mm_comigt_ss, __m128, "comiss", "a")
__TEST(_mm_comige_ss, __m128, "comiss", "ae")
__INTRINSIC int _mm_comilt_ss(__m128 __a, __m128 __b) { return _mm_comigt_ss(__b, __a); }
__INTRINSIC int _mm_comile_ss(__m128 __a, __m128 __b) { return _mm_comige_ss(__b, __a); }
__INTRINSIC int _mm_comieq_ss(__m128 __a, __m128 __b) { return __a[0] == __b[0]; }
__INTRINSIC int _mm_comineq_ss(__m128 __a, __m128 __b) { return __a[0] != __b[0]; }
__TEST(_mm_ucomigt_ss, __m128, "ucomiss", "a")
__TEST(_mm_ucomige_ss, __m128, "ucomiss", "ae")
__INTRINSIC int _mm_ucomilt_ss(__m128 __a, __m128 __b) { return _mm_ucomigt_ss(__b, __a); }
__INTRINSIC int _mm_ucomile_ss(__m128 __a, __m128 __b) { return _mm_ucomige_ss(__b, __a); }
__INTRINSIC int _mm_ucomieq_ss(__m128 __a, __m128 __b) { return __a[0] == __b[0]; }
__INTRINSIC int _mm_ucomineq_ss(__m128 __a, __m128 __b) { return __a[0] != __b[0]; }

/* Conversions */
__INTRINSIC float _mm_cvtss_f32(__m128 __a) { return __a[0]; }
__TO_INTEGER(_mm_cvtss_si32, int, __m128, "cvtss2si")
__TO_INTEGER(_mm_cvttss_si32, int, __m128, "cvttss2si")
__INTRINSIC __m128 _mm_cvtsi32_ss(__m128 __a, int __b) {
  __asm__("%vcvtsi2ss %1, %d0" : "+x"(__a) : "r"(__b));
  return __a;
}
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss
#ifdef __x86_64__
__TO_INTEGER(_mm_cvtss_si64, long long, __m128, "cvtss2si")
__TO_INTEGER(_mm_cvttss_si64, long long, __m128, "cvttss2si")
__INTRINSIC __m128 _mm_cvtsi64_ss(__m128 __a, long long __b) {
  __asm__("%vcvtsi2ss %1, %d0" : "+x"(__a) : "r"(__b));
  return __a;
}
#define _mm_cvtss_si64x _mm_cvtss_si64
#define _mm_cvttss_si64x _mm_cvttss_si64
#define _mm_cvtsi64x_ss _mm_cvtsi64_ss
#endif

/* The control and status register */
__INTRINSIC unsigned _mm_getcsr(void) { unsigned __r; __asm__ __volatile__("%vstmxcsr %0" : "=m"(__r)); return __r; }
__INTRINSIC void _mm_setcsr(unsigned __a) { __asm__ __volatile__("%vldmxcsr %0" : : "m"(__a)); }
#define _MM_EXCEPT_INVALID 0x01
#define _MM_EXCEPT_DENORM 0x02
#define _MM_EXCEPT_DIV_ZERO 0x04
#define _MM_EXCEPT_OVERFLOW 0x08
#define _MM_EXCEPT_UNDERFLOW 0x10
#define _MM_EXCEPT_INEXACT 0x20
#define _MM_EXCEPT_MASK 0x3f
#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))

/* Caches and ordering */
enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
__INTRINSIC void _mm_prefetch(const void *__p, int __hint) {
  if ((__hint & 3) == _MM_HINT_T0) __builtin_prefetch(__p, 0, 3);
  else if ((__hint & 3) == _MM_HINT_T1) __builtin_prefetch(__p, 0, 2);
  else if ((__hint & 3) == _MM_HINT_T2) __builtin_prefetch(__p, 0, 1);
  else __builtin_prefetch(__p, 0, 0);
}
__INTRINSIC void _mm_sfence(void) { __asm__ __volatile__("sfence" : : : "memory"); }
__INTRINSIC void _mm_pause(void) { __asm__ __volatile__("pause" : : : "memory"); }

#undef __EXTENSION

/* As with gcc, this header brings SSE2 too. */
#include <emmintrin.h>

#endif
