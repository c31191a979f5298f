/* The one thread's variables lie just below its block, whose first word points at itself. */
#include "thread-block.h"
#include "../call.h"
#include <stdint.h>
#include <string.h>

enum { THREAD_LOCAL_SEGMENT = 7, BLOCK_SIZE = 256, PAGE = 4096 };

/* An ELF program header. */
struct segment {
    uint32_t type;
#if __SIZEOF_POINTER__ == 8
    uint32_t flags;
#endif
    uintptr_t offset, address, physical_address, file_size, memory_size;
#if __SIZEOF_POINTER__ == 4
    uint32_t flags;
#endif
    uintptr_t alignment;
};

extern const struct {
    unsigned char identity[24];
    uintptr_t entry, segments, sections;
    uint32_t flags;
    uint16_t size, segment_size, segment_count;
} __ehdr_start;

static const struct segment *find_variables(void) {
    const struct segment *segments = (const void *)((const char *)&__ehdr_start + __ehdr_start.segments);
    for (int index = 0; index < __ehdr_start.segment_count; index++) {
        if (segments[index].type == THREAD_LOCAL_SEGMENT) return &segments[index];
    }
    return NULL;
}

int __has_thread_locals(void) { return find_variables() != NULL; }

static uintptr_t round_up(uintptr_t number, uintptr_t alignment) { return (number + alignment - 1) & -alignment; }

unsigned long *__thread_block(void) {
    static unsigned long *block;
    if (block) return block;
    const struct segment *found = find_variables();
    const struct segment *variables = found ? found : &(struct segment){.alignment = 1};
    uintptr_t size = round_up(variables->memory_size, variables->alignment), alignment = 16 * variables->alignment;
    char *memory = __system_extend_heap(round_up(size + alignment + BLOCK_SIZE, PAGE));
    block = (unsigned long *)round_up((uintptr_t)memory + size, alignment);
    memcpy((char *)block - size, (const void *)variables->address, variables->file_size);
    block[0] = (unsigned long)block;
    set_thread_pointer(block);
    return block;
}
