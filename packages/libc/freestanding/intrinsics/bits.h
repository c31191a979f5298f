/* BMI1, BMI2 and LZCNT: operations on the bits of general registers. */
#ifndef __INTRINSICS_BITS_H
#define __INTRINSICS_BITS_H

#include <intrinsics/definitions.h>

#define __COUNT(name, type, instruction)                                      \
  __INTRINSIC type name(type __a) {                                           \
    __asm__(instruction " %0, %0" : "+r"(__a));                               \
    return __a;                                                               \
  }
#define __SCALAR(name, type, instruction)                                     \
  __INTRINSIC type name(type __a, type __b) {                                 \
    __asm__(instruction " %2, %1, %0" : "=r"(__a) : "r"(__a), "r"(__b));      \
    return __a;                                                               \
  }

#define __EXTENSION "bmi"
__COUNT(_tzcnt_u16, unsigned short, "tzcnt")
#define __tzcnt_u16 _tzcnt_u16
__INTRINSIC unsigned _andn_u32(unsigned __a, unsigned __b) { return ~__a & __b; }
__INTRINSIC unsigned _blsi_u32(unsigned __a) { return __a & -__a; }
__INTRINSIC unsigned _blsmsk_u32(unsigned __a) { return __a ^ (__a - 1); }
__INTRINSIC unsigned _blsr_u32(unsigned __a) { return __a & (__a - 1); }
__COUNT(_tzcnt_u32, unsigned, "tzcnt")
__SCALAR(__bextr_u32, unsigned, "bextr")
__INTRINSIC unsigned _bextr_u32(unsigned __a, unsigned __start, unsigned __length) {
  return __bextr_u32(__a, (__start & 255) | (__length & 255) << 8);
}
#define __andn_u32 _andn_u32
#define __blsi_u32 _blsi_u32
#define __blsmsk_u32 _blsmsk_u32
#define __blsr_u32 _blsr_u32
#define __tzcnt_u32 _tzcnt_u32
#ifdef __x86_64__
__INTRINSIC unsigned long long _andn_u64(unsigned long long __a, unsigned long long __b) { return ~__a & __b; }
__INTRINSIC unsigned long long _blsi_u64(unsigned long long __a) { return __a & -__a; }
__INTRINSIC unsigned long long _blsmsk_u64(unsigned long long __a) { return __a ^ (__a - 1); }
__INTRINSIC unsigned long long _blsr_u64(unsigned long long __a) { return __a & (__a - 1); }
__COUNT(_tzcnt_u64, unsigned long long, "tzcnt")
__SCALAR(__bextr_u64, unsigned long long, "bextr")
__INTRINSIC unsigned long long _bextr_u64(unsigned long long __a, unsigned __start, unsigned __length) {
  return __bextr_u64(__a, (__start & 255) | (__length & 255) << 8);
}
#define __andn_u64 _andn_u64
#define __blsi_u64 _blsi_u64
#define __blsmsk_u64 _blsmsk_u64
#define __blsr_u64 _blsr_u64
#define __tzcnt_u64 _tzcnt_u64
#endif
#undef __EXTENSION

#define __EXTENSION "bmi2"
__SCALAR(_bzhi_u32, unsigned, "bzhi")
__SCALAR(_pdep_u32, unsigned, "pdep")
__SCALAR(_pext_u32, unsigned, "pext")
__INTRINSIC unsigned _mulx_u32(unsigned __a, unsigned __b, unsigned *__high) {
  *__high = (unsigned long long)__a * __b >> 32;
  return __a * __b;
}
#ifdef __x86_64__
__SCALAR(_bzhi_u64, unsigned long long, "bzhi")
__SCALAR(_pdep_u64, unsigned long long, "pdep")
__SCALAR(_pext_u64, unsigned long long, "pext")
__INTRINSIC unsigned long long _mulx_u64(unsigned long long __a, unsigned long long __b, unsigned long long *__high) {
  *__high = (unsigned __int128)__a * __b >> 64;
  return __a * __b;
}
#endif
#undef __EXTENSION

#define __EXTENSION "lzcnt"
__COUNT(__lzcnt16, unsigned short, "lzcnt")
__COUNT(_lzcnt_u32, unsigned, "lzcnt")
#define __lzcnt32 _lzcnt_u32
#ifdef __x86_64__
__COUNT(_lzcnt_u64, unsigned long long, "lzcnt")
#define __lzcnt64 _lzcnt_u64
#endif
#undef __EXTENSION

#endif
