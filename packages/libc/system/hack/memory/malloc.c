/*
 * First fit over a list of free blocks in address order, which makes neighbours easy to merge. A block in use costs
 * one word: its size, kept just before the data.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

char *__heap_start(void);
char *__heap_end(void);

/* Sizes and addresses are below 2^15, and signed comparisons are the cheap ones on this machine. */
struct block {
    int size;
    struct block *next;
};

/* The head of the list. Its size says whether the heap has been set up. */
static struct block free_list;

static struct block *block_of(void *data) { return (struct block *)((char *)data - 1); }
static struct block *end_of(struct block *block) { return (struct block *)((char *)block + block->size); }

void *malloc(size_t request) {
    if (!free_list.size) {
        free_list.size = 1;
        free_list.next = (struct block *)__heap_start();
        free_list.next->size = __heap_end() - __heap_start();
        free_list.next->next = NULL;
    }
    int length = request ? request : 1;
    for (struct block *before = &free_list, *block; length > 0 && (block = before->next); before = block) {
        int spare = block->size - 1 - length;
        if (spare < 0) continue;
        before->next = block->next;
        if (spare >= (int)sizeof *block) {
            block->size = length + 1;
            struct block *rest = end_of(block);
            rest->size = spare;
            rest->next = before->next;
            before->next = rest;
        }
        return &block->next;
    }
    errno = ENOMEM;
    return NULL;
}

static void merge_with_next(struct block *block) {
    struct block *next = block->next;
    if (end_of(block) != next) return;
    block->size += next->size;
    block->next = next->next;
}

void free(void *data) {
    if (!data) return;
    struct block *block = block_of(data), *before = &free_list;
    while (before->next && (int)before->next < (int)block) before = before->next;
    block->next = before->next;
    before->next = block;
    merge_with_next(block);
    merge_with_next(before);
}

void *calloc(size_t count, size_t element_size) {
    size_t size = count && element_size > (size_t)-1 / count ? (size_t)-1 : count * element_size;
    void *data = malloc(size);
    return data ? memset(data, 0, size) : NULL;
}

void *realloc(void *data, size_t request) {
    size_t length = data ? block_of(data)->size - 1 : 0;
    if (data && request <= length) return data;
    void *moved = malloc(request);
    if (moved) {
        memcpy(moved, data, length);
        free(data);
    }
    return moved;
}

void *aligned_alloc(size_t alignment, size_t request) {
    char *data = malloc((request | alignment) > 16383 ? (size_t)-1 : request + alignment + 2);
    if (!data || alignment < 2) return data;
    int lead = 2 + (-(size_t)(data + 2) & (alignment - 1));
    block_of(data + lead)->size = block_of(data)->size - lead;
    block_of(data)->size = lead;
    free(data);
    return data + lead;
}
