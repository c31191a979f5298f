/* The functions whose speed matters most. The rest of <string.h> is written over them. */
#include "word.h"
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* A virtual machine has instructions for long blocks, which beat any loop that it could compile. */
#ifdef __linux__
#define IS_FOR_MACHINE(size) 0
#else
#define IS_FOR_MACHINE(size) ((size) >= BLOCK)
#endif

/* All is read before anything is written, so the regions may overlap. */
INLINE void move_four_blocks(char *to, const char *from, size_t third) {
    block first = BLOCK_AT(from), second = BLOCK_AT(from + BLOCK);
    block next_to_last = BLOCK_AT(from + third), last = BLOCK_AT(from + third + BLOCK);
    BLOCK_AT(to) = first;
    BLOCK_AT(to + BLOCK) = second;
    BLOCK_AT(to + third) = next_to_last;
    BLOCK_AT(to + third + BLOCK) = last;
}

/* Two pieces, one from each end, cover any size up to twice theirs without a loop. */
#define MOVE_ENDS(type)                                                                                                \
    do {                                                                                                               \
        type first = *(type *)from, last = *(type *)(from + size - sizeof last);                                       \
        *(type *)to = first;                                                                                           \
        *(type *)(to + size - sizeof last) = last;                                                                     \
    } while (0)

INLINE void move_four_blocks_at_most(char *to, const char *from, size_t size) {
    typedef uint64_t __attribute__((may_alias, aligned(1))) stored_eight;
    if (size >= BLOCK) {
        if (size > 2 * BLOCK) move_four_blocks(to, from, size - 2 * BLOCK);
        else MOVE_ENDS(block);
    } else if (size >= 8) {
        MOVE_ENDS(stored_eight);
    } else if (size >= 4) {
        MOVE_ENDS(stored_four);
    } else if (size > 0) {
        char first = from[0], middle = from[size / 2], last = from[size - 1];
        to[0] = first;
        to[size / 2] = middle;
        to[size - 1] = last;
    }
}

/* Right even if the regions overlap, as long as `to` is the lower. */
INLINE void move_upwards(char *to, const char *from, size_t size) {
    for (; size > 4 * BLOCK; size -= 4 * BLOCK, to += 4 * BLOCK, from += 4 * BLOCK) move_four_blocks(to, from, 2 * BLOCK);
    move_four_blocks_at_most(to, from, size);
}

void *memcpy(void *to, const void *from, size_t size) {
    if (IS_FOR_MACHINE(size)) __builtin_memcpy_inline(to, from, size);
    else move_upwards(to, from, size);
    return to;
}

void *memmove(void *destination, const void *source, size_t size) {
    char *to = destination;
    const char *from = source;
    int are_apart = (uintptr_t)to - (uintptr_t)from >= size && (uintptr_t)from - (uintptr_t)to >= size;
    if (IS_FOR_MACHINE(size) && are_apart) return memcpy(to, from, size);
    for (; size > 4 * BLOCK && (uintptr_t)to - (uintptr_t)from < size; size -= 4 * BLOCK) {
        move_four_blocks(to + size - 4 * BLOCK, from + size - 4 * BLOCK, 2 * BLOCK);
    }
    move_upwards(to, from, size);
    return destination;
}

void *memset(void *destination, int value, size_t size) {
    char *to = destination, *end = to + size;
    word bytes = EVERY_BYTE(value);
    if (IS_FOR_MACHINE(size)) {
        __builtin_memset_inline(to, value, size);
    } else if (size >= BLOCK) {
        block filling = (block){0} + bytes;
        for (; size > 4 * BLOCK; size -= 4 * BLOCK, to += 4 * BLOCK) {
            BLOCK_AT(to) = BLOCK_AT(to + BLOCK) = BLOCK_AT(to + 2 * BLOCK) = BLOCK_AT(to + 3 * BLOCK) = filling;
        }
        if (size > 2 * BLOCK) BLOCK_AT(to + BLOCK) = BLOCK_AT(end - 2 * BLOCK) = filling;
        if (size > BLOCK) BLOCK_AT(to) = filling;
        BLOCK_AT(end - BLOCK) = filling;
    } else if (size >= 4) {
        size_t inner = size & 8 ? 4 : 0;
        FOUR_AT(to) = FOUR_AT(to + inner) = FOUR_AT(end - 4 - inner) = FOUR_AT(end - 4) = bytes;
    } else if (size > 0) {
        to[0] = to[size / 2] = end[-1] = value;
    }
    return destination;
}

int memcmp(const void *first, const void *second, size_t size) {
    const unsigned char *left = first, *right = second;
    for (; size >= CHUNK || (size > 0 && has_chunk_at(left) && has_chunk_at(right)); left += CHUNK, right += CHUNK) {
        word marks = different_bytes(CHUNK_AT(left), CHUNK_AT(right));
        if (marks) {
            size_t index = first_marked(marks);
            return index < size ? left[index] - right[index] : 0;
        }
        if (size <= CHUNK) return 0;
        size -= CHUNK;
    }
    for (; size > 0; size--, left++, right++) {
        if (*left != *right) return *left - *right;
    }
    return 0;
}

void *memchr(const void *memory, int value, size_t size) {
    if (size == 0) return NULL;
    size_t before = misalignment(memory);
    const char *next = (const char *)memory - before;
    chunk sought = repeated(value);
    word marks = equal_bytes(CHUNK_AT(next), sought, before);
    for (size_t seen = CHUNK - before; !marks; seen += CHUNK) {
        if (seen >= size) return NULL;
        next += CHUNK;
        marks = equal_bytes(CHUNK_AT(next), sought, 0);
    }
    next += first_marked(marks);
    return (size_t)(next - (const char *)memory) < size ? (void *)next : NULL;
}

INLINE word ends_or_among(chunk bytes, const char *set, size_t count, size_t skipped) {
    word marks = equal_bytes(bytes, repeated(0), skipped);
    for (size_t index = 0; index < count; index++) marks |= equal_bytes(bytes, repeated(set[index]), skipped);
    return marks;
}

/* The first character of a string that is one of a set's `count`, or else the string's end. */
INLINE const char *find_among(const char *text, const char *set, size_t count) {
    size_t before = misalignment(text);
    const char *next = text - before;
    word marks = ends_or_among(CHUNK_AT(next), set, count, before);
    while (!marks) marks = ends_or_among(CHUNK_AT(next += CHUNK), set, count, 0);
    return next + first_marked(marks);
}

size_t strlen(const char *text) { return find_among(text, NULL, 0) - text; }

char *strchr(const char *text, int character) {
    char sought = character;
    const char *found = find_among(text, &sought, 1);
    return *found == sought ? (char *)found : NULL;
}

size_t strcspn(const char *text, const char *rejected) {
    size_t count = 0;
    while (rejected[count]) count++;
    return find_among(text, rejected, count) - text;
}

int strcmp(const char *first, const char *second) {
    const unsigned char *left = (const unsigned char *)first, *right = (const unsigned char *)second;
    for (;; left++, right++) {
        for (; has_chunk_at(left) && has_chunk_at(right); left += CHUNK, right += CHUNK) {
            word marks = different_bytes(CHUNK_AT(left), CHUNK_AT(right)) | equal_bytes(CHUNK_AT(left), repeated(0), 0);
            if (marks) return left[first_marked(marks)] - right[first_marked(marks)];
        }
        if (!*left || *left != *right) return *left - *right;
    }
}
