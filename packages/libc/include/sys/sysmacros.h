/* A device number has, from the low end, 8 bits of the minor number, 12 of the major, and then the rest of each. */
#ifndef _SYS_SYSMACROS_H
#define _SYS_SYSMACROS_H

#define major(device) ((unsigned)(((device) >> 8 & 0xfff) | ((unsigned long long)(device) >> 32 & 0xfffff000)))
#define minor(device) ((unsigned)(((device) & 0xff) | ((unsigned long long)(device) >> 12 & 0xffffff00)))
#define makedev(high, low) \
    (((low) & 0xffULL) | ((high) & 0xfffULL) << 8 | ((low) & 0xffffff00ULL) << 12 | ((high) & 0xfffff000ULL) << 32)

#endif
