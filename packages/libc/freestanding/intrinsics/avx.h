/* AVX: vectors of 256 bits, with arithmetic on their floats. */
#ifndef __INTRINSICS_AVX_H
#define __INTRINSICS_AVX_H

#include <smmintrin.h>

#define __EXTENSION "avx"
__REQUIREMENT(avx)

__VECTOR(__m256, float, 32)
__VECTOR(__m256d, double, 32)
__VECTOR(__m256i, long long, 32)
typedef float __v8sf __attribute__((__vector_size__(32)));
typedef double __v4df __attribute__((__vector_size__(32)));
typedef long long __v4di __attribute__((__vector_size__(32)));
typedef unsigned long long __v4du __attribute__((__vector_size__(32)));
typedef int __v8si __attribute__((__vector_size__(32)));
typedef unsigned __v8su __attribute__((__vector_size__(32)));
typedef short __v16hi __attribute__((__vector_size__(32)));
typedef unsigned short __v16hu __attribute__((__vector_size__(32)));
typedef char __v32qi __attribute__((__vector_size__(32)));
typedef signed char __v32qs __attribute__((__vector_size__(32)));
typedef unsigned char __v32qu __attribute__((__vector_size__(32)));
__CAST(_mm256_castps_pd, __m256d, __m256)
__CAST(_mm256_castps_si256, __m256i, __m256)
__CAST(_mm256_castpd_ps, __m256, __m256d)
__CAST(_mm256_castpd_si256, __m256i, __m256d)
__CAST(_mm256_castsi256_ps, __m256, __m256i)
__CAST(_mm256_castsi256_pd, __m256d, __m256i)

