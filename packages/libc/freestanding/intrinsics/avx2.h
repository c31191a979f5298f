/* AVX2: arithmetic on 256 bits of integers, broadcasts, permutations and gathers. */
#ifndef __INTRINSICS_AVX2_H
#define __INTRINSICS_AVX2_H

#include <intrinsics/avx.h>

#define __EXTENSION "avx2"
__REQUIREMENT(avx2)

/* Arithmetic */
__OPERATOR(_mm256_add_epi8, __m256i, __v32qu, +)
__OPERATOR(_mm256_add_epi16, __m256i, __v16hu, +)
__OPERATOR(_mm256_add_epi32, __m256i, __v8su, +)
__OPERATOR(_mm256_add_epi64, __m256i, __v4du, +)
__OPERATOR(_mm256_sub_epi8, __m256i, __v32qu, -)
__OPERATOR(_mm256_sub_epi16, __m256i, __v16hu, -)
__OPERATOR(_mm256_sub_epi32, __m256i, __v8su, -)
__OPERATOR(_mm256_sub_epi64, __m256i, __v4du, -)
__OPERATOR(_mm256_mullo_epi16, __m256i, __v16hu, *)
__OPERATOR(_mm256_mullo_epi32, __m256i, __v8su, *)
__OPERATOR(_mm256_cmpeq_epi8, __m256i, __v32qs, ==)
__OPERATOR(_mm256_cmpeq_epi16, __m256i, __v16hi, ==)
__OPERATOR(_mm256_cmpeq_epi32, __m256i, __v8si, ==)
__OPERATOR(_mm256_cmpeq_epi64, __m256i, __v4di, ==)
__OPERATOR(_mm256_cmpgt_epi8, __m256i, __v32qs, >)
__OPERATOR(_mm256_cmpgt_epi16, __m256i, __v16hi, >)
__OPERATOR(_mm256_cmpgt_epi32, __m256i, __v8si, >)
__OPERATOR(_mm256_cmpgt_epi64, __m256i, __v4di, >)
__AVX_BINARY(_mm256_adds_epi8, __m256i, "paddsb")
__AVX_BINARY(_mm256_adds_epi16, __m256i, "paddsw")
__AVX_BINARY(_mm256_adds_epu8, __m256i, "paddusb")
__AVX_BINARY(_mm256_adds_epu16, __m256i, "paddusw")
__AVX_BINARY(_mm256_subs_epi8, __m256i, "psubsb")
__AVX_BINARY(_mm256_subs_epi16, __m256i, "psubsw")
__AVX_BINARY(_mm256_subs_epu8, __m256i, "psubusb")
__AVX_BINARY(_mm256_subs_epu16, __m256i, "psubusw")
__AVX_BINARY(_mm256_mulhi_epi16, __m256i, "pmulhw")
__AVX_BINARY(_mm256_mulhi_epu16, __m256i, "pmulhuw")
__AVX_BINARY(_mm256_mul_epu32, __m256i, "pmuludq")
__AVX_BINARY(_mm256_madd_epi16, __m256i, "pmaddwd")
__AVX_BINARY(_mm256_sad_epu8, __m256i, "psadbw")
__AVX_BINARY(_mm256_avg_epu8, __m256i, "pavgb")
__AVX_BINARY(_mm256_avg_epu16, __m256i, "pavgw")
__AVX_BINARY(_mm256_min_epu8, __m256i, "pminub")
__AVX_BINARY(_mm256_max_epu8, __m256i, "pmaxub")
__AVX_BINARY(_mm256_min_epi16, __m256i, "pminsw")
__AVX_BINARY(_mm256_max_epi16, __m256i, "pmaxsw")
__AVX_BINARY(_mm256_packs_epi16, __m256i, "packsswb")
__AVX_BINARY(_mm256_packs_epi32, __m256i, "packssdw")
__AVX_BINARY(_mm256_packus_epi16, __m256i, "packuswb")
__AVX_BINARY(_mm256_shuffle_epi8, __m256i, "pshufb")
__AVX_BINARY(_mm256_hadd_epi16, __m256i, "phaddw")
__AVX_BINARY(_mm256_hadd_epi32, __m256i, "phaddd")
__AVX_BINARY(_mm256_hadds_epi16, __m256i, "phaddsw")
__AVX_BINARY(_mm256_hsub_epi16, __m256i, "phsubw")
__AVX_BINARY(_mm256_hsub_epi32, __m256i, "phsubd")
__AVX_BINARY(_mm256_hsubs_epi16, __m256i, "phsubsw")
__AVX_BINARY(_mm256_maddubs_epi16, __m256i, "pmaddubsw")
__AVX_BINARY(_mm256_mulhrs_epi16, __m256i, "pmulhrsw")
__AVX_BINARY(_mm256_sign_epi8, __m256i, "psignb")
__AVX_BINARY(_mm256_sign_epi16, __m256i, "psignw")
__AVX_BINARY(_mm256_sign_epi32, __m256i, "psignd")
__AVX_BINARY(_mm256_min_epi8, __m256i, "pminsb")
__AVX_BINARY(_mm256_max_epi8, __m256i, "pmaxsb")
__AVX_BINARY(_mm256_min_epu16, __m256i, "pminuw")
__AVX_BINARY(_mm256_max_epu16, __m256i, "pmaxuw")
__AVX_BINARY(_mm256_min_epi32, __m256i, "pminsd")
__AVX_BINARY(_mm256_max_epi32, __m256i, "pmaxsd")
__AVX_BINARY(_mm256_min_epu32, __m256i, "pminud")
__AVX_BINARY(_mm256_max_epu32, __m256i, "pmaxud")
__AVX_BINARY(_mm256_mul_epi32, __m256i, "pmuldq")
__AVX_BINARY(_mm256_packus_epi32, __m256i, "packusdw")
__UNARY(_mm256_abs_epi8, __m256i, __m256i, "pabsb")
__UNARY(_mm256_abs_epi16, __m256i, __m256i, "pabsw")
__UNARY(_mm256_abs_epi32, __m256i, __m256i, "pabsd")
__UNARY(_mm256_cvtepi8_epi16, __m256i, __m128i, "pmovsxbw")
__UNARY(_mm256_cvtepi8_epi32, __m256i, __m128i, "pmovsxbd")
__UNARY(_mm256_cvtepi8_epi64, __m256i, __m128i, "pmovsxbq")
__UNARY(_mm256_cvtepi16_epi32, __m256i, __m128i, "pmovsxwd")
__UNARY(_mm256_cvtepi16_epi64, __m256i, __m128i, "pmovsxwq")
__UNARY(_mm256_cvtepi32_epi64, __m256i, __m128i, "pmovsxdq")
__UNARY(_mm256_cvtepu8_epi16, __m256i, __m128i, "pmovzxbw")
__UNARY(_mm256_cvtepu8_epi32, __m256i, __m128i, "pmovzxbd")
__UNARY(_mm256_cvtepu8_epi64, __m256i, __m128i, "pmovzxbq")
__UNARY(_mm256_cvtepu16_epi32, __m256i, __m128i, "pmovzxwd")
__UNARY(_mm256_cvtepu16_epi64, __m256i, __m128i, "pmovzxwq")
__UNARY(_mm256_cvtepu32_epi64, __m256i, __m128i, "pmovzxdq")
#define _mm256_mpsadbw_epu8(a, b, offsets) __AVX_BINARY_WITH(avx2, __m256i, "mpsadbw", a, b, offsets)
__OPERATOR(_mm256_and_si256, __m256i, __v4du, &)
__OPERATOR(_mm256_or_si256, __m256i, __v4du, |)
__OPERATOR(_mm256_xor_si256, __m256i, __v4du, ^)
__INTRINSIC __m256i _mm256_andnot_si256(__m256i __a, __m256i __b) { return (__m256i)(~(__v4du)__a & (__v4du)__b); }

