/* %lc and %ls, for printf and scanf. Like the wide streams, they use UTF-8 in every locale. */
#include "../format/format.h"
#include "utf8.h"
#include <wchar.h>

void __format_wide(struct output *output) {
    wchar_t single = output->letter == 'c' ? va_arg(output->arguments, wint_t) : 0;
    const wchar_t *text = output->letter == 'c' ? &single : va_arg(output->arguments, const wchar_t *);
    if (!text) text = L"(null)";
    char bytes[4];
    size_t count = 0, length = 0, limit = text == &single ? -1 : output->precision;
    for (; text == &single ? count < 1 : length < limit && text[count]; count++) {
        size_t size = __encode_utf8(bytes, text[count]);
        if (size == (size_t)-1) {
            output->has_failed = 1;
            return;
        }
        if (output->is_wide) size = 1;
        if (length + size > limit) break;
        length += size;
    }
    output->flags &= ~FLAG_ZEROS;
    __begin_field(output, "", length);
    while (count--) __put_text(output, bytes, __encode_utf8(bytes, *text++));
}

int __scan_wide_character(struct input *input) {
    mbstate_t state = {0};
    wchar_t *target = input->target;
    size_t used;
    do {
        char byte = input->next;
        if (input->next == EOF || (used = __decode_utf8((char32_t *)target, &byte, 1, &state)) == (size_t)-1) return errno = EILSEQ, 0;
        /* The width counts whole characters. */
        input->width += used == (size_t)-2;
        __advance(input);
    } while (used == (size_t)-2);
    if (target) input->target = target + 1;
    return 1;
}