/* Making, loading and storing */
__INTRINSIC __m256 _mm256_set_ps(float __h, float __g, float __f, float __e, float __d, float __c, float __b, float __a)
    {
  return (__m256){__a, __b, __c, __d, __e, __f, __g, __h};
}
__INTRINSIC __m256 _mm256_setr_ps(float __a, float __b, float __c, float __d, float __e, float __f, float __g,
    float __h) {
  return (__m256){__a, __b, __c, __d, __e, __f, __g, __h};
}
__INTRINSIC __m256 _mm256_set1_ps(float __a) { return (__m256){__a, __a, __a, __a, __a, __a, __a, __a}; }
__INTRINSIC __m256d _mm256_set_pd(double __d, double __c, double __b, double __a) {
  return (__m256d){__a, __b, __c, __d};
}
__INTRINSIC __m256d _mm256_setr_pd(double __a, double __b, double __c, double __d) {
  return (__m256d){__a, __b, __c, __d};
}
__INTRINSIC __m256d _mm256_set1_pd(double __a) { return (__m256d){__a, __a, __a, __a}; }
__INTRINSIC __m256i _mm256_set_epi64x(long long __d, long long __c, long long __b, long long __a) {
  return (__m256i){__a, __b, __c, __d};
}
__INTRINSIC __m256i _mm256_setr_epi64x(long long __a, long long __b, long long __c, long long __d) {
  return (__m256i){__a, __b, __c, __d};
}
__INTRINSIC __m256i _mm256_set1_epi64x(long long __a) { return (__m256i){__a, __a, __a, __a}; }
__INTRINSIC __m256i _mm256_set_epi32(int __h, int __g, int __f, int __e, int __d, int __c, int __b, int __a) {
  return (__m256i)(__v8si){__a, __b, __c, __d, __e, __f, __g, __h};
}
__INTRINSIC __m256i _mm256_setr_epi32(int __a, int __b, int __c, int __d, int __e, int __f, int __g, int __h) {
  return (__m256i)(__v8si){__a, __b, __c, __d, __e, __f, __g, __h};
}
__INTRINSIC __m256i _mm256_set1_epi32(int __a) { return (__m256i)(__v8si){__a, __a, __a, __a, __a, __a, __a, __a}; }
__INTRINSIC __m256i _mm256_set_epi16(short __e15, short __e14, short __e13, short __e12, short __e11, short __e10,
    short __e9, short __e8, short __e7, short __e6, short __e5, short __e4, short __e3, short __e2, short __e1,
    short __e0) {
  return (__m256i)(__v16hi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15};
}
__INTRINSIC __m256i _mm256_setr_epi16(short __e0, short __e1, short __e2, short __e3, short __e4, short __e5,
    short __e6, short __e7, short __e8, short __e9, short __e10, short __e11, short __e12, short __e13, short __e14,
    short __e15) {
  return (__m256i)(__v16hi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15};
}
__INTRINSIC __m256i _mm256_set1_epi16(short __a) { return (__m256i)((__v16hi){0} + __a); }
__INTRINSIC __m256i _mm256_set_epi8(char __e31, char __e30, char __e29, char __e28, char __e27, char __e26, char __e25,
    char __e24, char __e23, char __e22, char __e21, char __e20, char __e19, char __e18, char __e17, char __e16,
    char __e15, char __e14, char __e13, char __e12, char __e11, char __e10, char __e9, char __e8, char __e7, char __e6,
    char __e5, char __e4, char __e3, char __e2, char __e1, char __e0) {
  return (__m256i)(__v32qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15, __e16, __e17, __e18, __e19, __e20, __e21, __e22, __e23, __e24, __e25, __e26, __e27, __e28, __e29,
      __e30, __e31};
}
__INTRINSIC __m256i _mm256_setr_epi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5, char __e6,
    char __e7, char __e8, char __e9, char __e10, char __e11, char __e12, char __e13, char __e14, char __e15, char __e16,
    char __e17, char __e18, char __e19, char __e20, char __e21, char __e22, char __e23, char __e24, char __e25,
    char __e26, char __e27, char __e28, char __e29, char __e30, char __e31) {
  return (__m256i)(__v32qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15, __e16, __e17, __e18, __e19, __e20, __e21, __e22, __e23, __e24, __e25, __e26, __e27, __e28, __e29,
      __e30, __e31};
}
__INTRINSIC __m256i _mm256_set1_epi8(char __a) { return (__m256i)((__v32qi){0} + __a); }
__INTRINSIC __m256 _mm256_load_ps(const float *__p) { return *(const __m256 *)__p; }
__INTRINSIC __m256 _mm256_loadu_ps(const float *__p) { return *(const __m256_u *)__p; }
__INTRINSIC void _mm256_store_ps(float *__p, __m256 __a) { *(__m256 *)__p = __a; }
__INTRINSIC void _mm256_storeu_ps(float *__p, __m256 __a) { *(__m256_u *)__p = __a; }
__STREAM(_mm256_stream_ps, float, __m256, "movntps")
__INTRINSIC __m256 _mm256_setzero_ps(void) { return (__m256){0}; }
__INTRINSIC __m256 _mm256_undefined_ps(void) { return (__m256){0}; }
__INTRINSIC __m256d _mm256_load_pd(const double *__p) { return *(const __m256d *)__p; }
__INTRINSIC __m256d _mm256_loadu_pd(const double *__p) { return *(const __m256d_u *)__p; }
__INTRINSIC void _mm256_store_pd(double *__p, __m256d __a) { *(__m256d *)__p = __a; }
__INTRINSIC void _mm256_storeu_pd(double *__p, __m256d __a) { *(__m256d_u *)__p = __a; }
__STREAM(_mm256_stream_pd, double, __m256d, "movntpd")
__INTRINSIC __m256d _mm256_setzero_pd(void) { return (__m256d){0}; }
__INTRINSIC __m256d _mm256_undefined_pd(void) { return (__m256d){0}; }
__INTRINSIC __m256i _mm256_load_si256(const __m256i *__p) { return *__p; }
__INTRINSIC __m256i _mm256_loadu_si256(const __m256i_u *__p) { return *__p; }
__INTRINSIC void _mm256_store_si256(__m256i *__p, __m256i __a) { *__p = __a; }
__INTRINSIC void _mm256_storeu_si256(__m256i_u *__p, __m256i __a) { *__p = __a; }
__STREAM(_mm256_stream_si256, __m256i, __m256i, "movntdq")
__INTRINSIC __m256i _mm256_setzero_si256(void) { return (__m256i){0}; }
__INTRINSIC __m256i _mm256_undefined_si256(void) { return (__m256i){0}; }
__INTRINSIC __m256i _mm256_lddqu_si256(const __m256i_u *__p) { return *__p; }
__INTRINSIC __m128 _mm_broadcast_ss(const float *__p) { return _mm_set1_ps(*__p); }
__INTRINSIC __m256 _mm256_broadcast_ss(const float *__p) { return _mm256_set1_ps(*__p); }
__INTRINSIC __m256d _mm256_broadcast_sd(const double *__p) { return _mm256_set1_pd(*__p); }

