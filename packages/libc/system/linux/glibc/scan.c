/* glibc's headers give the scanf family other names. Each jumps to ours, with the arguments left as they are. */
#include "../call.h"

#define ISO_NAMES(name)                                                       \
    __attribute__((naked)) void __isoc99_##name(void) { __asm__(JUMP_TO(name)); } \
    __attribute__((naked)) void __isoc23_##name(void) { __asm__(JUMP_TO(name)); }

ISO_NAMES(scanf)
ISO_NAMES(fscanf)
ISO_NAMES(sscanf)
ISO_NAMES(vscanf)
ISO_NAMES(vfscanf)
ISO_NAMES(vsscanf)
ISO_NAMES(wscanf)
ISO_NAMES(fwscanf)
ISO_NAMES(swscanf)
ISO_NAMES(vwscanf)
ISO_NAMES(vfwscanf)
ISO_NAMES(vswscanf)
