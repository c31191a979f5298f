/* Conversions among Unicode's encodings, Latin-1 and ASCII. Any other name makes `iconv_open` fail. */
#include "../text/locale.h"
#include "utf8.h"
#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, LAST_CODE = 0x10ffff };

struct encoding {
    /* In upper case, without dashes or underscores. */
    const char *name;
    /* The size of a code unit, or 0 for UTF-8. */
    int unit;
    char32_t last_code;
    int is_big_endian;
    /* Whether a byte order mark is still to be read or written. */
    int has_mark;
};

struct conversion {
    struct encoding from, to;
};

static const struct encoding encodings[] = {
    {"UTF8", 0, LAST_CODE},       {"ASCII", 1, 127},              {"USASCII", 1, 127},         {"ANSIX3.41968", 1, 127},
    {"ISO88591", 1, 255},         {"LATIN1", 1, 255},             {"UCS2", 2, 0xffff},         {"UCS2LE", 2, 0xffff},
    {"UCS2BE", 2, 0xffff, 1},     {"UTF16", 2, LAST_CODE, 0, 1},  {"UTF16LE", 2, LAST_CODE},   {"UTF16BE", 2, LAST_CODE, 1},
    {"UTF32", 4, LAST_CODE, 0, 1}, {"UTF32LE", 4, LAST_CODE},     {"UTF32BE", 4, LAST_CODE, 1}, {"UCS4", 4, LAST_CODE, 1},
    {"UCS4LE", 4, LAST_CODE},     {"UCS4BE", 4, LAST_CODE, 1},    {"WCHART", 4, LAST_CODE},
};

static const struct encoding *find_encoding(const char *name) {
    if (!*name) name = current_locale() == LOCALE_C ? "ASCII" : "UTF8";
    for (size_t index = 0; index < sizeof encodings / sizeof *encodings; index++) {
        const char *given = name, *known = encodings[index].name;
        while (*(given += strspn(given, "-_")) && toupper(*given) == *known) given++, known++;
        if (!*given && !*known) return &encodings[index];
    }
    return NULL;
}

iconv_t iconv_open(const char *to_name, const char *from_name) {
    const struct encoding *from = find_encoding(from_name), *to = find_encoding(to_name);
    if (!from || !to) return errno = EINVAL, (iconv_t)-1;
    struct conversion *conversion = malloc(sizeof *conversion);
    if (!conversion) return (iconv_t)-1;
    *conversion = (struct conversion){*from, *to};
    return conversion;
}

int iconv_close(iconv_t conversion) { return free(conversion), 0; }

static int shift_of(const struct encoding *encoding, int index) { return 8 * (encoding->is_big_endian ? encoding->unit - 1 - index : index); }
static int is_surrogate(char32_t code) { return code >> 11 == 0xd800 >> 11; }

static char32_t read_unit(const struct encoding *encoding, const char *bytes) {
    char32_t unit = 0;
    for (int index = 0; index < encoding->unit; index++) unit |= (char32_t)(unsigned char)bytes[index] << shift_of(encoding, index);
    return unit;
}

/* Gives the number of bytes that the character takes, or INVALID or INCOMPLETE. */
static size_t decode(const struct encoding *encoding, char32_t *code, const char *bytes, size_t size) {
    size_t used = encoding->unit;
    if (!used) return (used = __decode_utf8(code, bytes, size, &(mbstate_t){0})) ? used : 1;
    if (size < used) return INCOMPLETE;
    *code = read_unit(encoding, bytes);
    if (used == 2 && encoding->last_code == LAST_CODE && *code >> 10 == 0xd800 >> 10) {
        if (size < 4) return INCOMPLETE;
        char32_t low = read_unit(encoding, bytes + 2);
        if (low >> 10 == 0xdc00 >> 10) *code = 0x10000 + ((*code & 0x3ff) << 10 | (low & 0x3ff)), used = 4;
    }
    return *code > encoding->last_code || is_surrogate(*code) ? INVALID : used;
}

static size_t encode(const struct encoding *encoding, char *bytes, char32_t code) {
    if (!encoding->unit) return __encode_utf8(bytes, code);
    if (encoding->unit == 2 && code > 0xffff) {
        return encode(encoding, bytes, 0xd800 + ((code - 0x10000) >> 10)) + encode(encoding, bytes + 2, 0xdc00 + (code & 0x3ff));
    }
    for (int index = 0; index < encoding->unit; index++) bytes[index] = code >> shift_of(encoding, index);
    return encoding->unit;
}

static void read_mark(struct encoding *encoding, char **input, size_t *size) {
    if (!encoding->has_mark || *size < (size_t)encoding->unit) return;
    encoding->has_mark = 0;
    encoding->is_big_endian = 1;
    encoding->is_big_endian = read_unit(encoding, *input) == BYTE_ORDER_MARK;
    if (read_unit(encoding, *input) == BYTE_ORDER_MARK) *input += encoding->unit, *size -= encoding->unit;
}

size_t iconv(iconv_t descriptor, char **input, size_t *size, char **output, size_t *room) {
    struct conversion *conversion = descriptor;
    if (!input || !*input) {
        *conversion = (struct conversion){*find_encoding(conversion->from.name), *find_encoding(conversion->to.name)};
        return 0;
    }
    read_mark(&conversion->from, input, size);
    while (*size) {
        char32_t code;
        char bytes[8];
        size_t used = decode(&conversion->from, &code, *input, *size);
        if (used == INCOMPLETE) return errno = EINVAL, INVALID;
        if (used == INVALID || code > conversion->to.last_code) return invalid();
        size_t length = conversion->to.has_mark ? encode(&conversion->to, bytes, BYTE_ORDER_MARK) : 0;
        length += encode(&conversion->to, bytes + length, code);
        if (length > *room) return errno = E2BIG, INVALID;
        conversion->to.has_mark = 0;
        memcpy(*output, bytes, length);
        *input += used, *size -= used;
        *output += length, *room -= length;
    }
    return 0;
}