/* A load and a store of the lanes whose mask is negative. The others' memory need not exist. */
#define __MASKED(load, store, type, mask, lane, instruction)                  \
  __INTRINSIC type load(const lane *__p, mask __mask) {                       \
    type __r;                                                                 \
    __asm__("v" instruction " %2, %1, %0" : "=x"(__r) : "x"(__mask), "m"(*(const type *)__p)); \
    return __r;                                                               \
  }                                                                           \
  __INTRINSIC void store(lane *__p, mask __mask, type __a) {                  \
    __asm__("v" instruction " %2, %1, %0" : "+m"(*(type *)__p) : "x"(__mask), "x"(__a)); \
  }
__MASKED(_mm_maskload_ps, _mm_maskstore_ps, __m128, __m128i, float, "maskmovps")
__MASKED(_mm256_maskload_ps, _mm256_maskstore_ps, __m256, __m256i, float, "maskmovps")
__MASKED(_mm_maskload_pd, _mm_maskstore_pd, __m128d, __m128i, double, "maskmovpd")
__MASKED(_mm256_maskload_pd, _mm256_maskstore_pd, __m256d, __m256i, double, "maskmovpd")

/* Halves. A move between XMM registers clears the upper half of its destination. */
#define __HALF(name, to, from)                                                \
  __INTRINSIC to name(from __a) {                                             \
    to __r;                                                                   \
    __asm__("vmovaps %x1, %x0" : "=x"(__r) : "x"(__a));                       \
    return __r;                                                               \
  }
__HALF(_mm256_castps256_ps128, __m128, __m256)
__HALF(_mm256_zextps128_ps256, __m256, __m128)
#define _mm256_castps128_ps256 _mm256_zextps128_ps256
#define _mm256_extractf128_ps(a, half) __UNARY_WITH(avx, __m128, __m256, "extractf128", a, half)
#define _mm256_insertf128_ps(a, b, half) __AVX_MIXED_WITH(avx, __m256, __m128, "insertf128", a, b, half)
#define _mm256_permute2f128_ps(a, b, halves) __AVX_BINARY_WITH(avx, __m256, "perm2f128", a, b, halves)
__INTRINSIC __m256 _mm256_set_m128(__m128 __high, __m128 __low) {
  return _mm256_insertf128_ps(_mm256_zextps128_ps256(__low), __high, 1);
}
__INTRINSIC __m256 _mm256_setr_m128(__m128 __low, __m128 __high) { return _mm256_set_m128(__high, __low); }
__INTRINSIC __m256 _mm256_loadu2_m128(const float *__high, const float *__low) {
  return _mm256_set_m128(_mm_loadu_ps(__high), _mm_loadu_ps(__low));
}
__INTRINSIC void _mm256_storeu2_m128(float *__high, float *__low, __m256 __a) {
  _mm_storeu_ps(__low, _mm256_castps256_ps128(__a));
  _mm_storeu_ps(__high, _mm256_extractf128_ps(__a, 1));
}

