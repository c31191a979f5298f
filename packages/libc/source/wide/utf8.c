/* UTF-8 as RFC 3629 has it: the shortest form only, and no surrogates. */
#include "utf8.h"

/* Zero for what is not a character. */
static int encoded_length(char32_t code) {
    if (code >> 11 == 0xd800 >> 11 || code > 0x10ffff) return 0;
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

size_t __encode_utf8(char *bytes, char32_t code) {
    int length = encoded_length(code);
    if (!length) return invalid();
    for (int index = length - 1; index > 0; index--, code >>= 6) bytes[index] = 0x80 | (code & 0x3f);
    bytes[0] = length == 1 ? code : 0xff00 >> length | code;
    return length;
}

size_t __decode_utf8(char32_t *code, const char *bytes, size_t size, mbstate_t *state) {
    for (size_t used = 0; used < size;) {
        unsigned char byte = bytes[used++];
        if (!state->__missing) {
            if (byte >= 0x80 && (byte < 0xc2 || byte > 0xf4)) return invalid();
            state->__length = state->__missing = byte < 0x80 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
            state->__bits = byte & 0xff >> state->__length;
        } else if (byte >> 6 == 2) {
            state->__bits = state->__bits << 6 | (byte & 0x3f);
        } else {
            *state = (mbstate_t){0};
            return invalid();
        }
        if (--state->__missing) continue;
        mbstate_t whole = *state;
        *state = (mbstate_t){0};
        if (encoded_length(whole.__bits) != whole.__length) return invalid();
        if (code) *code = whole.__bits;
        return whole.__bits ? used : 0;
    }
    return INCOMPLETE;
}
