#ifndef _SYS_PARAM_H
#define _SYS_PARAM_H

#include <endian.h>
#include <limits.h>
#include <signal.h>
#include <sys/types.h>
#include <unistd.h>

#define NBBY CHAR_BIT
#define MAXPATHLEN 4096
#define MAXHOSTNAMELEN 64
#define MAXSYMLINKS 20
#define NOFILE 256
#define NGROUPS 65536
#define DEV_BSIZE 512
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define howmany(amount, unit) (((amount) + ((unit) - 1)) / (unit))
#define roundup(amount, unit) (howmany(amount, unit) * (unit))
#define powerof2(number) ((((number) - 1) & (number)) == 0)
#define setbit(bytes, bit) ((bytes)[(bit) / NBBY] |= 1 << (bit) % NBBY)
#define clrbit(bytes, bit) ((bytes)[(bit) / NBBY] &= ~(1 << (bit) % NBBY))
#define isset(bytes, bit) ((bytes)[(bit) / NBBY] & 1 << (bit) % NBBY)
#define isclr(bytes, bit) (!isset(bytes, bit))

#endif
