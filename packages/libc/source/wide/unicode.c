#include "../text/locale.h"
#include "unicode.h"
#include <wchar.h>

/* From `first` to `last`, every character or every second one has its other case `distance` further on. */
struct case_run {
    uint32_t first, last;
    int32_t distance;
    uint32_t step;
};

/* Defines `runs`, whose entries are a first character << 8 | columns << 4 | kind, and `to_upper` and `to_lower`. */
#include "unicode-tables.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static unsigned properties_of(uint32_t code) {
    size_t low = 0, high = COUNT(runs);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (runs[middle] >> 8 <= code) low = middle;
        else high = middle;
    }
    return runs[low] & 255;
}

static uint32_t other_case(uint32_t code, const struct case_run *run, size_t count) {
    for (; count && run->first <= code; count--, run++) {
        if (code <= run->last && (code - run->first) % run->step == 0) return code + run->distance;
    }
    return code;
}

enum character_kind __unicode_kind(uint32_t code) { return properties_of(code) & 15; }
uint32_t __unicode_upper(uint32_t code) { return other_case(code, to_upper, COUNT(to_upper)); }
uint32_t __unicode_lower(uint32_t code) { return other_case(code, to_lower, COUNT(to_lower)); }

int wcwidth(wchar_t character) {
    if (character == 0) return 0;
    if ((uint32_t)character >= 128 && current_locale() != LOCALE_UTF8) return -1;
    unsigned properties = properties_of(character);
    return (properties & 15) < BLANK ? -1 : (int)(properties >> 4);
}

int wcswidth(const wchar_t *text, size_t limit) {
    int total = 0;
    for (; limit && *text; limit--, text++) {
        int columns = wcwidth(*text);
        if (columns < 0) return -1;
        total += columns;
    }
    return total;
}
