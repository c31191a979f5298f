/*
 * The heap is a row of chunks followed by the unused top. Each chunk starts with its size, and a free one also ends
 * with it, so that freeing can merge with both neighbours at once:
 *
 *     in use   | size, flags | the program's data ...                |
 *     free     | size, flags | next | previous | ...          | size |
 *
 * Free chunks wait in bins by size, and a bitmap finds the first bin that is not empty. Small chunks take a short cut:
 * they go on a stack per size, still marked as in use, and are merged only when the heap would otherwise grow.
 *
 * The pages of a large freed block go back to the machine. So does the top, when much of it has been in use.
 *
 * Where an exception can interrupt a change, the chunks' sizes are right after every single store. The bins can then be
 * made again by walking the row.
 */
#include "../../system/system.h"
#include "../process/lock.h"
#include "pages.h"
#include <bits/processor.h>
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <string.h>

/* Stores to these are neither merged nor moved past each other. */
#if MEETS_EXCEPTIONS
#define ORDERED volatile
#else
#define ORDERED
#endif

struct chunk {
    ORDERED size_t header;
    struct chunk *next, *previous;
} __attribute__((may_alias));

enum { IS_FREE = 1, FOLLOWS_FREE = 2 };

enum {
    ALIGNMENT = 16,
    HEADER = sizeof(size_t),
    SMALLEST = 4 * HEADER,
    LARGEST_STACKED = 1024,
    PAGE = __LARGEST_PAGE,
    LEAST_GROWTH = 128 << 10,
    LARGEST_KEPT = 32 << 20,
    /* Sizes below 2^10 have a bin each; above, each doubling is cut into eight. */
    EXACT_BITS = 10,
    EXACT_BINS = (1 << EXACT_BITS) / ALIGNMENT,
    BIN_COUNT = EXACT_BINS + 8 * (8 * sizeof(size_t) - EXACT_BITS),
    BITMAP_WORDS = BIN_COUNT / 32 + 1,
};

#define LARGEST_REQUEST (PTRDIFF_MAX - 2 * LEAST_GROWTH)

struct lock __heap_lock;

static struct chunk *stacks[LARGEST_STACKED / ALIGNMENT + 1];
static size_t stacked_size;
static struct chunk *bins[BIN_COUNT];
static uint32_t occupied[BITMAP_WORDS];

/*
 * The top is the unused end of the heap. It has no header and never follows a free chunk. Past its end there is room
 * for one more header.
 */
static char *ORDERED top, *top_end;
static size_t heap_size;

/* Memory that does not follow the last starts a new row, which ends at the top or at a header of zero. */
static struct row { struct row *earlier; } *ORDERED last_row;

/* Nothing from here on has been handed out, so it is still zero. */
static char *untouched;

/* Where `untouched` stood before the top last moved past it. */
static char *last_untouched;

/*
 * A freed block of at least this size gives its pages back to the system. Getting them again is slow, so the threshold
 * then rises above that block's size: a program that keeps freeing and allocating one size pays once.
 */
static size_t least_discarded = 256 << 10;

static inline size_t size_of(const struct chunk *chunk) { return chunk->header & -ALIGNMENT; }
static inline struct chunk *chunk_at(void *base, size_t offset) { return (struct chunk *)((char *)base + offset); }
static inline struct chunk *chunk_of(void *data) { return (struct chunk *)((char *)data - HEADER); }
static inline void *data_of(struct chunk *chunk) { return (char *)chunk + HEADER; }

static inline struct chunk *first_in(struct row *row) { return chunk_at(row, ALIGNMENT - HEADER); }

static inline size_t chunk_size_for(size_t request) {
    size_t size = (request + HEADER + ALIGNMENT - 1) & -ALIGNMENT;
    return size < SMALLEST ? SMALLEST : size;
}

static void *out_of_memory(void) {
    errno = ENOMEM;
    return NULL;
}

static _Noreturn void report_bad_free(void) {
    static const char message[] = "free(): the block is already free, or did not come from malloc\n";
    __system_write(2, message, sizeof message - 1);
    abort();
}

/* Bins */

static inline unsigned bin_for(size_t size) {
    if (size < 1 << EXACT_BITS) return size / ALIGNMENT;
    unsigned highest_bit = 8 * sizeof(long) - 1 - __builtin_clzl(size);
    return EXACT_BINS + 8 * (highest_bit - EXACT_BITS) + (size >> (highest_bit - 3)) % 8;
}

