/* The one thread's variables lie just below its block, whose first word points at itself. */
#include "thread-block.h"
#include "../../system.h"
#include <stdint.h>
#include <string.h>

enum { THREAD_LOCAL_SEGMENT = 7, BLOCK_SIZE = 256, PAGE = 4096 };

/* As ELF lays them out. */
struct segment {
    uint32_t type;
#ifdef __x86_64__
    uint32_t flags;
#endif
    uintptr_t offset, address, physical_address, file_size, memory_size;
#ifndef __x86_64__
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

static void point_at(unsigned long *block) {
    long status;
#ifdef __x86_64__
    enum { ARCH_PRCTL = 158, SET_FS = 0x1002 };
    __asm__ volatile("syscall" : "=a"(status) : "a"(ARCH_PRCTL), "D"(SET_FS), "S"(block) : "rcx", "r11", "memory");
#else
    enum { SET_THREAD_AREA = 243 };
    unsigned descriptor[] = {-1, (unsigned)block, 0xfffff, 0x51};
    __asm__ volatile("int $0x80" : "=a"(status) : "a"(SET_THREAD_AREA), "b"(descriptor) : "memory");
    __asm__ volatile("mov %0, %%gs" : : "r"(descriptor[0] * 8 + 3));
#endif
}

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
    point_at(block);
    return block;
}