__HALF(_mm256_castpd256_pd128, __m128d, __m256d)
__HALF(_mm256_zextpd128_pd256, __m256d, __m128d)
#define _mm256_castpd128_pd256 _mm256_zextpd128_pd256
#define _mm256_extractf128_pd(a, half) __UNARY_WITH(avx, __m128d, __m256d, "extractf128", a, half)
#define _mm256_insertf128_pd(a, b, half) __AVX_MIXED_WITH(avx, __m256d, __m128d, "insertf128", a, b, half)
#define _mm256_permute2f128_pd(a, b, halves) __AVX_BINARY_WITH(avx, __m256d, "perm2f128", a, b, halves)
__INTRINSIC __m256d _mm256_set_m128d(__m128d __high, __m128d __low) {
  return _mm256_insertf128_pd(_mm256_zextpd128_pd256(__low), __high, 1);
}
__INTRINSIC __m256d _mm256_setr_m128d(__m128d __low, __m128d __high) { return _mm256_set_m128d(__high, __low); }
__INTRINSIC __m256d _mm256_loadu2_m128d(const double *__high, const double *__low) {
  return _mm256_set_m128d(_mm_loadu_pd(__high), _mm_loadu_pd(__low));
}
__INTRINSIC void _mm256_storeu2_m128d(double *__high, double *__low, __m256d __a) {
  _mm_storeu_pd(__low, _mm256_castpd256_pd128(__a));
  _mm_storeu_pd(__high, _mm256_extractf128_pd(__a, 1));
}

__HALF(_mm256_castsi256_si128, __m128i, __m256i)
__HALF(_mm256_zextsi128_si256, __m256i, __m128i)
#define _mm256_castsi128_si256 _mm256_zextsi128_si256
#define _mm256_extractf128_si256(a, half) __UNARY_WITH(avx, __m128i, __m256i, "extractf128", a, half)
#define _mm256_insertf128_si256(a, b, half) __AVX_MIXED_WITH(avx, __m256i, __m128i, "insertf128", a, b, half)
#define _mm256_permute2f128_si256(a, b, halves) __AVX_BINARY_WITH(avx, __m256i, "perm2f128", a, b, halves)
__INTRINSIC __m256i _mm256_set_m128i(__m128i __high, __m128i __low) {
  return _mm256_insertf128_si256(_mm256_zextsi128_si256(__low), __high, 1);
}
__INTRINSIC __m256i _mm256_setr_m128i(__m128i __low, __m128i __high) { return _mm256_set_m128i(__high, __low); }
__INTRINSIC __m256i _mm256_loadu2_m128i(const __m128i_u *__high, const __m128i_u *__low) {
  return _mm256_set_m128i(_mm_loadu_si128(__high), _mm_loadu_si128(__low));
}
__INTRINSIC void _mm256_storeu2_m128i(__m128i_u *__high, __m128i_u *__low, __m256i __a) {
  _mm_storeu_si128(__low, _mm256_castsi256_si128(__a));
  _mm_storeu_si128(__high, _mm256_extractf128_si256(__a, 1));
}

__INTRINSIC __m256 _mm256_broadcast_ps(const __m128 *__p) { return _mm256_set_m128(*__p, *__p); }
__INTRINSIC __m256d _mm256_broadcast_pd(const __m128d *__p) { return _mm256_set_m128d(*__p, *__p); }

/* Moving lanes */
#define __AVX_BLEND(name, type, instruction)                                  \
  __INTRINSIC type name(type __a, type __b, type __mask) {                    \
    __asm__("v" instruction " %3, %2, %1, %0" : "=x"(__a) : "x"(__a), "x"(__b), "x"(__mask)); \
    return __a;                                                               \
  }