static void add_to_bin(struct chunk *chunk, size_t size) {
    unsigned bin = bin_for(size);
    chunk->header = size | IS_FREE;
    chunk_at(chunk, size - HEADER)->header = size;
    chunk_at(chunk, size)->header |= FOLLOWS_FREE;
    chunk->previous = NULL;
    chunk->next = bins[bin];
    if (chunk->next) chunk->next->previous = chunk;
    bins[bin] = chunk;
    occupied[bin / 32] |= 1U << bin % 32;
}

static void remove_from_bin(struct chunk *chunk) {
    if (chunk->next) chunk->next->previous = chunk->previous;
    if (chunk->previous) {
        chunk->previous->next = chunk->next;
        return;
    }
    unsigned bin = bin_for(size_of(chunk));
    bins[bin] = chunk->next;
    if (!chunk->next) occupied[bin / 32] &= ~(1U << bin % 32);
}

/* The bin for `size` may hold smaller chunks too, of which `patience` are tried. In any later bin, all fit. */
static struct chunk *find_in_bins(size_t size, size_t patience) {
    unsigned bin = bin_for(size);
    for (struct chunk *chunk = bins[bin]; chunk && patience--; chunk = chunk->next) {
        if (size_of(chunk) >= size) return chunk;
    }
    unsigned index = ++bin / 32;
    uint32_t candidates = occupied[index] & (~0U << bin % 32);
    while (!candidates) {
        if (++index == BITMAP_WORDS) return NULL;
        candidates = occupied[index];
    }
    return bins[32 * index + __builtin_ctz(candidates)];
}

/* Merging and splitting */

static void merge_and_release(struct chunk *chunk) {
    size_t size = size_of(chunk);
    struct chunk *after = chunk_at(chunk, size);
    chunk->header |= IS_FREE;
    if (chunk->header & FOLLOWS_FREE) {
        size_t size_before = chunk_of(chunk)->header;
        chunk = (struct chunk *)((char *)chunk - size_before);
        remove_from_bin(chunk);
        size += size_before;
    }
    if ((char *)after == top) {
        top = (char *)chunk;
        return;
    }
    if (after->header & IS_FREE) {
        remove_from_bin(after);
        size += size_of(after);
    }
    add_to_bin(chunk, size);
}

static void release_stacks(void) {
    for (size_t index = 0; index < sizeof stacks / sizeof *stacks; index++) {
        while (stacks[index]) {
            struct chunk *chunk = stacks[index];
            stacks[index] = chunk->next;
            merge_and_release(chunk);
        }
    }
    stacked_size = 0;
}

/* Cuts a chunk in use into two, and returns the second. */
static struct chunk *split(struct chunk *chunk, size_t size) {
    struct chunk *rest = chunk_at(chunk, size);
    rest->header = size_of(chunk) - size;
    chunk->header = size | (chunk->header & FOLLOWS_FREE);
    return rest;
}

static void shrink(struct chunk *chunk, size_t size) {
    if (size_of(chunk) - size >= SMALLEST) merge_and_release(split(chunk, size));
}

/* Exceptions */

static ORDERED int is_changing;

/* What `realloc` has left for the next change to free. Its caller's block must stay whole until it has returned. */
static struct chunk *ORDERED retired;

static void retire(struct chunk *chunk) {
    if (MEETS_EXCEPTIONS) retired = chunk;
    else merge_and_release(chunk);
}

static void refill_bins_from(struct chunk *chunk) {
    while ((char *)chunk != top && size_of(chunk)) {
        struct chunk *after = chunk;
        while ((char *)after != top && after->header & IS_FREE) after = chunk_at(after, size_of(after));
        if (after == chunk) {
            after = chunk_at(chunk, size_of(chunk));
            if ((char *)after != top) after->header &= ~FOLLOWS_FREE;
        } else if ((char *)after == top) {
            top = (char *)(after = chunk);
        } else {
            add_to_bin(chunk, (char *)after - (char *)chunk);
        }
        chunk = after;
    }
}

/* This may be interrupted too, and is then begun again. At worst, the chunk that was being handed over is lost. */
static __attribute__((noinline, cold)) void repair(void) {
    if (top_end < top) top_end = top;
    if (untouched < top) untouched = top;
    memset(bins, 0, sizeof bins);
    memset(occupied, 0, sizeof occupied);
    for (struct row *row = last_row; row; row = row->earlier) refill_bins_from(first_in(row));
}

