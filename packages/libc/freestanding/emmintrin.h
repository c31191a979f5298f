/* SSE2: vectors of two doubles, and of integers. The intrinsics that need the MMX registers are left out. */
#ifndef _EMMINTRIN_H_INCLUDED
#define _EMMINTRIN_H_INCLUDED

#include <xmmintrin.h>

#define __EXTENSION "sse2"
__REQUIREMENT(sse2)

__VECTOR(__m128i, long long, 16)
__VECTOR(__m128d, double, 16)
typedef short __v8hi __attribute__((__vector_size__(16)));
typedef unsigned short __v8hu __attribute__((__vector_size__(16)));
typedef char __v16qi __attribute__((__vector_size__(16)));
typedef signed char __v16qs __attribute__((__vector_size__(16)));
typedef unsigned char __v16qu __attribute__((__vector_size__(16)));
__CAST(_mm_castps_pd, __m128d, __m128)
__CAST(_mm_castps_si128, __m128i, __m128)
__CAST(_mm_castpd_ps, __m128, __m128d)
__CAST(_mm_castpd_si128, __m128i, __m128d)
__CAST(_mm_castsi128_ps, __m128, __m128i)
__CAST(_mm_castsi128_pd, __m128d, __m128i)

/* Making, loading and storing doubles */
__INTRINSIC __m128d _mm_set_pd(double __b, double __a) { return (__m128d){__a, __b}; }
__INTRINSIC __m128d _mm_setr_pd(double __a, double __b) { return (__m128d){__a, __b}; }
__INTRINSIC __m128d _mm_set1_pd(double __a) { return (__m128d){__a, __a}; }
__INTRINSIC __m128d _mm_set_sd(double __a) { return (__m128d){__a}; }
__INTRINSIC __m128d _mm_load_pd(const double *__p) { return *(const __m128d *)__p; }
__INTRINSIC __m128d _mm_loadu_pd(const double *__p) { return *(const __m128d_u *)__p; }
__INTRINSIC void _mm_store_pd(double *__p, __m128d __a) { *(__m128d *)__p = __a; }
__INTRINSIC void _mm_storeu_pd(double *__p, __m128d __a) { *(__m128d_u *)__p = __a; }
__STREAM(_mm_stream_pd, double, __m128d, "movntpd")
__INTRINSIC __m128d _mm_setzero_pd(void) { return (__m128d){0}; }
__INTRINSIC __m128d _mm_undefined_pd(void) { return (__m128d){0}; }
__INTRINSIC __m128d _mm_load_sd(const double *__p) { return _mm_set_sd(*__p); }
__INTRINSIC __m128d _mm_load1_pd(const double *__p) { return _mm_set1_pd(*__p); }
__INTRINSIC __m128d _mm_loadr_pd(const double *__p) { return _mm_set_pd(__p[0], __p[1]); }
__INTRINSIC __m128d _mm_loadl_pd(__m128d __a, const double *__p) { __a[0] = *__p; return __a; }
__INTRINSIC __m128d _mm_loadh_pd(__m128d __a, const double *__p) { __a[1] = *__p; return __a; }
__INTRINSIC void _mm_store_sd(double *__p, __m128d __a) { *__p = __a[0]; }
__INTRINSIC void _mm_storeh_pd(double *__p, __m128d __a) { *__p = __a[1]; }
__INTRINSIC void _mm_store1_pd(double *__p, __m128d __a) { _mm_store_pd(__p, _mm_set1_pd(__a[0])); }
__INTRINSIC void _mm_storer_pd(double *__p, __m128d __a) { _mm_store_pd(__p, _mm_set_pd(__a[0], __a[1])); }
#define _mm_set_pd1 _mm_set1_pd
#define _mm_load_pd1 _mm_load1_pd
#define _mm_store_pd1 _mm_store1_pd
#define _mm_storel_pd _mm_store_sd