__AVX_BLEND(_mm256_blendv_ps, __m256, "blendvps")
__AVX_BINARY(_mm256_unpacklo_ps, __m256, "unpcklps")
__AVX_BINARY(_mm256_unpackhi_ps, __m256, "unpckhps")
__AVX_MIXED(_mm_permutevar_ps, __m128, __m128i, "permilps")
__AVX_MIXED(_mm256_permutevar_ps, __m256, __m256i, "permilps")
__TO_INTEGER(_mm256_movemask_ps, int, __m256, "movmskps")
#define _mm_permute_ps(a, order) __UNARY_WITH(avx, __m128, __m128, "permilps", a, order)
#define _mm256_permute_ps(a, order) __UNARY_WITH(avx, __m256, __m256, "permilps", a, order)
#define _mm256_shuffle_ps(a, b, order) __AVX_BINARY_WITH(avx, __m256, "shufps", a, b, order)
#define _mm256_blend_ps(a, b, mask) __AVX_BINARY_WITH(avx, __m256, "blendps", a, b, mask)
__AVX_BLEND(_mm256_blendv_pd, __m256d, "blendvpd")
__AVX_BINARY(_mm256_unpacklo_pd, __m256d, "unpcklpd")
__AVX_BINARY(_mm256_unpackhi_pd, __m256d, "unpckhpd")
__AVX_MIXED(_mm_permutevar_pd, __m128d, __m128i, "permilpd")
__AVX_MIXED(_mm256_permutevar_pd, __m256d, __m256i, "permilpd")
__TO_INTEGER(_mm256_movemask_pd, int, __m256d, "movmskpd")
#define _mm_permute_pd(a, order) __UNARY_WITH(avx, __m128d, __m128d, "permilpd", a, order)
#define _mm256_permute_pd(a, order) __UNARY_WITH(avx, __m256d, __m256d, "permilpd", a, order)
#define _mm256_shuffle_pd(a, b, order) __AVX_BINARY_WITH(avx, __m256d, "shufpd", a, b, order)
#define _mm256_blend_pd(a, b, mask) __AVX_BINARY_WITH(avx, __m256d, "blendpd", a, b, mask)
__UNARY(_mm256_movehdup_ps, __m256, __m256, "movshdup")
__UNARY(_mm256_moveldup_ps, __m256, __m256, "movsldup")
__UNARY(_mm256_movedup_pd, __m256d, __m256d, "movddup")
#define _mm256_extract_epi8(a, number) __EXTRACT(avx, int, __v32qu, a, number)
#define _mm256_insert_epi8(a, lane, number) __INSERT(avx, __m256i, __v32qu, a, lane, number)
#define _mm256_extract_epi16(a, number) __EXTRACT(avx, int, __v16hu, a, number)
#define _mm256_insert_epi16(a, lane, number) __INSERT(avx, __m256i, __v16hu, a, lane, number)
#define _mm256_extract_epi32(a, number) __EXTRACT(avx, int, __v8si, a, number)
#define _mm256_insert_epi32(a, lane, number) __INSERT(avx, __m256i, __v8si, a, lane, number)
#define _mm256_extract_epi64(a, number) __EXTRACT(avx, long long, __v4di, a, number)
#define _mm256_insert_epi64(a, lane, number) __INSERT(avx, __m256i, __v4di, a, lane, number)