/* These two stand around whatever changes the bins or the top. The stacks need neither. */
static inline void begin_change(void) {
    if (!MEETS_EXCEPTIONS) return;
    if (is_changing) repair();
    is_changing = 1;
    struct chunk *chunk = retired;
    if (chunk) retired = NULL, merge_and_release(chunk);
}

static inline void end_change(void) {
    if (MEETS_EXCEPTIONS) is_changing = 0;
}

/* Freeing */

static inline char *page_above(const void *address) { return (char *)(((uintptr_t)address + PAGE - 1) & -PAGE); }

static __attribute__((noinline)) void free_large(struct chunk *chunk, size_t size) {
    begin_change();
    if (size >= least_discarded) {
        /* A free chunk's header, links and last word must stay. */
        char *first = page_above(chunk + 1), *end = page_above((char *)chunk + size - HEADER) - PAGE;
        __discard_pages(first, end - first);
        least_discarded = size < LARGEST_KEPT / 2 ? 2 * size : LARGEST_KEPT;
    }
    merge_and_release(chunk);
    char *first = page_above(top);
    if (untouched - first > 2 * LARGEST_KEPT && __discard_pages(first, page_above(untouched) - first)) untouched = first;
    end_change();
}

static inline void free_alone(void *data) {
    struct chunk *chunk = chunk_of(data);
    size_t size = size_of(chunk);
    if ((uintptr_t)data % ALIGNMENT || chunk->header & IS_FREE) report_bad_free();
    if (size > LARGEST_STACKED) {
        free_large(chunk, size);
        return;
    }
    struct chunk **stack = &stacks[size / ALIGNMENT];
    if (*stack == chunk) report_bad_free();
    chunk->next = *stack;
    *stack = chunk;
    stacked_size += size;
}

static __attribute__((noinline)) void free_among_threads(void *data) {
    VOID_UNDER_LOCK(&__heap_lock, free_alone(data));
    free_alone(data);
}

void free(void *data) {
    if (data) __is_threaded ? free_among_threads(data) : free_alone(data);
}

/* Allocating */

/* New memory did not follow the old. The old top becomes a free chunk, and a header in use stops merging past it. */
static void abandon_top(void) {
    size_t size = top_end - top;
    if (size < SMALLEST) size = 0;
    chunk_at(top, size)->header = 0;
    if (size) add_to_bin(chunk_at(top, 0), size);
}

static int grow_heap(size_t size) {
    size_t needed = (size + ALIGNMENT + PAGE - 1) & -PAGE;
    size_t generous = (LEAST_GROWTH + heap_size / 8) & -PAGE;
    size_t growth = needed > generous ? needed : generous;
    char *memory = __system_extend_heap(growth);
    if (!memory && growth > needed) memory = __system_extend_heap(growth = needed);
    if (!memory) return 0;
    if (!top || memory != top_end + HEADER) {
        if (top) abandon_top();
        struct row *row = (struct row *)memory;
        row->earlier = last_row;
        last_row = row;
        untouched = top = (char *)first_in(row);
    }
    top_end = memory + growth - HEADER;
    heap_size += growth;
    return 1;
}

static inline int top_holds(size_t size) { return (size_t)(top_end - top) >= size; }

static inline struct chunk *take_from_top(size_t size) {
    struct chunk *chunk = chunk_at(top, 0);
    chunk->header = size;
    top += size;
    if (top > untouched) last_untouched = untouched, untouched = top;
    return chunk;
}

static void claim(struct chunk *chunk) {
    remove_from_bin(chunk);
    chunk->header &= ~IS_FREE;
    chunk_at(chunk, size_of(chunk))->header &= ~FOLLOWS_FREE;
}

static struct chunk *take_existing(size_t size, size_t patience) {
    struct chunk *chunk = find_in_bins(size, patience);
    if (chunk) {
        claim(chunk);
        shrink(chunk, size);
    } else if (top_holds(size)) {
        chunk = take_from_top(size);
    }
    return chunk;
}