/* Operations on doubles */
__SHUFFLE(_mm_move_sd, __m128d, __m128d, 2, 1)
__SHUFFLE(_mm_unpacklo_pd, __m128d, __m128d, 0, 2)
__SHUFFLE(_mm_unpackhi_pd, __m128d, __m128d, 1, 3)
__TO_INTEGER(_mm_movemask_pd, int, __m128d, "movmskpd")
#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))
#define _mm_shuffle_pd(a, b, order) __BINARY_WITH(sse2, __m128d, "shufpd", a, b, order)
__OPERATOR(_mm_add_pd, __m128d, __m128d, +)
__OPERATOR(_mm_sub_pd, __m128d, __m128d, -)
__OPERATOR(_mm_mul_pd, __m128d, __m128d, *)
__OPERATOR(_mm_div_pd, __m128d, __m128d, /)
__BINARY(_mm_min_pd, __m128d, "minpd")
__BINARY(_mm_max_pd, __m128d, "maxpd")
__UNARY(_mm_sqrt_pd, __m128d, __m128d, "sqrtpd")
__BINARY(_mm_add_sd, __m128d, "addsd")
__BINARY(_mm_sub_sd, __m128d, "subsd")
__BINARY(_mm_mul_sd, __m128d, "mulsd")
__BINARY(_mm_div_sd, __m128d, "divsd")
__BINARY(_mm_min_sd, __m128d, "minsd")
__BINARY(_mm_max_sd, __m128d, "maxsd")
__BINARY(_mm_sqrt_sd, __m128d, "sqrtsd")
__OPERATOR(_mm_and_pd, __m128d, __v2du, &)
__OPERATOR(_mm_or_pd, __m128d, __v2du, |)
__OPERATOR(_mm_xor_pd, __m128d, __v2du, ^)
__INTRINSIC __m128d _mm_andnot_pd(__m128d __a, __m128d __b) { return (__m128d)(~(__v2du)__a & (__v2du)__b); }
__OPERATOR(_mm_cmpeq_pd, __m128d, __m128d, ==)
__OPERATOR(_mm_cmpneq_pd, __m128d, __m128d, !=)
__OPERATOR(_mm_cmplt_pd, __m128d, __m128d, <)
__OPERATOR(_mm_cmple_pd, __m128d, __m128d, <=)
__OPERATOR(_mm_cmpgt_pd, __m128d, __m128d, >)
__OPERATOR(_mm_cmpge_pd, __m128d, __m128d, >=)
__BINARY(_mm_cmpnlt_pd, __m128d, "cmpnltpd")
__BINARY(_mm_cmpnle_pd, __m128d, "cmpnlepd")
__BINARY(_mm_cmpord_pd, __m128d, "cmpordpd")
__BINARY(_mm_cmpunord_pd, __m128d, "cmpunordpd")
__INTRINSIC __m128d _mm_cmpngt_pd(__m128d __a, __m128d __b) { return _mm_cmpnlt_pd(__b, __a); }
__INTRINSIC __m128d _mm_cmpnge_pd(__m128d __a, __m128d __b) { return _mm_cmpnle_pd(__b, __a); }
__BINARY(_mm_cmpeq_sd, __m128d, "cmpeqsd")
__BINARY(_mm_cmpneq_sd, __m128d, "cmpneqsd")
__BINARY(_mm_cmplt_sd, __m128d, "cmpltsd")
__BINARY(_mm_cmple_sd, __m128d, "cmplesd")
__BINARY(_mm_cmpnlt_sd, __m128d, "cmpnltsd")
__BINARY(_mm_cmpnle_sd, __m128d, "cmpnlesd")
__BINARY(_mm_cmpord_sd, __m128d, "cmpordsd")
__BINARY(_mm_cmpunord_sd, __m128d, "cmpunordsd")
__INTRINSIC __m128d _mm_cmpgt_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmplt_sd(__b, __a)); }
__INTRINSIC __m128d _mm_cmpge_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmple_sd(__b, __a)); }
__INTRINSIC __m128d _mm_cmpngt_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmpnlt_sd(__b, __a)); }
__INTRINSIC __m128d _mm_cmpnge_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmpnle_sd(__b, __a)); }