/* Arithmetic */
__OPERATOR(_mm256_add_ps, __m256, __m256, +)
__OPERATOR(_mm256_sub_ps, __m256, __m256, -)
__OPERATOR(_mm256_mul_ps, __m256, __m256, *)
__OPERATOR(_mm256_div_ps, __m256, __m256, /)
__AVX_BINARY(_mm256_min_ps, __m256, "minps")
__AVX_BINARY(_mm256_max_ps, __m256, "maxps")
__AVX_BINARY(_mm256_addsub_ps, __m256, "addsubps")
__AVX_BINARY(_mm256_hadd_ps, __m256, "haddps")
__AVX_BINARY(_mm256_hsub_ps, __m256, "hsubps")
__UNARY(_mm256_sqrt_ps, __m256, __m256, "sqrtps")
__OPERATOR(_mm256_and_ps, __m256, __v8su, &)
__OPERATOR(_mm256_or_ps, __m256, __v8su, |)
__OPERATOR(_mm256_xor_ps, __m256, __v8su, ^)
__INTRINSIC __m256 _mm256_andnot_ps(__m256 __a, __m256 __b) { return (__m256)(~(__v8su)__a & (__v8su)__b); }
__OPERATOR(_mm256_add_pd, __m256d, __m256d, +)
__OPERATOR(_mm256_sub_pd, __m256d, __m256d, -)
__OPERATOR(_mm256_mul_pd, __m256d, __m256d, *)
__OPERATOR(_mm256_div_pd, __m256d, __m256d, /)
__AVX_BINARY(_mm256_min_pd, __m256d, "minpd")
__AVX_BINARY(_mm256_max_pd, __m256d, "maxpd")
__AVX_BINARY(_mm256_addsub_pd, __m256d, "addsubpd")
__AVX_BINARY(_mm256_hadd_pd, __m256d, "haddpd")
__AVX_BINARY(_mm256_hsub_pd, __m256d, "hsubpd")
__UNARY(_mm256_sqrt_pd, __m256d, __m256d, "sqrtpd")
__OPERATOR(_mm256_and_pd, __m256d, __v4du, &)
__OPERATOR(_mm256_or_pd, __m256d, __v4du, |)
__OPERATOR(_mm256_xor_pd, __m256d, __v4du, ^)
__INTRINSIC __m256d _mm256_andnot_pd(__m256d __a, __m256d __b) { return (__m256d)(~(__v4du)__a & (__v4du)__b); }
__UNARY(_mm256_rcp_ps, __m256, __m256, "rcpps")
__UNARY(_mm256_rsqrt_ps, __m256, __m256, "rsqrtps")
#define _mm256_dp_ps(a, b, mask) __AVX_BINARY_WITH(avx, __m256, "dpps", a, b, mask)
#define _mm256_round_ps(a, mode) __UNARY_WITH(avx, __m256, __m256, "roundps", a, mode)
#define _mm256_floor_ps(a) _mm256_round_ps(a, _MM_FROUND_FLOOR)
#define _mm256_ceil_ps(a) _mm256_round_ps(a, _MM_FROUND_CEIL)
#define _mm256_round_pd(a, mode) __UNARY_WITH(avx, __m256d, __m256d, "roundpd", a, mode)
#define _mm256_floor_pd(a) _mm256_round_pd(a, _MM_FROUND_FLOOR)
#define _mm256_ceil_pd(a) _mm256_round_pd(a, _MM_FROUND_CEIL)

