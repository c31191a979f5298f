/* The intrinsics for general registers that need no extension. */
#ifndef __INTRINSICS_GENERAL_H
#define __INTRINSICS_GENERAL_H

#include <intrinsics/definitions.h>

#define __EXTENSION "sse2"

__INTRINSIC int __bsfd(int __a) { return __builtin_ctz(__a); }
__INTRINSIC int __bsrd(int __a) { return 31 - __builtin_clz(__a); }
__INTRINSIC int __bswapd(int __a) { return __builtin_bswap32(__a); }
__INTRINSIC int __popcntd(unsigned __a) { return __builtin_popcount(__a); }
__INTRINSIC unsigned char __rolb(unsigned char __a, int __count) {
  return __a << (__count & 7) | __a >> (-__count & 7);
}
__INTRINSIC unsigned char __rorb(unsigned char __a, int __count) {
  return __a >> (__count & 7) | __a << (-__count & 7);
}
__INTRINSIC unsigned short __rolw(unsigned short __a, int __count) {
  return __a << (__count & 15) | __a >> (-__count & 15);
}
__INTRINSIC unsigned short __rorw(unsigned short __a, int __count) {
  return __a >> (__count & 15) | __a << (-__count & 15);
}
__INTRINSIC unsigned __rold(unsigned __a, int __count) { return __a << (__count & 31) | __a >> (-__count & 31); }
__INTRINSIC unsigned __rord(unsigned __a, int __count) { return __a >> (__count & 31) | __a << (-__count & 31); }
__INTRINSIC unsigned char _addcarry_u32(unsigned char __carry, unsigned __a, unsigned __b, unsigned *__result) {
  int __overflows = __builtin_add_overflow(__a, __b, &__a);
  return __overflows | __builtin_add_overflow(__a, __carry != 0, __result);
}
__INTRINSIC unsigned char _subborrow_u32(unsigned char __carry, unsigned __a, unsigned __b, unsigned *__result) {
  int __overflows = __builtin_sub_overflow(__a, __b, &__a);
  return __overflows | __builtin_sub_overflow(__a, __carry != 0, __result);
}
#define _bit_scan_forward __bsfd
#define _bit_scan_reverse __bsrd
#define _bswap __bswapd
#define _popcnt32 __popcntd
#define _rotwl __rolw
#define _rotwr __rorw
#define _rotl __rold
#define _rotr __rord

#ifdef __x86_64__
__INTRINSIC int __bsfq(long long __a) { return __builtin_ctzll(__a); }
__INTRINSIC int __bsrq(long long __a) { return 63 - __builtin_clzll(__a); }
__INTRINSIC long long __bswapq(long long __a) { return __builtin_bswap64(__a); }
__INTRINSIC long long __popcntq(unsigned long long __a) { return __builtin_popcountll(__a); }
__INTRINSIC unsigned long long __rolq(unsigned long long __a, int __count) {
  return __a << (__count & 63) | __a >> (-__count & 63);
}
__INTRINSIC unsigned long long __rorq(unsigned long long __a, int __count) {
  return __a >> (__count & 63) | __a << (-__count & 63);
}
__INTRINSIC unsigned char _addcarry_u64(unsigned char __carry, unsigned long long __a, unsigned long long __b, unsigned
    long long *__result) {
  int __overflows = __builtin_add_overflow(__a, __b, &__a);
  return __overflows | __builtin_add_overflow(__a, __carry != 0, __result);
}
__INTRINSIC unsigned char _subborrow_u64(unsigned char __carry, unsigned long long __a, unsigned long long __b, unsigned
    long long *__result) {
  int __overflows = __builtin_sub_overflow(__a, __b, &__a);
  return __overflows | __builtin_sub_overflow(__a, __carry != 0, __result);
}
#define _bswap64 __bswapq
#define _popcnt64 __popcntq
#define _lrotl __rolq
#define _lrotr __rorq
#else
#define _lrotl __rold
#define _lrotr __rord
#endif

__INTRINSIC unsigned long long __rdtsc(void) {
  unsigned __low, __high;
  __asm__ __volatile__("rdtsc" : "=a"(__low), "=d"(__high));
  return (unsigned long long)__high << 32 | __low;
}
__INTRINSIC unsigned long long __rdtscp(unsigned *__processor) {
  unsigned __low, __high;
  __asm__ __volatile__("rdtscp" : "=a"(__low), "=d"(__high), "=c"(*__processor));
  return (unsigned long long)__high << 32 | __low;
}
__INTRINSIC unsigned long long _xgetbv(unsigned __number) {
  unsigned __low, __high;
  __asm__ __volatile__("xgetbv" : "=a"(__low), "=d"(__high) : "c"(__number));
  return (unsigned long long)__high << 32 | __low;
}
#define _rdtsc __rdtsc
#define _rdtscp __rdtscp
#define _XCR_XFEATURE_ENABLED_MASK 0

#undef __EXTENSION

#endif
