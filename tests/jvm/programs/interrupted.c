/* Each call of `step` uses the heap and a stream. Interrupter.java makes the stack overflow at every depth of that. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 48 };
static const char line[] = "0123456789012345678901234567890123456789012345678901234567890123456789012345678\n";

static struct block { char *volatile start; volatile size_t size; } blocks[COUNT];
static unsigned seed;
static FILE *stream;
static char *text;
static size_t length, lines_written;

static unsigned next(void) { return (seed = seed * 1103515245 + 12345) >> 12; }

void start(void) {
    stream = open_memstream(&text, &length);
}

void step(void) {
    struct block *block = &blocks[next() % COUNT];
    size_t size = 1 + next() % 6000;
    char *old = block->start;
    if (next() % 3 == 0) {
        block->size = 0, block->start = NULL;
        free(old);
    } else {
        block->start = realloc(old, size), block->size = size;
    }
    if (next() % 4 == 0) fputs(line, stream), lines_written++;
}

/* Blocks that overlap would spoil each other's filling. */
int is_heap_whole(void) {
    for (int index = 0; index < COUNT; index++) memset(blocks[index].start, index, blocks[index].size);
    for (int index = 0; index < COUNT; index++) {
        for (size_t at = 0; at < blocks[index].size; at++) if (blocks[index].start[at] != index) return 0;
    }
    return 1;
}

int is_stream_whole(void) {
    fclose(stream);
    for (size_t at = 0; at < length; at++) if (text[at] != line[at % strlen(line)]) return 0;
    return length >= lines_written * strlen(line);
}
