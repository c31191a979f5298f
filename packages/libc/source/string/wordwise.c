/* The functions whose speed matters most. The rest of <string.h> is written over them. */
#include "word.h"
#include <string.h>

#define BLOCK 16

/*
 * Two pieces, one from each end, cover any size up to twice theirs without a loop. All is read before anything is
 * written, so the regions may overlap.
 */
static inline __attribute__((always_inline)) void move_four_words_at_most(char *to, const char *from, size_t size) {
    if (size >= 2 * WORD) {
        word first = WORD_AT(from), second = WORD_AT(from + WORD);
        word next_to_last = WORD_AT(from + size - 2 * WORD), last = WORD_AT(from + size - WORD);
        WORD_AT(to) = first;
        WORD_AT(to + WORD) = second;
        WORD_AT(to + size - 2 * WORD) = next_to_last;
        WORD_AT(to + size - WORD) = last;
    } else if (size >= WORD) {
        word first = WORD_AT(from), last = WORD_AT(from + size - WORD);
        WORD_AT(to) = first;
        WORD_AT(to + size - WORD) = last;
    } else if (size >= 4) {
        uint32_t first = FOUR_AT(from), last = FOUR_AT(from + size - 4);
        FOUR_AT(to) = first;
        FOUR_AT(to + size - 4) = last;
    } else if (size > 0) {
        char first = from[0], middle = from[size / 2], last = from[size - 1];
        to[0] = first;
        to[size / 2] = middle;
        to[size - 1] = last;
    }
}

/* A copy of constant size, which the compiler does with its widest registers. */
#define COPY_BLOCK(to, from) __builtin_memcpy(to, from, BLOCK)

void *memcpy(void *destination, const void *source, size_t size) {
    char *to = destination;
    const char *from = source;
    if (size <= 4 * WORD) {
        move_four_words_at_most(to, from, size);
        return destination;
    }
    for (; size > 4 * BLOCK; size -= 4 * BLOCK, to += 4 * BLOCK, from += 4 * BLOCK) {
        COPY_BLOCK(to, from);
        COPY_BLOCK(to + BLOCK, from + BLOCK);
        COPY_BLOCK(to + 2 * BLOCK, from + 2 * BLOCK);
        COPY_BLOCK(to + 3 * BLOCK, from + 3 * BLOCK);
    }
    for (; size > BLOCK; size -= BLOCK, to += BLOCK, from += BLOCK) COPY_BLOCK(to, from);
    COPY_BLOCK(to + size - BLOCK, from + size - BLOCK);
    return destination;
}

static inline __attribute__((always_inline)) void move_four_words(char *to, const char *from) {
    move_four_words_at_most(to, from, 4 * WORD);
}

void *memmove(void *destination, const void *source, size_t size) {
    char *to = destination;
    const char *from = source;
    if (size > 4 * WORD) {
        if ((uintptr_t)to - (uintptr_t)from < size) {
            for (; size > 4 * WORD; size -= 4 * WORD) move_four_words(to + size - 4 * WORD, from + size - 4 * WORD);
        } else if ((uintptr_t)from - (uintptr_t)to < size) {
            for (; size > 4 * WORD; size -= 4 * WORD, to += 4 * WORD, from += 4 * WORD) move_four_words(to, from);
        } else {
            return memcpy(to, from, size);
        }
    }
    move_four_words_at_most(to, from, size);
    return destination;
}

void *memset(void *destination, int value, size_t size) {
    char *to = destination, *end = to + size;
    word bytes = EVERY_BYTE(value);
    if (size >= WORD) {
        for (; size > 4 * WORD; size -= 4 * WORD, to += 4 * WORD) {
            WORD_AT(to) = WORD_AT(to + WORD) = WORD_AT(to + 2 * WORD) = WORD_AT(to + 3 * WORD) = bytes;
        }
        if (size > 2 * WORD) WORD_AT(to + WORD) = WORD_AT(end - 2 * WORD) = bytes;
        if (size > WORD) WORD_AT(to) = bytes;
        WORD_AT(end - WORD) = bytes;
    } else if (size >= 4) {
        FOUR_AT(to) = FOUR_AT(end - 4) = bytes;
    } else if (size > 0) {
        to[0] = to[size / 2] = end[-1] = value;
    }
    return destination;
}

int memcmp(const void *first, const void *second, size_t size) {
    const unsigned char *left = first, *right = second;
    size_t index = 0;
    for (; size - index >= WORD; index += WORD) {
        word difference = WORD_AT(left + index) ^ WORD_AT(right + index);
        if (difference) {
            index += first_marked(difference);
            return left[index] - right[index];
        }
    }
    for (; index < size; index++) {
        if (left[index] != right[index]) return left[index] - right[index];
    }
    return 0;
}

void *memchr(const void *memory, int value, size_t size) {
    if (size == 0) return NULL;
    size_t before = misalignment(memory);
    const char *next = (const char *)memory - before;
    word sought = EVERY_BYTE(value), marks = zero_bytes((WORD_AT(next) ^ sought) | leading_bytes(before));
    for (size_t seen = WORD - before; !marks; seen += WORD) {
        if (seen >= size) return NULL;
        next += WORD;
        marks = zero_bytes(WORD_AT(next) ^ sought);
    }
    next += first_marked(marks);
    return (size_t)(next - (const char *)memory) < size ? (void *)next : NULL;
}

size_t strlen(const char *text) {
    size_t before = misalignment(text);
    const char *next = text - before;
    word marks = zero_bytes(WORD_AT(next) | leading_bytes(before));
    while (!marks) {
        next += WORD;
        marks = zero_bytes(WORD_AT(next));
    }
    return next + first_marked(marks) - text;
}

char *strchr(const char *text, int character) {
    size_t before = misalignment(text);
    const char *next = text - before;
    word sought = EVERY_BYTE(character), bytes = WORD_AT(next), hidden = leading_bytes(before);
    word marks = zero_bytes(bytes | hidden) | zero_bytes((bytes ^ sought) | hidden);
    while (!marks) {
        next += WORD;
        bytes = WORD_AT(next);
        marks = zero_bytes(bytes) | zero_bytes(bytes ^ sought);
    }
    next += first_marked(marks);
    return *next == (char)character ? (char *)next : NULL;
}

int strcmp(const char *first, const char *second) {
    const unsigned char *left = (const unsigned char *)first, *right = (const unsigned char *)second;
    if ((misalignment(left) | misalignment(right)) == 0) {
        word marks;
        while (!(marks = (WORD_AT(left) ^ WORD_AT(right)) | zero_bytes(WORD_AT(left)))) left += WORD, right += WORD;
        return left[first_marked(marks)] - right[first_marked(marks)];
    }
    while (*left && *left == *right) left++, right++;
    return *left - *right;
}
