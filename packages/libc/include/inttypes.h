#ifndef _INTTYPES_H
#define _INTTYPES_H

#include <stdint.h>

typedef struct { intmax_t quot, rem; } imaxdiv_t;

intmax_t imaxabs(intmax_t);
imaxdiv_t imaxdiv(intmax_t, intmax_t);
intmax_t strtoimax(const char *, char **, int);
uintmax_t strtoumax(const char *, char **, int);
intmax_t wcstoimax(const __WCHAR_TYPE__ *, __WCHAR_TYPE__ **, int);
uintmax_t wcstoumax(const __WCHAR_TYPE__ *, __WCHAR_TYPE__ **, int);

/* The length modifiers that differ between targets. Each type is the first of int, long and long long that fits. */
#if __INT_MAX__ > 32767
#define __LENGTH_32 ""
#else
#define __LENGTH_32 "l"
#endif
#if __LONG_MAX__ > 2147483647
#define __LENGTH_64 "l"
#else
#define __LENGTH_64 "ll"
#endif
#if INT_FAST16_MAX > __INT_MAX__
#define __LENGTH_FAST16 "l"
#else
#define __LENGTH_FAST16 ""
#endif
#if INT_FAST32_MAX > __INT_MAX__
#define __LENGTH_FAST32 "l"
#else
#define __LENGTH_FAST32 ""
#endif
#if INTPTR_MAX > __INT_MAX__
#define __LENGTH_PTR "l"
#else
#define __LENGTH_PTR ""
#endif

#define PRId8 "d"
#define PRIi8 "i"
#define PRIo8 "o"
#define PRIu8 "u"
#define PRIx8 "x"
#define PRIX8 "X"
#define SCNd8 "hhd"
#define SCNi8 "hhi"
#define SCNo8 "hho"
#define SCNu8 "hhu"
#define SCNx8 "hhx"

#define PRId16 "d"
#define PRIi16 "i"
#define PRIo16 "o"
#define PRIu16 "u"
#define PRIx16 "x"
#define PRIX16 "X"
#define SCNd16 "hd"
#define SCNi16 "hi"
#define SCNo16 "ho"
#define SCNu16 "hu"
#define SCNx16 "hx"

#define PRId32 __LENGTH_32 "d"
#define PRIi32 __LENGTH_32 "i"
#define PRIo32 __LENGTH_32 "o"
#define PRIu32 __LENGTH_32 "u"
#define PRIx32 __LENGTH_32 "x"
#define PRIX32 __LENGTH_32 "X"
#define SCNd32 __LENGTH_32 "d"
#define SCNi32 __LENGTH_32 "i"
#define SCNo32 __LENGTH_32 "o"
#define SCNu32 __LENGTH_32 "u"
#define SCNx32 __LENGTH_32 "x"

#define PRId64 __LENGTH_64 "d"
#define PRIi64 __LENGTH_64 "i"
#define PRIo64 __LENGTH_64 "o"
#define PRIu64 __LENGTH_64 "u"
#define PRIx64 __LENGTH_64 "x"
#define PRIX64 __LENGTH_64 "X"
#define SCNd64 __LENGTH_64 "d"
#define SCNi64 __LENGTH_64 "i"
#define SCNo64 __LENGTH_64 "o"
#define SCNu64 __LENGTH_64 "u"
#define SCNx64 __LENGTH_64 "x"

#define PRIdLEAST8 "d"
#define PRIiLEAST8 "i"
#define PRIoLEAST8 "o"
#define PRIuLEAST8 "u"
#define PRIxLEAST8 "x"
#define PRIXLEAST8 "X"
#define SCNdLEAST8 "hhd"
#define SCNiLEAST8 "hhi"
#define SCNoLEAST8 "hho"
#define SCNuLEAST8 "hhu"
#define SCNxLEAST8 "hhx"

#define PRIdLEAST16 "d"
#define PRIiLEAST16 "i"
#define PRIoLEAST16 "o"
#define PRIuLEAST16 "u"
#define PRIxLEAST16 "x"
#define PRIXLEAST16 "X"
#define SCNdLEAST16 "hd"
#define SCNiLEAST16 "hi"
#define SCNoLEAST16 "ho"
#define SCNuLEAST16 "hu"
#define SCNxLEAST16 "hx"

#define PRIdLEAST32 __LENGTH_32 "d"
#define PRIiLEAST32 __LENGTH_32 "i"
#define PRIoLEAST32 __LENGTH_32 "o"
#define PRIuLEAST32 __LENGTH_32 "u"
#define PRIxLEAST32 __LENGTH_32 "x"
#define PRIXLEAST32 __LENGTH_32 "X"
#define SCNdLEAST32 __LENGTH_32 "d"
#define SCNiLEAST32 __LENGTH_32 "i"
#define SCNoLEAST32 __LENGTH_32 "o"
#define SCNuLEAST32 __LENGTH_32 "u"
#define SCNxLEAST32 __LENGTH_32 "x"

