/* Strings a word at a time, on little-endian machines that allow unaligned access. */
#ifndef WORD_H
#define WORD_H

#include <stddef.h>
#include <stdint.h>

typedef unsigned long word;
typedef word __attribute__((may_alias, aligned(1))) stored_word;
typedef uint32_t __attribute__((may_alias, aligned(1))) stored_four;

#define WORD_AT(address) (*(stored_word *)(address))
#define FOUR_AT(address) (*(stored_four *)(address))
#define WORD sizeof(word)
#define EVERY_BYTE(byte) ((word)-1 / 255 * (unsigned char)(byte))

/* Not zero if a byte is zero, and then its lowest set bit is in the first such byte. Only a zero byte can borrow. */
static inline word zero_bytes(word bytes) { return (bytes - EVERY_BYTE(1)) & ~bytes & EVERY_BYTE(128); }

static inline size_t first_marked(word marks) { return (unsigned)__builtin_ctzl(marks) / 8; }

/* An aligned word never straddles a page, so one that holds the end of a string is safe to read whole. */
static inline size_t misalignment(const void *address) { return (uintptr_t)address % WORD; }

/* Ones in the first `count` bytes, to hide what lies before a string in its first aligned word. */
static inline word leading_bytes(size_t count) { return ((word)1 << 8 * count) - 1; }

#endif