/* As Intel specifies, only `neq` holds if an operand is a NaN. */
__TEST(_mm_comigt_sd, __m128d, "comisd", "a")
__TEST(_mm_comige_sd, __m128d, "comisd", "ae")
__INTRINSIC int _mm_comilt_sd(__m128d __a, __m128d __b) { return _mm_comigt_sd(__b, __a); }
__INTRINSIC int _mm_comile_sd(__m128d __a, __m128d __b) { return _mm_comige_sd(__b, __a); }
__INTRINSIC int _mm_comieq_sd(__m128d __a, __m128d __b) { return __a[0] == __b[0]; }
__INTRINSIC int _mm_comineq_sd(__m128d __a, __m128d __b) { return __a[0] != __b[0]; }
__TEST(_mm_ucomigt_sd, __m128d, "ucomisd", "a")
__TEST(_mm_ucomige_sd, __m128d, "ucomisd", "ae")
__INTRINSIC int _mm_ucomilt_sd(__m128d __a, __m128d __b) { return _mm_ucomigt_sd(__b, __a); }
__INTRINSIC int _mm_ucomile_sd(__m128d __a, __m128d __b) { return _mm_ucomige_sd(__b, __a); }
__INTRINSIC int _mm_ucomieq_sd(__m128d __a, __m128d __b) { return __a[0] == __b[0]; }
__INTRINSIC int _mm_ucomineq_sd(__m128d __a, __m128d __b) { return __a[0] != __b[0]; }

/* Making, loading and storing integers */
__INTRINSIC __m128i _mm_set_epi64x(long long __b, long long __a) { return (__m128i){__a, __b}; }
__INTRINSIC __m128i _mm_set1_epi64x(long long __a) { return (__m128i){__a, __a}; }
__INTRINSIC __m128i _mm_set_epi32(int __d, int __c, int __b, int __a) { return (__m128i)(__v4si){__a, __b, __c, __d}; }
__INTRINSIC __m128i _mm_setr_epi32(int __a, int __b, int __c, int __d) { return (__m128i)(__v4si){__a, __b, __c, __d}; }
__INTRINSIC __m128i _mm_set1_epi32(int __a) { return (__m128i)(__v4si){__a, __a, __a, __a}; }
__INTRINSIC __m128i _mm_set_epi16(short __h, short __g, short __f, short __e, short __d, short __c, short __b,
    short __a) {
  return (__m128i)(__v8hi){__a, __b, __c, __d, __e, __f, __g, __h};
}
__INTRINSIC __m128i _mm_setr_epi16(short __a, short __b, short __c, short __d, short __e, short __f, short __g,
    short __h) {
  return (__m128i)(__v8hi){__a, __b, __c, __d, __e, __f, __g, __h};
}
__INTRINSIC __m128i _mm_set1_epi16(short __a) { return (__m128i)(__v8hi){__a, __a, __a, __a, __a, __a, __a, __a}; }
__INTRINSIC __m128i _mm_set_epi8(char __e15, char __e14, char __e13, char __e12, char __e11, char __e10, char __e9,
    char __e8, char __e7, char __e6, char __e5, char __e4, char __e3, char __e2, char __e1, char __e0) {
  return (__m128i)(__v16qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15};
}
__INTRINSIC __m128i _mm_setr_epi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5, char __e6,
    char __e7, char __e8, char __e9, char __e10, char __e11, char __e12, char __e13, char __e14, char __e15) {
  return (__m128i)(__v16qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15};
}
__INTRINSIC __m128i _mm_set1_epi8(char __a) { return (__m128i)((__v16qi){0} + __a); }
__INTRINSIC __m128i _mm_set_epi64(__m64 __b, __m64 __a) { return _mm_set_epi64x((long long)__b, (long long)__a); }
__INTRINSIC __m128i _mm_setr_epi64(__m64 __a, __m64 __b) { return _mm_set_epi64(__b, __a); }
__INTRINSIC __m128i _mm_set1_epi64(__m64 __a) { return _mm_set_epi64(__a, __a); }
__INTRINSIC __m128i _mm_load_si128(const __m128i *__p) { return *__p; }
__INTRINSIC __m128i _mm_loadu_si128(const __m128i_u *__p) { return *__p; }
__INTRINSIC void _mm_store_si128(__m128i *__p, __m128i __a) { *__p = __a; }
__INTRINSIC void _mm_storeu_si128(__m128i_u *__p, __m128i __a) { *__p = __a; }
__STREAM(_mm_stream_si128, __m128i, __m128i, "movntdq")
__INTRINSIC __m128i _mm_setzero_si128(void) { return (__m128i){0}; }
__INTRINSIC __m128i _mm_undefined_si128(void) { return (__m128i){0}; }
__INTRINSIC __m128i _mm_loadu_si16(const void *__p) { return (__m128i)(__v8hi){*(const short *)__p}; }
__INTRINSIC void _mm_storeu_si16(void *__p, __m128i __a) { *(short *)__p = ((__v8hi)__a)[0]; }
__INTRINSIC __m128i _mm_loadu_si32(const void *__p) { return (__m128i)(__v4si){*(const int *)__p}; }
__INTRINSIC void _mm_storeu_si32(void *__p, __m128i __a) { *(int *)__p = ((__v4si)__a)[0]; }
__INTRINSIC __m128i _mm_loadu_si64(const void *__p) { return (__m128i)(__v2di){*(const long long *)__p}; }
__INTRINSIC void _mm_storeu_si64(void *__p, __m128i __a) { *(long long *)__p = ((__v2di)__a)[0]; }
__INTRINSIC __m128i _mm_loadl_epi64(const __m128i_u *__p) { return _mm_loadu_si64(__p); }
__INTRINSIC void _mm_storel_epi64(__m128i_u *__p, __m128i __a) { _mm_storeu_si64(__p, __a); }
__INTRINSIC void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__p) {
  __asm__ __volatile__("%vmaskmovdqu %1, %0" : : "x"(__a), "x"(__mask), "D"(__p) : "memory");
}
__INTRINSIC void _mm_stream_si32(int *__p, int __a) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__a)); }