#define PRIdLEAST64 __LENGTH_64 "d"
#define PRIiLEAST64 __LENGTH_64 "i"
#define PRIoLEAST64 __LENGTH_64 "o"
#define PRIuLEAST64 __LENGTH_64 "u"
#define PRIxLEAST64 __LENGTH_64 "x"
#define PRIXLEAST64 __LENGTH_64 "X"
#define SCNdLEAST64 __LENGTH_64 "d"
#define SCNiLEAST64 __LENGTH_64 "i"
#define SCNoLEAST64 __LENGTH_64 "o"
#define SCNuLEAST64 __LENGTH_64 "u"
#define SCNxLEAST64 __LENGTH_64 "x"

#define PRIdFAST8 "d"
#define PRIiFAST8 "i"
#define PRIoFAST8 "o"
#define PRIuFAST8 "u"
#define PRIxFAST8 "x"
#define PRIXFAST8 "X"
#define SCNdFAST8 "hhd"
#define SCNiFAST8 "hhi"
#define SCNoFAST8 "hho"
#define SCNuFAST8 "hhu"
#define SCNxFAST8 "hhx"

#define PRIdFAST16 __LENGTH_FAST16 "d"
#define PRIiFAST16 __LENGTH_FAST16 "i"
#define PRIoFAST16 __LENGTH_FAST16 "o"
#define PRIuFAST16 __LENGTH_FAST16 "u"
#define PRIxFAST16 __LENGTH_FAST16 "x"
#define PRIXFAST16 __LENGTH_FAST16 "X"
#define SCNdFAST16 __LENGTH_FAST16 "d"
#define SCNiFAST16 __LENGTH_FAST16 "i"
#define SCNoFAST16 __LENGTH_FAST16 "o"
#define SCNuFAST16 __LENGTH_FAST16 "u"
#define SCNxFAST16 __LENGTH_FAST16 "x"

#define PRIdFAST32 __LENGTH_FAST32 "d"
#define PRIiFAST32 __LENGTH_FAST32 "i"
#define PRIoFAST32 __LENGTH_FAST32 "o"
#define PRIuFAST32 __LENGTH_FAST32 "u"
#define PRIxFAST32 __LENGTH_FAST32 "x"
#define PRIXFAST32 __LENGTH_FAST32 "X"
#define SCNdFAST32 __LENGTH_FAST32 "d"
#define SCNiFAST32 __LENGTH_FAST32 "i"
#define SCNoFAST32 __LENGTH_FAST32 "o"
#define SCNuFAST32 __LENGTH_FAST32 "u"
#define SCNxFAST32 __LENGTH_FAST32 "x"

#define PRIdFAST64 __LENGTH_64 "d"
#define PRIiFAST64 __LENGTH_64 "i"
#define PRIoFAST64 __LENGTH_64 "o"
#define PRIuFAST64 __LENGTH_64 "u"
#define PRIxFAST64 __LENGTH_64 "x"
#define PRIXFAST64 __LENGTH_64 "X"
#define SCNdFAST64 __LENGTH_64 "d"
#define SCNiFAST64 __LENGTH_64 "i"
#define SCNoFAST64 __LENGTH_64 "o"
#define SCNuFAST64 __LENGTH_64 "u"
#define SCNxFAST64 __LENGTH_64 "x"

#define PRIdMAX __LENGTH_64 "d"
#define PRIiMAX __LENGTH_64 "i"
#define PRIoMAX __LENGTH_64 "o"
#define PRIuMAX __LENGTH_64 "u"
#define PRIxMAX __LENGTH_64 "x"
#define PRIXMAX __LENGTH_64 "X"
#define SCNdMAX __LENGTH_64 "d"
#define SCNiMAX __LENGTH_64 "i"
#define SCNoMAX __LENGTH_64 "o"
#define SCNuMAX __LENGTH_64 "u"
#define SCNxMAX __LENGTH_64 "x"

#define PRIdPTR __LENGTH_PTR "d"
#define PRIiPTR __LENGTH_PTR "i"
#define PRIoPTR __LENGTH_PTR "o"
#define PRIuPTR __LENGTH_PTR "u"
#define PRIxPTR __LENGTH_PTR "x"
#define PRIXPTR __LENGTH_PTR "X"
#define SCNdPTR __LENGTH_PTR "d"
#define SCNiPTR __LENGTH_PTR "i"
#define SCNoPTR __LENGTH_PTR "o"
#define SCNuPTR __LENGTH_PTR "u"
#define SCNxPTR __LENGTH_PTR "x"

#endif
