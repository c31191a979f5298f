/*
 * A small compressor of the LZ77 kind, for RoundTrip.java to call. A packed stream is a run of items: a byte below 128
 * that counts the literal bytes after it, or 128 plus the length of a repeat, and then how far back it lies.
 */
#include <string.h>

enum { LONGEST = 127, SHORTEST_REPEAT = 4, FARTHEST = 65535, BUCKETS = 4096 };

/* The most bytes that packing so many can give. */
int bound(int size) { return size + size / LONGEST + 1; }

static unsigned char *put_literals(unsigned char *out, const unsigned char *from, int count) {
    for (int part; count > 0; from += part, count -= part) {
        *out++ = part = count < LONGEST ? count : LONGEST;
        out = (unsigned char *)memcpy(out, from, part) + part;
    }
    return out;
}

int pack(unsigned char *packed, const unsigned char *bytes, int size) {
    int last_seen[BUCKETS] = {0}, pending = 0;
    unsigned char *out = packed;
    for (int at = 1; at + SHORTEST_REPEAT <= size;) {
        int *bucket = &last_seen[(bytes[at] * 961 + bytes[at + 1] * 31 + bytes[at + 2]) % BUCKETS];
        int distance = at - *bucket, length = 0;
        *bucket = at;
        while (length < LONGEST && at + length < size && bytes[at + length] == bytes[at + length - distance]) length++;
        if (length < SHORTEST_REPEAT || distance > FARTHEST) {
            at++;
            continue;
        }
        out = put_literals(out, bytes + pending, at - pending);
        *out++ = 128 + length;
        *out++ = distance & 255;
        *out++ = distance >> 8;
        pending = at += length;
    }
    return put_literals(out, bytes + pending, size - pending) - packed;
}

int unpack(unsigned char *bytes, const unsigned char *packed, int size) {
    unsigned char *out = bytes;
    for (const unsigned char *end = packed + size; packed < end;) {
        int count = *packed & LONGEST, is_repeat = *packed++ > LONGEST;
        const unsigned char *from = is_repeat ? out - (packed[0] | packed[1] << 8) : packed;
        packed += is_repeat ? 2 : count;
        while (count--) *out++ = *from++;
    }
    return out - bytes;
}
