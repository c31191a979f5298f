/* A merge sort. It makes the fewest comparisons, and being stable it orders ties alike on every target. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct order {
    size_t element_size;
    int (*compare)(const void *, const void *);
    int (*compare_in_context)(const void *, const void *, void *);
    void *context;
};

static inline int is_after(const void *left, const void *right, const struct order *order) {
    return (order->compare ? order->compare(left, right) : order->compare_in_context(left, right, order->context)) > 0;
}

#include "merge-in-place.h"

/* The runs are merged into the spare memory and copied back, so that the comparison only ever sees the array. */
static inline __attribute__((always_inline)) void merge(char *first, char *middle, char *end, char *spare, size_t size,
                                                        const struct order *order) {
    char *left = first, *right = middle, *next = spare;
    while (left != middle && right != end) {
        /* Which side wins cannot be predicted, so it is used as a number instead of a branch. */
        size_t takes_right = -(size_t)is_after(left, right, order);
        const char *from = left + ((right - left) & takes_right);
        if (size == 4) __builtin_memcpy(next, from, 4);
        else if (size == 8) __builtin_memcpy(next, from, 8);
        else memcpy(next, from, size);
        next += size;
        right += size & takes_right;
        left += size & ~takes_right;
    }
    memcpy(next, left, middle - left);
    memcpy(first, spare, right - first);
}

static void sort_range(char *first, size_t count, char *spare, const struct order *order) {
    size_t size = order->element_size, half = count / 2;
    char *middle = first + half * size, *end = first + count * size;
    if (half > 1) sort_range(first, half, spare, order);
    if (count - half > 1) sort_range(middle, count - half, spare, order);
    if (!spare) merge_in_place(first, half, count - half, order);
    else if (size == 4) merge(first, middle, end, spare, 4, order);
    else if (size == 8) merge(first, middle, end, spare, 8, order);
    else merge(first, middle, end, spare, size, order);
}

static void sort(char *first, size_t count, const struct order *order) {
    char nearby[512];
    size_t size = count * order->element_size;
    if (count < 2 || size == 0) return;
    int error = errno;
    char *spare = size <= sizeof nearby ? nearby : malloc(size);
    errno = error;
    sort_range(first, count, spare, order);
    if (spare != nearby) free(spare);
}

void qsort(void *first, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    sort(first, count, &(struct order){.element_size = size, .compare = compare});
}

void qsort_r(void *first, size_t count, size_t size, int (*compare)(const void *, const void *, void *),
             void *context) {
    sort(first, count, &(struct order){.element_size = size, .compare_in_context = compare, .context = context});
}
