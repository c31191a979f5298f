/*
 * A small compressor of the LZ77 kind, for RoundTrip.java to call. A packed stream is a run of items: a byte below 128
 * that counts the literal bytes after it, or 128 plus the length of a repeat, and then how far back it lies.
 */
#include <java.h>
#include <stdlib.h>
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

/* C calls Java too. It holds an object by a handle, and passes a byte[] as a pointer and a count. */
java_object new_checksum(void) JAVA_IMPORT("java.util.zip.CRC32", "new()");
void add_bytes(java_object, const void *, int) JAVA_IMPORT("java.util.zip.Checksum", "interface void update(byte[])");
long checksum_value(java_object) JAVA_IMPORT("java.util.zip.Checksum", "interface long getValue()");
void write_bytes(java_object, const void *, int) JAVA_IMPORT("java.io.OutputStream", "try void write(byte[])");
java_object standard_output(void) JAVA_IMPORT("java.lang.System", "static java.io.PrintStream out");
void print(java_object, const char *) JAVA_IMPORT("java.io.PrintStream", "void print(String)");
void print_object(java_object, java_object) JAVA_IMPORT("java.io.PrintStream", "void println(Object)");

/* Packs bytes into an OutputStream. Returns the checksum of what it wrote, or -1 if that fails. */
long packTo(java_object stream, const unsigned char *bytes, int size) {
    unsigned char *packed = malloc(bound(size));
    if (!packed) return -1;
    int packed_size = pack(packed, bytes, size);
    java_object checksum = new_checksum();
    add_bytes(checksum, packed, packed_size);
    write_bytes(stream, packed, packed_size);
    java_object failure = java_exception();
    free(packed);
    if (!failure) return checksum_value(checksum);
    print(standard_output(), "C reports the failure: ");
    print_object(standard_output(), failure);
    return -1;
}