static __attribute__((noinline)) void *allocate(size_t request) {
    enum { USUAL_PATIENCE = 8 };
    if (request > LARGEST_REQUEST) return out_of_memory();
    size_t size = chunk_size_for(request);
    begin_change();
    struct chunk *chunk = take_existing(size, USUAL_PATIENCE);
    if (!chunk && stacked_size > heap_size / 8) {
        release_stacks();
        chunk = take_existing(size, USUAL_PATIENCE);
    }
    if (!chunk) {
        if (!grow_heap(size)) release_stacks();
        chunk = take_existing(size, SIZE_MAX);
    }
    end_change();
    return chunk ? data_of(chunk) : out_of_memory();
}

static inline void *allocate_alone(size_t request) {
    if (request <= LARGEST_STACKED - HEADER) {
        size_t size = chunk_size_for(request);
        struct chunk *chunk = stacks[size / ALIGNMENT];
        if (chunk) {
            stacks[size / ALIGNMENT] = chunk->next;
            stacked_size -= size;
            return data_of(chunk);
        }
    }
    return allocate(request);
}

static __attribute__((noinline)) void *allocate_among_threads(size_t request) {
    UNDER_LOCK(&__heap_lock, allocate_alone(request));
    return allocate_alone(request);
}

void *malloc(size_t request) { return __is_threaded ? allocate_among_threads(request) : allocate_alone(request); }

void *calloc(size_t count, size_t element_size) {
    UNDER_LOCK(&__heap_lock, calloc(count, element_size));
    size_t size;
    if (__builtin_mul_overflow(count, element_size, &size)) return out_of_memory();
    last_untouched = NULL;
    char *data = malloc(size);
    if (!data) return NULL;
    /*
     * Leaving fresh pages alone means that the system need not supply them until they are used. That saves little for a
     * small block, and valgrind, which projects' tests run, takes fresh pages for uninitialised.
     */
    if (size >= LEAST_GROWTH && last_untouched && data + size > last_untouched) size = data < last_untouched ? (size_t)(last_untouched - data) : 0;
    return memset(data, 0, size);
}

static int extend_in_place(struct chunk *chunk, size_t size) {
    size_t extra = size - size_of(chunk);
    struct chunk *after = chunk_at(chunk, size_of(chunk));
    if ((char *)after == top && !top_holds(extra) && extra >= LEAST_GROWTH / 2) grow_heap(extra);
    if ((char *)after == top) {
        if (!top_holds(extra)) return 0;
        take_from_top(extra);
        chunk->header += extra;
        return 1;
    }
    if (!(after->header & IS_FREE) || size_of(after) < extra) return 0;
    claim(after);
    chunk->header += size_of(after);
    return 1;
}

void *realloc(void *data, size_t request) {
    UNDER_LOCK(&__heap_lock, realloc(data, request));
    if (!data) return malloc(request);
    if (request == 0) {
        free(data);
        return NULL;
    }
    if (request > LARGEST_REQUEST) return out_of_memory();
    struct chunk *chunk = chunk_of(data);
    size_t size = chunk_size_for(request);
    begin_change();
    int fits = size <= size_of(chunk) || extend_in_place(chunk, size);
    if (fits && size_of(chunk) - size >= SMALLEST) retire(split(chunk, size));
    end_change();
    if (fits) return data;
    void *moved = malloc(request);
    if (!moved) return NULL;
    memcpy(moved, data, size_of(chunk) - HEADER);
    if (MEETS_EXCEPTIONS && size_of(chunk) > LARGEST_STACKED) retire(chunk);
    else free(data);
    return moved;
}

void *aligned_alloc(size_t alignment, size_t request) {
    UNDER_LOCK(&__heap_lock, aligned_alloc(alignment, request));
    if (alignment & (alignment - 1)) {
        errno = EINVAL;
        return NULL;
    }
    if (alignment <= ALIGNMENT) return malloc(request);
    if (request > LARGEST_REQUEST || alignment > LARGEST_REQUEST) return out_of_memory();
    char *data = allocate(request + alignment + 2 * SMALLEST);
    if (!data) return NULL;
    /* What comes before the aligned address must be large enough to be freed as a chunk. */
    size_t lead = SMALLEST + (-(uintptr_t)(data + SMALLEST) & (alignment - 1));
    begin_change();
    struct chunk *chunk = split(chunk_of(data), lead);
    merge_and_release(chunk_of(data));
    shrink(chunk, chunk_size_for(request));
    end_change();
    return data_of(chunk);
}

size_t malloc_usable_size(void *data) { return data ? size_of(chunk_of(data)) - HEADER : 0; }
