#include <bits/processor.h>
#include <errno.h>
#include <malloc.h>

void *memalign(size_t alignment, size_t size) { return aligned_alloc(alignment, size); }

void *valloc(size_t size) { return aligned_alloc(__LARGEST_PAGE, size); }

int posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
    void *data = aligned_alloc(alignment, size);
    if (!data) return ENOMEM;
    *result = data;
    return 0;
}

void *reallocarray(void *data, size_t count, size_t element_size) {
    size_t size;
    return realloc(data, __builtin_mul_overflow(count, element_size, &size) ? (size_t)-1 : size);
}