/* Shifts */
__LOGICAL_SHIFT(_mm256_slli_epi16, __m256i, __v16hu, <<, 16)
__LOGICAL_SHIFT(_mm256_slli_epi32, __m256i, __v8su, <<, 32)
__LOGICAL_SHIFT(_mm256_slli_epi64, __m256i, __v4du, <<, 64)
__LOGICAL_SHIFT(_mm256_srli_epi16, __m256i, __v16hu, >>, 16)
__LOGICAL_SHIFT(_mm256_srli_epi32, __m256i, __v8su, >>, 32)
__LOGICAL_SHIFT(_mm256_srli_epi64, __m256i, __v4du, >>, 64)
__ARITHMETIC_SHIFT(_mm256_srai_epi16, __m256i, __v16hi, 16)
__ARITHMETIC_SHIFT(_mm256_srai_epi32, __m256i, __v8si, 32)
__AVX_MIXED(_mm256_sll_epi16, __m256i, __m128i, "psllw")
__AVX_MIXED(_mm256_sll_epi32, __m256i, __m128i, "pslld")
__AVX_MIXED(_mm256_sll_epi64, __m256i, __m128i, "psllq")
__AVX_MIXED(_mm256_srl_epi16, __m256i, __m128i, "psrlw")
__AVX_MIXED(_mm256_srl_epi32, __m256i, __m128i, "psrld")
__AVX_MIXED(_mm256_srl_epi64, __m256i, __m128i, "psrlq")
__AVX_MIXED(_mm256_sra_epi16, __m256i, __m128i, "psraw")
__AVX_MIXED(_mm256_sra_epi32, __m256i, __m128i, "psrad")
__AVX_BINARY(_mm_sllv_epi32, __m128i, "psllvd")
__AVX_BINARY(_mm_sllv_epi64, __m128i, "psllvq")
__AVX_BINARY(_mm_srlv_epi32, __m128i, "psrlvd")
__AVX_BINARY(_mm_srlv_epi64, __m128i, "psrlvq")
__AVX_BINARY(_mm_srav_epi32, __m128i, "psravd")
__AVX_BINARY(_mm256_sllv_epi32, __m256i, "psllvd")
__AVX_BINARY(_mm256_sllv_epi64, __m256i, "psllvq")
__AVX_BINARY(_mm256_srlv_epi32, __m256i, "psrlvd")
__AVX_BINARY(_mm256_srlv_epi64, __m256i, "psrlvq")
__AVX_BINARY(_mm256_srav_epi32, __m256i, "psravd")

