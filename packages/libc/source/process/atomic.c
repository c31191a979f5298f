/* libatomic's generic functions, which compilers call for atomic objects that are not lock-free. All share one lock. */
#include "lock.h"
#include <string.h>

/* In C these names belong to builtins. */
void locked_load(size_t, void *, void *, int) __asm__("__atomic_load");
void locked_store(size_t, void *, void *, int) __asm__("__atomic_store");
void locked_exchange(size_t, void *, void *, void *, int) __asm__("__atomic_exchange");
_Bool locked_compare_exchange(size_t, void *, void *, void *, int, int) __asm__("__atomic_compare_exchange");

#if HAS_THREADS
static struct lock object_lock;
#endif

void locked_load(size_t size, void *object, void *result, int order) {
    VOID_UNDER_LOCK(&object_lock, locked_load(size, object, result, order));
    memmove(result, object, size);
}

void locked_store(size_t size, void *object, void *value, int order) { locked_load(size, value, object, order); }

/* `value` and `result` may be the same object. */
void locked_exchange(size_t size, void *object, void *value, void *result, int order) {
    VOID_UNDER_LOCK(&object_lock, locked_exchange(size, object, value, result, order));
    for (size_t index = 0; index < size; index++) {
        char previous = ((char *)object)[index];
        ((char *)object)[index] = ((char *)value)[index];
        ((char *)result)[index] = previous;
    }
}

_Bool locked_compare_exchange(size_t size, void *object, void *expected, void *desired, int order, int failure_order) {
    UNDER_LOCK(&object_lock, locked_compare_exchange(size, object, expected, desired, order, failure_order));
    _Bool is_equal = memcmp(object, expected, size) == 0;
    memmove(is_equal ? object : expected, is_equal ? desired : object, size);
    return is_equal;
}
