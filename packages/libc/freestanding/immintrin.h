/* Intel's intrinsics up to AVX2. A function can use those of the extensions that the flags or its `target` allow. */
#ifndef _IMMINTRIN_H_INCLUDED
#define _IMMINTRIN_H_INCLUDED

#include <intrinsics/avx2.h>
#include <intrinsics/bits.h>
#include <intrinsics/f16c.h>
#include <intrinsics/fma.h>
#include <intrinsics/general.h>
#include <wmmintrin.h>

#endif
