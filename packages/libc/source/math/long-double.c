typedef long double real;
#define NAME(function) function##l
#define LIMIT(property) LDBL_##property

#if __LDBL_MANT_DIG__ > __DBL_MANT_DIG__
#include "real/all.h"
#else
#include "through-double.h"
#endif