/* Moving lanes */
__AVX_BINARY(_mm256_unpacklo_epi8, __m256i, "punpcklbw")
__AVX_BINARY(_mm256_unpackhi_epi8, __m256i, "punpckhbw")
__AVX_BINARY(_mm256_unpacklo_epi16, __m256i, "punpcklwd")
__AVX_BINARY(_mm256_unpackhi_epi16, __m256i, "punpckhwd")
__AVX_BINARY(_mm256_unpacklo_epi32, __m256i, "punpckldq")
__AVX_BINARY(_mm256_unpackhi_epi32, __m256i, "punpckhdq")
__AVX_BINARY(_mm256_unpacklo_epi64, __m256i, "punpcklqdq")
__AVX_BINARY(_mm256_unpackhi_epi64, __m256i, "punpckhqdq")
__AVX_BLEND(_mm256_blendv_epi8, __m256i, "pblendvb")
__TO_INTEGER(_mm256_movemask_epi8, int, __m256i, "pmovmskb")
__INTRINSIC __m256i _mm256_permutevar8x32_epi32(__m256i __a, __m256i __order) {
  __asm__("vpermd %1, %2, %0" : "=x"(__a) : "x"(__a), "x"(__order));
  return __a;
}
__INTRINSIC __m256 _mm256_permutevar8x32_ps(__m256 __a, __m256i __order) {
  __asm__("vpermps %1, %2, %0" : "=x"(__a) : "x"(__a), "x"(__order));
  return __a;
}
#define _mm256_shuffle_epi32(a, order) __UNARY_WITH(avx2, __m256i, __m256i, "pshufd", a, order)
#define _mm256_shufflelo_epi16(a, order) __UNARY_WITH(avx2, __m256i, __m256i, "pshuflw", a, order)
#define _mm256_shufflehi_epi16(a, order) __UNARY_WITH(avx2, __m256i, __m256i, "pshufhw", a, order)
#define _mm256_permute4x64_epi64(a, order) __UNARY_WITH(avx2, __m256i, __m256i, "permq", a, order)
#define _mm256_permute4x64_pd(a, order) __UNARY_WITH(avx2, __m256d, __m256d, "permpd", a, order)
#define _mm256_slli_si256(a, bytes) __UNARY_WITH(avx2, __m256i, __m256i, "pslldq", a, bytes)
#define _mm256_srli_si256(a, bytes) __UNARY_WITH(avx2, __m256i, __m256i, "psrldq", a, bytes)
#define _mm256_bslli_epi128 _mm256_slli_si256
#define _mm256_bsrli_epi128 _mm256_srli_si256
#define _mm256_alignr_epi8(a, b, bytes) __AVX_BINARY_WITH(avx2, __m256i, "palignr", a, b, bytes)
#define _mm256_blend_epi16(a, b, mask) __AVX_BINARY_WITH(avx2, __m256i, "pblendw", a, b, mask)
#define _mm256_blend_epi32(a, b, mask) __AVX_BINARY_WITH(avx2, __m256i, "pblendd", a, b, mask)
#define _mm256_permute2x128_si256(a, b, halves) __AVX_BINARY_WITH(avx2, __m256i, "perm2i128", a, b, halves)
#define _mm_blend_epi32(a, b, mask) __AVX_BINARY_WITH(avx2, __m128i, "pblendd", a, b, mask)
#define _mm256_extracti128_si256(a, half) __UNARY_WITH(avx2, __m128i, __m256i, "extracti128", a, half)
#define _mm256_inserti128_si256(a, b, half) __AVX_MIXED_WITH(avx2, __m256i, __m128i, "inserti128", a, b, half)

