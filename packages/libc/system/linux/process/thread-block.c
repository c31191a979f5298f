#include "thread-block.h"
#include "../call.h"
#include <stdint.h>
#include <string.h>

enum { THREAD_LOCAL_SEGMENT = 7, PAGE = 4096 };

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

static const struct segment *variables_or_none(void) {
    static const struct segment none = {.alignment = 1};
    const struct segment *found = find_variables();
    return found ? found : &none;
}

static size_t size_of(const struct segment *variables) { return round_up(variables->memory_size, variables->alignment); }
static size_t alignment_of(const struct segment *variables) { return variables->alignment > 16 ? variables->alignment : 16; }

size_t __thread_memory_size(void) {
    const struct segment *variables = variables_or_none();
    return round_up(size_of(variables) + 2 * alignment_of(variables) + sizeof(struct thread), PAGE);
}

struct thread *__place_thread(char *memory) {
    const struct segment *variables = variables_or_none();
#ifdef CONTROL_BLOCK_SIZE
    char *pointer = (char *)round_up((uintptr_t)memory + sizeof(struct thread), alignment_of(variables));
    char *first = pointer + round_up(CONTROL_BLOCK_SIZE, variables->alignment);
    struct thread *thread = (struct thread *)memory;
#else
    char *pointer = (char *)round_up((uintptr_t)memory + size_of(variables), alignment_of(variables));
    char *first = pointer - size_of(variables);
    struct thread *thread = (struct thread *)pointer;
#endif
    memcpy(first, (const void *)variables->address, variables->file_size);
    thread->pointer = pointer;
    return *(struct thread **)pointer = thread;
}

struct thread *__first_thread(void) {
    static struct thread *thread;
    /* A page that is set aside serves most programs, even after the memory has run out. */
    static _Alignas(struct thread) char page[PAGE];
    if (thread) return thread;
    char *memory = __thread_memory_size() <= PAGE ? page : __system_extend_heap(__thread_memory_size());
    if (!memory) __system_exit(127);
    thread = __place_thread(memory);
    set_thread_pointer(thread->pointer);
    return thread;
}
