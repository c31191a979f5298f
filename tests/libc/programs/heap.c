/* Blocks keep their content, alignment and independence through a long seeded run of every operation. */
#include "random.h"
#include <assert.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct { unsigned char *data; size_t size; } blocks[500];

static void expect_all(const unsigned char *data, size_t size, unsigned char value) {
    assert(size == 0 || (data[0] == value && !memcmp(data, data + 1, size - 1)));
}

int main(void) {
    for (int round = 0; round < 30 * ROUNDS; round++) {
        int index = below(500), operation = below(8);
        size_t size = 1 + below(1 << below(below(50) ? 12 : 20)), alignment = 16;
        unsigned char *data = blocks[index].data;
        expect_all(data, blocks[index].size, index);
        if (operation > 2) free(data);
        if (operation <= 2) expect_all(data = realloc(data, size), size < blocks[index].size ? size : blocks[index].size, index);
        else if (operation == 3) expect_all(data = calloc(size, 1), size, 0);
        else if (operation == 4) assert(posix_memalign((void **)&data, alignment <<= below(9), size) == 0);
        else if (operation == 5) data = NULL, size = 0;
        else data = malloc(size);
        assert((uintptr_t)data % alignment == 0);
        blocks[index].data = size ? memset(data, index, size) : NULL;
        blocks[index].size = size;
    }
    volatile size_t huge = SIZE_MAX;
    void *volatile too_large = malloc(huge), *volatile overflowing = calloc(huge / 2, 4);
    printf("%p %p %d\n", too_large, overflowing, errno == ENOMEM);
}
