/* Strings a word or a vector at a time, on little-endian machines that allow unaligned access. */
#ifndef WORD_H
#define WORD_H

#include <stddef.h>
#include <stdint.h>

typedef unsigned long word;
typedef word __attribute__((may_alias, aligned(1))) stored_word;
typedef uint32_t __attribute__((may_alias, aligned(1))) stored_four;
/* Sixteen bytes that are only moved. A machine without vectors moves them as words. */
typedef word __attribute__((vector_size(16), may_alias, aligned(1))) block;

#define WORD_AT(address) (*(stored_word *)(address))
#define FOUR_AT(address) (*(stored_four *)(address))
#define BLOCK_AT(address) (*(block *)(address))
#define WORD sizeof(word)
#define BLOCK sizeof(block)
#define EVERY_BYTE(byte) ((word)-1 / 255 * (unsigned char)(byte))

/*
 * A chunk is the bytes that are searched at once. Marks are not zero if one of them is found, and then their lowest set
 * bit says which is the first.
 */
#ifdef __SSE2__

typedef char __attribute__((vector_size(16), may_alias, aligned(1))) chunk;

static inline chunk repeated(int byte) { return (chunk){0} + (char)byte; }

/* Marks the bytes that equal those sought, but for the first `skipped`. */
static inline word equal_bytes(chunk bytes, chunk sought, size_t skipped) {
    unsigned marks;
    __asm__("pmovmskb %1, %0" : "=r"(marks) : "x"(bytes == sought));
    return marks & -1u << skipped;
}

static inline word different_bytes(chunk left, chunk right) { return equal_bytes(left, right, 0) ^ 0xffff; }
static inline size_t first_marked(word marks) { return (unsigned)__builtin_ctzl(marks); }

/* Whether a whole chunk can be read at the address of a byte that can. It can unless it ends in another page. */
static inline int has_chunk_at(const void *address) { return (uintptr_t)address % 4096 <= 4096 - sizeof(chunk); }

#else

typedef stored_word chunk;

static inline chunk repeated(int byte) { return EVERY_BYTE(byte); }

/* Only a zero byte can borrow, so the first mark is right, though later ones may not be. */
static inline word equal_bytes(chunk bytes, chunk sought, size_t skipped) {
    word differences = (bytes ^ sought) | (((word)1 << 8 * skipped) - 1);
    return (differences - EVERY_BYTE(1)) & ~differences & EVERY_BYTE(128);
}

static inline word different_bytes(chunk left, chunk right) { return left ^ right; }
static inline size_t first_marked(word marks) { return (unsigned)__builtin_ctzl(marks) / 8; }
static inline int has_chunk_at(const void *address) { return (uintptr_t)address % WORD == 0; }

#endif

#define CHUNK_AT(address) (*(const chunk *)(address))
#define CHUNK sizeof(chunk)

/* An aligned chunk never straddles a page, so one that holds the end of a string is safe to read whole. */
static inline size_t misalignment(const void *address) { return (uintptr_t)address % CHUNK; }

#endif