/* Broadcasts */
__UNARY(_mm_broadcastb_epi8, __m128i, __m128i, "pbroadcastb")
__UNARY(_mm_broadcastw_epi16, __m128i, __m128i, "pbroadcastw")
__UNARY(_mm_broadcastd_epi32, __m128i, __m128i, "pbroadcastd")
__UNARY(_mm_broadcastq_epi64, __m128i, __m128i, "pbroadcastq")
__UNARY(_mm256_broadcastb_epi8, __m256i, __m128i, "pbroadcastb")
__UNARY(_mm256_broadcastw_epi16, __m256i, __m128i, "pbroadcastw")
__UNARY(_mm256_broadcastd_epi32, __m256i, __m128i, "pbroadcastd")
__UNARY(_mm256_broadcastq_epi64, __m256i, __m128i, "pbroadcastq")
__UNARY(_mm_broadcastss_ps, __m128, __m128, "broadcastss")
__UNARY(_mm_broadcastsd_pd, __m128d, __m128d, "movddup")
__UNARY(_mm256_broadcastss_ps, __m256, __m128, "broadcastss")
__UNARY(_mm256_broadcastsd_pd, __m256d, __m128d, "broadcastsd")
__INTRINSIC __m256i _mm256_broadcastsi128_si256(__m128i __a) { return _mm256_set_m128i(__a, __a); }
#define _mm_broadcastsi128_si256 _mm256_broadcastsi128_si256

/* Memory */
__INTRINSIC __m256i _mm256_stream_load_si256(const __m256i *__p) {
  __m256i __r;
  __asm__("%vmovntdqa %1, %0" : "=x"(__r) : "m"(*__p));
  return __r;
}
__MASKED(_mm_maskload_epi32, _mm_maskstore_epi32, __m128i, __m128i, int, "pmaskmovd")
__MASKED(_mm256_maskload_epi32, _mm256_maskstore_epi32, __m256i, __m256i, int, "pmaskmovd")
__MASKED(_mm_maskload_epi64, _mm_maskstore_epi64, __m128i, __m128i, long long, "pmaskmovq")
__MASKED(_mm256_maskload_epi64, _mm256_maskstore_epi64, __m256i, __m256i, long long, "pmaskmovq")

/* A gather needs its result, indexes and mask in three different registers, and clears the mask. */
#define __GATHER(type, index_type, instruction, others, base, indexes, mask, scale) \
  __extension__({                                                             \
    type __result = (type)(others), __pending = (type)(mask);                 \
    __needs_avx2();                                                           \
    __asm__("v" instruction " %1, (%2,%3,%c4), %0"                            \
            : "+&x"(__result), "+&x"(__pending)                               \
            : "r"((const void *)(base)), "x"((index_type)(indexes)), "n"(scale) \
            : "memory");                                                      \
    __result;                                                                 \
  })
#define __GATHER_ALL(type, index_type, instruction, base, indexes, scale) \
  __GATHER(type, index_type, instruction, (type){0}, base, indexes, (type){0} == (type){0}, scale)
