/* What programs from BSD and GNU expect their own headers to have. */
#ifndef _SYS_CDEFS_H
#define _SYS_CDEFS_H

#include <features.h>

#define __BEGIN_DECLS
#define __END_DECLS
#define __THROW
#define __P(parameters) parameters
#define __CONCAT(a, b) a##b
#define __STRING(a) #a

#endif
