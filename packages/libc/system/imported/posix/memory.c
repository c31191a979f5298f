/* A mapping is a block of the heap. So it is private, and its memory is freed only when it is unmapped whole. */
#include "../imported.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct mapping {
    char *memory;
    size_t size;
    struct mapping *next;
};

static struct mapping *mappings;

static int load(char *memory, size_t size, int descriptor, off_t offset) {
    for (int count; size; memory += count, size -= count, offset += count) {
        if ((count = pread(descriptor, memory, size, offset)) <= 0) return count;
    }
    return 0;
}

void *mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t offset) {
    int is_file = !(flags & MAP_ANONYMOUS);
    if (flags & MAP_FIXED || (is_file && flags & MAP_SHARED)) return fail_with(ENODEV), MAP_FAILED;
    if (offset < 0 || offset % 4096 || !(flags & (MAP_SHARED | MAP_PRIVATE))) return fail_with(EINVAL), MAP_FAILED;
    size_t rounded = (size + 4095) & -4096;
    if (rounded == 0) return fail_with(size ? ENOMEM : EINVAL), MAP_FAILED;
    char *memory = aligned_alloc(4096, rounded + sizeof(struct mapping));
    if (!memory) return MAP_FAILED;
    memset(memory, 0, rounded);
    if (is_file && load(memory, rounded, descriptor, offset) < 0) return free(memory), MAP_FAILED;
    struct mapping *mapping = (struct mapping *)(memory + rounded);
    *mapping = (struct mapping){memory, size, mappings};
    mappings = mapping;
    return memory;
}

int munmap(void *address, size_t size) {
    struct mapping **link = &mappings;
    while (*link && (*link)->memory != address) link = &(*link)->next;
    if (*link && size >= (*link)->size) {
        *link = (*link)->next;
        free(address);
    }
    return 0;
}

void *mremap(void *address, size_t size, size_t new_size, int flags, ...) { return fail_with(ENOSYS), MAP_FAILED; }
int mprotect(void *address, size_t size, int protection) { return fail_with(ENOSYS); }

/* A private mapping has nothing to write back, and advice changes no result. */
int msync(void *address, size_t size, int flags) { return 0; }
int posix_madvise(void *address, size_t size, int advice) { return 0; }
