#include <stdlib.h>

void *bsearch(const void *key, const void *first, size_t count, size_t size,
              int (*compare)(const void *, const void *)) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        char *element = (char *)first + middle * size;
        int order = compare(key, element);
        if (order == 0) return element;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return NULL;
}
