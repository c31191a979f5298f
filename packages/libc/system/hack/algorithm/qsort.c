/* The same stable merge sort as on other targets, but always in place. */
#include <stdlib.h>

struct order {
    size_t element_size;
    int (*compare)(const void *, const void *);
};

static int is_after(const void *left, const void *right, const struct order *order) {
    return order->compare(left, right) > 0;
}

#include "../../../source/algorithm/merge-in-place.h"

void qsort(void *first, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count < 2) return;
    size_t half = count >> 1;
    qsort(first, half, size, compare);
    qsort((char *)first + half * size, count - half, size, compare);
    merge_in_place(first, half, count - half, &(struct order){size, compare});
}
