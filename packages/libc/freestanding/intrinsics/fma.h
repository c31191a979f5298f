/* FMA: a product and a sum with one rounding. */
#ifndef __INTRINSICS_FMA_H
#define __INTRINSICS_FMA_H

#include <intrinsics/avx.h>

#define __EXTENSION "fma"

#define __FUSED(name, type, instruction)                                      \
  __INTRINSIC type name(type __a, type __b, type __c) {                       \
    __asm__("v" instruction " %2, %1, %0" : "+x"(__a) : "x"(__b), "x"(__c));  \
    return __a;                                                               \
  }
__FUSED(_mm_fmadd_ss, __m128, "fmadd213ss")
__FUSED(_mm_fmadd_sd, __m128d, "fmadd213sd")
__FUSED(_mm_fmadd_ps, __m128, "fmadd213ps")
__FUSED(_mm_fmadd_pd, __m128d, "fmadd213pd")
__FUSED(_mm256_fmadd_ps, __m256, "fmadd213ps")
__FUSED(_mm256_fmadd_pd, __m256d, "fmadd213pd")
__FUSED(_mm_fmsub_ss, __m128, "fmsub213ss")
__FUSED(_mm_fmsub_sd, __m128d, "fmsub213sd")
__FUSED(_mm_fmsub_ps, __m128, "fmsub213ps")
__FUSED(_mm_fmsub_pd, __m128d, "fmsub213pd")
__FUSED(_mm256_fmsub_ps, __m256, "fmsub213ps")
__FUSED(_mm256_fmsub_pd, __m256d, "fmsub213pd")
__FUSED(_mm_fnmadd_ss, __m128, "fnmadd213ss")
__FUSED(_mm_fnmadd_sd, __m128d, "fnmadd213sd")
__FUSED(_mm_fnmadd_ps, __m128, "fnmadd213ps")
__FUSED(_mm_fnmadd_pd, __m128d, "fnmadd213pd")
__FUSED(_mm256_fnmadd_ps, __m256, "fnmadd213ps")
__FUSED(_mm256_fnmadd_pd, __m256d, "fnmadd213pd")
__FUSED(_mm_fnmsub_ss, __m128, "fnmsub213ss")
__FUSED(_mm_fnmsub_sd, __m128d, "fnmsub213sd")
__FUSED(_mm_fnmsub_ps, __m128, "fnmsub213ps")
__FUSED(_mm_fnmsub_pd, __m128d, "fnmsub213pd")
__FUSED(_mm256_fnmsub_ps, __m256, "fnmsub213ps")
__FUSED(_mm256_fnmsub_pd, __m256d, "fnmsub213pd")
__FUSED(_mm_fmaddsub_ps, __m128, "fmaddsub213ps")
__FUSED(_mm_fmaddsub_pd, __m128d, "fmaddsub213pd")
__FUSED(_mm256_fmaddsub_ps, __m256, "fmaddsub213ps")
__FUSED(_mm256_fmaddsub_pd, __m256d, "fmaddsub213pd")
__FUSED(_mm_fmsubadd_ps, __m128, "fmsubadd213ps")
__FUSED(_mm_fmsubadd_pd, __m128d, "fmsubadd213pd")
__FUSED(_mm256_fmsubadd_ps, __m256, "fmsubadd213ps")
__FUSED(_mm256_fmsubadd_pd, __m256d, "fmsubadd213pd")

#undef __EXTENSION

#endif
