/* SSE4.2: searches in strings, and CRC-32C. */
#ifndef _NMMINTRIN_H_INCLUDED
#define _NMMINTRIN_H_INCLUDED

#include <popcntintrin.h>
#include <smmintrin.h>

#define __EXTENSION "sse4.2"
__REQUIREMENT(sse4_2)

__OPERATOR(_mm_cmpgt_epi64, __m128i, __v2di, >)

__INTRINSIC unsigned _mm_crc32_u8(unsigned __crc, unsigned char __a) {
  __asm__("crc32b %1, %0" : "+r"(__crc) : "q"(__a));
  return __crc;
}
__INTRINSIC unsigned _mm_crc32_u16(unsigned __crc, unsigned short __a) {
  __asm__("crc32w %1, %0" : "+r"(__crc) : "r"(__a));
  return __crc;
}
__INTRINSIC unsigned _mm_crc32_u32(unsigned __crc, unsigned __a) {
  __asm__("crc32l %1, %0" : "+r"(__crc) : "r"(__a));
  return __crc;
}
#ifdef __x86_64__
__INTRINSIC unsigned long long _mm_crc32_u64(unsigned long long __crc, unsigned long long __a) {
  __asm__("crc32q %1, %0" : "+r"(__crc) : "r"(__a));
  return __crc;
}
#endif

#define _SIDD_UBYTE_OPS 0x00
#define _SIDD_UWORD_OPS 0x01
#define _SIDD_SBYTE_OPS 0x02
#define _SIDD_SWORD_OPS 0x03
#define _SIDD_CMP_EQUAL_ANY 0x00
#define _SIDD_CMP_RANGES 0x04
#define _SIDD_CMP_EQUAL_EACH 0x08
#define _SIDD_CMP_EQUAL_ORDERED 0x0c
#define _SIDD_POSITIVE_POLARITY 0x00
#define _SIDD_NEGATIVE_POLARITY 0x10
#define _SIDD_MASKED_POSITIVE_POLARITY 0x20
#define _SIDD_MASKED_NEGATIVE_POLARITY 0x30
#define _SIDD_LEAST_SIGNIFICANT 0x00
#define _SIDD_MOST_SIGNIFICANT 0x40
#define _SIDD_BIT_MASK 0x00
#define _SIDD_UNIT_MASK 0x40

/* Strings that end at a zero, and strings of given lengths. The form that gives an index in ecx also gives the flags. */
#define __IMPLICIT(a, b, mode) "x"((__m128i)(a)), "x"((__m128i)(b)), "n"((mode) & 255)
#define __EXPLICIT(a, a_length, b, b_length, mode) __IMPLICIT(a, b, mode), "a"((int)(a_length)), "d"((int)(b_length))
#define __STRING_FLAG(instruction, condition, operands) \
  __INSTRUCTION(sse4_2, int, "%v" instruction " %3, %2, %1; set" condition " %b0; movzbl %b0, %0", "=c", operands)
#define _mm_cmpistrm(...) __INSTRUCTION(sse4_2, __m128i, "%vpcmpistrm %3, %2, %1", "=Yz", __IMPLICIT(__VA_ARGS__))
#define _mm_cmpistri(...) __INSTRUCTION(sse4_2, int, "%vpcmpistri %3, %2, %1", "=c", __IMPLICIT(__VA_ARGS__))
#define _mm_cmpistra(...) __STRING_FLAG("pcmpistri", "a", __IMPLICIT(__VA_ARGS__))
#define _mm_cmpistrc(...) __STRING_FLAG("pcmpistri", "c", __IMPLICIT(__VA_ARGS__))
#define _mm_cmpistro(...) __STRING_FLAG("pcmpistri", "o", __IMPLICIT(__VA_ARGS__))
#define _mm_cmpistrs(...) __STRING_FLAG("pcmpistri", "s", __IMPLICIT(__VA_ARGS__))
#define _mm_cmpistrz(...) __STRING_FLAG("pcmpistri", "z", __IMPLICIT(__VA_ARGS__))
#define _mm_cmpestrm(...) __INSTRUCTION(sse4_2, __m128i, "%vpcmpestrm %3, %2, %1", "=Yz", __EXPLICIT(__VA_ARGS__))
#define _mm_cmpestri(...) __INSTRUCTION(sse4_2, int, "%vpcmpestri %3, %2, %1", "=c", __EXPLICIT(__VA_ARGS__))
#define _mm_cmpestra(...) __STRING_FLAG("pcmpestri", "a", __EXPLICIT(__VA_ARGS__))
#define _mm_cmpestrc(...) __STRING_FLAG("pcmpestri", "c", __EXPLICIT(__VA_ARGS__))
#define _mm_cmpestro(...) __STRING_FLAG("pcmpestri", "o", __EXPLICIT(__VA_ARGS__))
#define _mm_cmpestrs(...) __STRING_FLAG("pcmpestri", "s", __EXPLICIT(__VA_ARGS__))
#define _mm_cmpestrz(...) __STRING_FLAG("pcmpestri", "z", __EXPLICIT(__VA_ARGS__))

#undef __EXTENSION

#endif