#define _mm_mask_i32gather_epi32(...) __GATHER(__m128i, __m128i, "pgatherdd", __VA_ARGS__)
#define _mm_i32gather_epi32(...) __GATHER_ALL(__m128i, __m128i, "pgatherdd", __VA_ARGS__)
#define _mm_mask_i32gather_epi64(...) __GATHER(__m128i, __m128i, "pgatherdq", __VA_ARGS__)
#define _mm_i32gather_epi64(...) __GATHER_ALL(__m128i, __m128i, "pgatherdq", __VA_ARGS__)
#define _mm_mask_i32gather_ps(...) __GATHER(__m128, __m128i, "gatherdps", __VA_ARGS__)
#define _mm_i32gather_ps(...) __GATHER_ALL(__m128, __m128i, "gatherdps", __VA_ARGS__)
#define _mm_mask_i32gather_pd(...) __GATHER(__m128d, __m128i, "gatherdpd", __VA_ARGS__)
#define _mm_i32gather_pd(...) __GATHER_ALL(__m128d, __m128i, "gatherdpd", __VA_ARGS__)
#define _mm_mask_i64gather_epi32(...) __GATHER(__m128i, __m128i, "pgatherqd", __VA_ARGS__)
#define _mm_i64gather_epi32(...) __GATHER_ALL(__m128i, __m128i, "pgatherqd", __VA_ARGS__)
#define _mm_mask_i64gather_epi64(...) __GATHER(__m128i, __m128i, "pgatherqq", __VA_ARGS__)
#define _mm_i64gather_epi64(...) __GATHER_ALL(__m128i, __m128i, "pgatherqq", __VA_ARGS__)
#define _mm_mask_i64gather_ps(...) __GATHER(__m128, __m128i, "gatherqps", __VA_ARGS__)
#define _mm_i64gather_ps(...) __GATHER_ALL(__m128, __m128i, "gatherqps", __VA_ARGS__)
#define _mm_mask_i64gather_pd(...) __GATHER(__m128d, __m128i, "gatherqpd", __VA_ARGS__)
#define _mm_i64gather_pd(...) __GATHER_ALL(__m128d, __m128i, "gatherqpd", __VA_ARGS__)
#define _mm256_mask_i32gather_epi32(...) __GATHER(__m256i, __m256i, "pgatherdd", __VA_ARGS__)
#define _mm256_i32gather_epi32(...) __GATHER_ALL(__m256i, __m256i, "pgatherdd", __VA_ARGS__)
#define _mm256_mask_i32gather_epi64(...) __GATHER(__m256i, __m128i, "pgatherdq", __VA_ARGS__)
#define _mm256_i32gather_epi64(...) __GATHER_ALL(__m256i, __m128i, "pgatherdq", __VA_ARGS__)
#define _mm256_mask_i32gather_ps(...) __GATHER(__m256, __m256i, "gatherdps", __VA_ARGS__)
#define _mm256_i32gather_ps(...) __GATHER_ALL(__m256, __m256i, "gatherdps", __VA_ARGS__)
#define _mm256_mask_i32gather_pd(...) __GATHER(__m256d, __m128i, "gatherdpd", __VA_ARGS__)
#define _mm256_i32gather_pd(...) __GATHER_ALL(__m256d, __m128i, "gatherdpd", __VA_ARGS__)
#define _mm256_mask_i64gather_epi32(...) __GATHER(__m128i, __m256i, "pgatherqd", __VA_ARGS__)
#define _mm256_i64gather_epi32(...) __GATHER_ALL(__m128i, __m256i, "pgatherqd", __VA_ARGS__)
#define _mm256_mask_i64gather_epi64(...) __GATHER(__m256i, __m256i, "pgatherqq", __VA_ARGS__)
#define _mm256_i64gather_epi64(...) __GATHER_ALL(__m256i, __m256i, "pgatherqq", __VA_ARGS__)
#define _mm256_mask_i64gather_ps(...) __GATHER(__m128, __m256i, "gatherqps", __VA_ARGS__)
#define _mm256_i64gather_ps(...) __GATHER_ALL(__m128, __m256i, "gatherqps", __VA_ARGS__)
#define _mm256_mask_i64gather_pd(...) __GATHER(__m256d, __m256i, "gatherqpd", __VA_ARGS__)
#define _mm256_i64gather_pd(...) __GATHER_ALL(__m256d, __m256i, "gatherqpd", __VA_ARGS__)

#undef __EXTENSION

#endif