/* Moving integers */
__SHUFFLE(_mm_unpacklo_epi8, __m128i, __v16qi, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
__SHUFFLE(_mm_unpackhi_epi8, __m128i, __v16qi, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
__SHUFFLE(_mm_unpacklo_epi16, __m128i, __v8hi, 0, 8, 1, 9, 2, 10, 3, 11)
__SHUFFLE(_mm_unpackhi_epi16, __m128i, __v8hi, 4, 12, 5, 13, 6, 14, 7, 15)
__SHUFFLE(_mm_unpacklo_epi32, __m128i, __v4si, 0, 4, 1, 5)
__SHUFFLE(_mm_unpackhi_epi32, __m128i, __v4si, 2, 6, 3, 7)
__SHUFFLE(_mm_unpacklo_epi64, __m128i, __v2di, 0, 2)
__SHUFFLE(_mm_unpackhi_epi64, __m128i, __v2di, 1, 3)
__UNARY(_mm_move_epi64, __m128i, __m128i, "movq")
__TO_INTEGER(_mm_movemask_epi8, int, __m128i, "pmovmskb")
#define _mm_extract_epi16(a, number) __EXTRACT(sse2, int, __v8hu, a, number)
#define _mm_insert_epi16(a, lane, number) __INSERT(sse2, __m128i, __v8hu, a, lane, number)
#define _mm_shuffle_epi32(a, order) __UNARY_WITH(sse2, __m128i, __m128i, "pshufd", a, order)
#define _mm_shufflelo_epi16(a, order) __UNARY_WITH(sse2, __m128i, __m128i, "pshuflw", a, order)
#define _mm_shufflehi_epi16(a, order) __UNARY_WITH(sse2, __m128i, __m128i, "pshufhw", a, order)
#define _mm_slli_si128(a, bytes) __UPDATE_WITH(sse2, __m128i, "pslldq", a, bytes)
#define _mm_srli_si128(a, bytes) __UPDATE_WITH(sse2, __m128i, "psrldq", a, bytes)
#define _mm_bslli_si128 _mm_slli_si128
#define _mm_bsrli_si128 _mm_srli_si128

/* Arithmetic on integers */
__OPERATOR(_mm_add_epi8, __m128i, __v16qu, +)
__OPERATOR(_mm_add_epi16, __m128i, __v8hu, +)
__OPERATOR(_mm_add_epi32, __m128i, __v4su, +)
__OPERATOR(_mm_add_epi64, __m128i, __v2du, +)
__OPERATOR(_mm_sub_epi8, __m128i, __v16qu, -)
__OPERATOR(_mm_sub_epi16, __m128i, __v8hu, -)
__OPERATOR(_mm_sub_epi32, __m128i, __v4su, -)
__OPERATOR(_mm_sub_epi64, __m128i, __v2du, -)
__OPERATOR(_mm_mullo_epi16, __m128i, __v8hu, *)
__OPERATOR(_mm_cmpeq_epi8, __m128i, __v16qs, ==)
__OPERATOR(_mm_cmpeq_epi16, __m128i, __v8hi, ==)
__OPERATOR(_mm_cmpeq_epi32, __m128i, __v4si, ==)
__OPERATOR(_mm_cmpgt_epi8, __m128i, __v16qs, >)
__OPERATOR(_mm_cmpgt_epi16, __m128i, __v8hi, >)
__OPERATOR(_mm_cmpgt_epi32, __m128i, __v4si, >)
__OPERATOR(_mm_cmplt_epi8, __m128i, __v16qs, <)
__OPERATOR(_mm_cmplt_epi16, __m128i, __v8hi, <)
__OPERATOR(_mm_cmplt_epi32, __m128i, __v4si, <)
__BINARY(_mm_adds_epi8, __m128i, "paddsb")
__BINARY(_mm_adds_epi16, __m128i, "paddsw")
__BINARY(_mm_adds_epu8, __m128i, "paddusb")
__BINARY(_mm_adds_epu16, __m128i, "paddusw")
__BINARY(_mm_subs_epi8, __m128i, "psubsb")
__BINARY(_mm_subs_epi16, __m128i, "psubsw")
__BINARY(_mm_subs_epu8, __m128i, "psubusb")
__BINARY(_mm_subs_epu16, __m128i, "psubusw")
__BINARY(_mm_mulhi_epi16, __m128i, "pmulhw")
__BINARY(_mm_mulhi_epu16, __m128i, "pmulhuw")
__BINARY(_mm_mul_epu32, __m128i, "pmuludq")
__BINARY(_mm_madd_epi16, __m128i, "pmaddwd")
__BINARY(_mm_sad_epu8, __m128i, "psadbw")
__BINARY(_mm_avg_epu8, __m128i, "pavgb")
__BINARY(_mm_avg_epu16, __m128i, "pavgw")
__BINARY(_mm_min_epu8, __m128i, "pminub")
__BINARY(_mm_max_epu8, __m128i, "pmaxub")
__BINARY(_mm_min_epi16, __m128i, "pminsw")
__BINARY(_mm_max_epi16, __m128i, "pmaxsw")
__BINARY(_mm_packs_epi16, __m128i, "packsswb")
__BINARY(_mm_packs_epi32, __m128i, "packssdw")
__BINARY(_mm_packus_epi16, __m128i, "packuswb")
__OPERATOR(_mm_and_si128, __m128i, __v2du, &)
__OPERATOR(_mm_or_si128, __m128i, __v2du, |)
__OPERATOR(_mm_xor_si128, __m128i, __v2du, ^)
__INTRINSIC __m128i _mm_andnot_si128(__m128i __a, __m128i __b) { return (__m128i)(~(__v2du)__a & (__v2du)__b); }
__LOGICAL_SHIFT(_mm_slli_epi16, __m128i, __v8hu, <<, 16)
__LOGICAL_SHIFT(_mm_slli_epi32, __m128i, __v4su, <<, 32)
__LOGICAL_SHIFT(_mm_slli_epi64, __m128i, __v2du, <<, 64)
__LOGICAL_SHIFT(_mm_srli_epi16, __m128i, __v8hu, >>, 16)
__LOGICAL_SHIFT(_mm_srli_epi32, __m128i, __v4su, >>, 32)
__LOGICAL_SHIFT(_mm_srli_epi64, __m128i, __v2du, >>, 64)
__ARITHMETIC_SHIFT(_mm_srai_epi16, __m128i, __v8hi, 16)
__ARITHMETIC_SHIFT(_mm_srai_epi32, __m128i, __v4si, 32)
__BINARY(_mm_sll_epi16, __m128i, "psllw")
__BINARY(_mm_sll_epi32, __m128i, "pslld")
__BINARY(_mm_sll_epi64, __m128i, "psllq")
__BINARY(_mm_srl_epi16, __m128i, "psrlw")
__BINARY(_mm_srl_epi32, __m128i, "psrld")
__BINARY(_mm_srl_epi64, __m128i, "psrlq")
__BINARY(_mm_sra_epi16, __m128i, "psraw")
__BINARY(_mm_sra_epi32, __m128i, "psrad")

/* Conversions */
__UNARY(_mm_cvtepi32_ps, __m128, __m128i, "cvtdq2ps")
__UNARY(_mm_cvtepi32_pd, __m128d, __m128i, "cvtdq2pd")
__UNARY(_mm_cvtps_epi32, __m128i, __m128, "cvtps2dq")
__UNARY(_mm_cvttps_epi32, __m128i, __m128, "cvttps2dq")
__UNARY(_mm_cvtpd_epi32, __m128i, __m128d, "cvtpd2dq")
__UNARY(_mm_cvttpd_epi32, __m128i, __m128d, "cvttpd2dq")
__UNARY(_mm_cvtps_pd, __m128d, __m128, "cvtps2pd")
__UNARY(_mm_cvtpd_ps, __m128, __m128d, "cvtpd2ps")
__MIXED(_mm_cvtsd_ss, __m128, __m128d, "cvtsd2ss")
__MIXED(_mm_cvtss_sd, __m128d, __m128, "cvtss2sd")
__TO_INTEGER(_mm_cvtsd_si32, int, __m128d, "cvtsd2si")
__TO_INTEGER(_mm_cvttsd_si32, int, __m128d, "cvttsd2si")
__INTRINSIC __m128d _mm_cvtsi32_sd(__m128d __a, int __b) {
  __asm__("%vcvtsi2sd %1, %d0" : "+x"(__a) : "r"(__b));
  return __a;
}
__INTRINSIC double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
__INTRINSIC int _mm_cvtsi128_si32(__m128i __a) { return ((__v4si)__a)[0]; }
__INTRINSIC __m128i _mm_cvtsi32_si128(int __a) { return (__m128i)(__v4si){__a}; }
__INTRINSIC __m64 _mm_movepi64_pi64(__m128i __a) { return (__m64)__a[0]; }
__INTRINSIC __m128i _mm_movpi64_epi64(__m64 __a) { return (__m128i){(long long)__a}; }
#ifdef __x86_64__
__TO_INTEGER(_mm_cvtsd_si64, long long, __m128d, "cvtsd2si")
__TO_INTEGER(_mm_cvttsd_si64, long long, __m128d, "cvttsd2si")
__INTRINSIC __m128d _mm_cvtsi64_sd(__m128d __a, long long __b) {
  __asm__("%vcvtsi2sd %1, %d0" : "+x"(__a) : "r"(__b));
  return __a;
}
__INTRINSIC long long _mm_cvtsi128_si64(__m128i __a) { return __a[0]; }
__INTRINSIC __m128i _mm_cvtsi64_si128(long long __a) { return (__m128i){__a}; }
__INTRINSIC void _mm_stream_si64(long long *__p, long long __a) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__a)); }
#define _mm_cvtsd_si64x _mm_cvtsd_si64
#define _mm_cvttsd_si64x _mm_cvttsd_si64
#define _mm_cvtsi64x_sd _mm_cvtsi64_sd
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
#endif

/* Caches and ordering */
__INTRINSIC void _mm_clflush(const void *__p) { __asm__ __volatile__("clflush (%0)" : : "r"(__p) : "memory"); }
__INTRINSIC void _mm_lfence(void) { __asm__ __volatile__("lfence" : : : "memory"); }
__INTRINSIC void _mm_mfence(void) { __asm__ __volatile__("mfence" : : : "memory"); }

#undef __EXTENSION

#endif