/* Comparisons */
#define _CMP_EQ_OQ 0
#define _CMP_LT_OS 1
#define _CMP_LE_OS 2
#define _CMP_UNORD_Q 3
#define _CMP_NEQ_UQ 4
#define _CMP_NLT_US 5
#define _CMP_NLE_US 6
#define _CMP_ORD_Q 7
#define _CMP_EQ_UQ 8
#define _CMP_NGE_US 9
#define _CMP_NGT_US 10
#define _CMP_FALSE_OQ 11
#define _CMP_NEQ_OQ 12
#define _CMP_GE_OS 13
#define _CMP_GT_OS 14
#define _CMP_TRUE_UQ 15
#define _CMP_EQ_OS 16
#define _CMP_LT_OQ 17
#define _CMP_LE_OQ 18
#define _CMP_UNORD_S 19
#define _CMP_NEQ_US 20
#define _CMP_NLT_UQ 21
#define _CMP_NLE_UQ 22
#define _CMP_ORD_S 23
#define _CMP_EQ_US 24
#define _CMP_NGE_UQ 25
#define _CMP_NGT_UQ 26
#define _CMP_FALSE_OS 27
#define _CMP_NEQ_OS 28
#define _CMP_GE_OQ 29
#define _CMP_GT_OQ 30
#define _CMP_TRUE_US 31
#define _mm_cmp_ps(a, b, predicate) __AVX_BINARY_WITH(avx, __m128, "cmpps", a, b, predicate)
#define _mm_cmp_pd(a, b, predicate) __AVX_BINARY_WITH(avx, __m128d, "cmppd", a, b, predicate)
#define _mm_cmp_ss(a, b, predicate) __AVX_BINARY_WITH(avx, __m128, "cmpss", a, b, predicate)
#define _mm_cmp_sd(a, b, predicate) __AVX_BINARY_WITH(avx, __m128d, "cmpsd", a, b, predicate)
#define _mm256_cmp_ps(a, b, predicate) __AVX_BINARY_WITH(avx, __m256, "cmpps", a, b, predicate)
#define _mm256_cmp_pd(a, b, predicate) __AVX_BINARY_WITH(avx, __m256d, "cmppd", a, b, predicate)
__TEST(_mm_testz_ps, __m128, "testps", "z")
__TEST(_mm_testc_ps, __m128, "testps", "c")
__TEST(_mm_testnzc_ps, __m128, "testps", "a")
__TEST(_mm_testz_pd, __m128d, "testpd", "z")
__TEST(_mm_testc_pd, __m128d, "testpd", "c")
__TEST(_mm_testnzc_pd, __m128d, "testpd", "a")
__TEST(_mm256_testz_ps, __m256, "testps", "z")
__TEST(_mm256_testc_ps, __m256, "testps", "c")
__TEST(_mm256_testnzc_ps, __m256, "testps", "a")
__TEST(_mm256_testz_pd, __m256d, "testpd", "z")
__TEST(_mm256_testc_pd, __m256d, "testpd", "c")
__TEST(_mm256_testnzc_pd, __m256d, "testpd", "a")
__TEST(_mm256_testz_si256, __m256i, "ptest", "z")
__TEST(_mm256_testc_si256, __m256i, "ptest", "c")
__TEST(_mm256_testnzc_si256, __m256i, "ptest", "a")

/* Conversions */
__UNARY(_mm256_cvtepi32_ps, __m256, __m256i, "cvtdq2ps")
__UNARY(_mm256_cvtepi32_pd, __m256d, __m128i, "cvtdq2pd")
__UNARY(_mm256_cvtps_epi32, __m256i, __m256, "cvtps2dq")
__UNARY(_mm256_cvttps_epi32, __m256i, __m256, "cvttps2dq")
__UNARY(_mm256_cvtpd_epi32, __m128i, __m256d, "cvtpd2dq")
__UNARY(_mm256_cvttpd_epi32, __m128i, __m256d, "cvttpd2dq")
__UNARY(_mm256_cvtps_pd, __m256d, __m128, "cvtps2pd")
__UNARY(_mm256_cvtpd_ps, __m128, __m256d, "cvtpd2ps")
__INTRINSIC float _mm256_cvtss_f32(__m256 __a) { return __a[0]; }
__INTRINSIC double _mm256_cvtsd_f64(__m256d __a) { return __a[0]; }
__INTRINSIC int _mm256_cvtsi256_si32(__m256i __a) { return ((__v8si)__a)[0]; }

/* The clobbers keep the program's own vectors out of the registers that are cleared. */
#ifdef __x86_64__
#define __UPPER_REGISTERS , "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"
#else
#define __UPPER_REGISTERS
#endif
#define __VECTOR_REGISTERS "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7" __UPPER_REGISTERS
__INTRINSIC void _mm256_zeroupper(void) { __asm__ __volatile__("vzeroupper" : : : __VECTOR_REGISTERS); }
__INTRINSIC void _mm256_zeroall(void) { __asm__ __volatile__("vzeroall" : : : __VECTOR_REGISTERS); }

#undef __EXTENSION

#endif
