/* Wide input and output is UTF-8 on the byte streams in every locale, so the two kinds may be mixed. */
#include "../stream/stream.h"
#include "utf8.h"
#include <wchar.h>

int fwide(FILE *stream, int orientation) {
    if (!stream->orientation) stream->orientation = (orientation > 0) - (orientation < 0);
    return stream->orientation;
}

wint_t fgetwc(FILE *stream) {
    UNDER_LOCK(&stream->lock, fgetwc(stream));
    mbstate_t state = {0};
    fwide(stream, 1);
    for (int next; (next = getc(stream)) != EOF;) {
        char32_t character;
        size_t used = __decode_utf8(&character, &(char){next}, 1, &state);
        if (used == (size_t)-1) return stream_failure(stream, EILSEQ);
        if (used != (size_t)-2) return character;
    }
    return mbsinit(&state) ? WEOF : (wint_t)stream_failure(stream, EILSEQ);
}

wint_t ungetwc(wint_t character, FILE *stream) {
    UNDER_LOCK(&stream->lock, ungetwc(character, stream));
    char bytes[4];
    size_t size = character == WEOF ? -1 : __encode_utf8(bytes, character);
    if (size == (size_t)-1) return WEOF;
    while (size) {
        if (ungetc((unsigned char)bytes[--size], stream) == EOF) return WEOF;
    }
    return character;
}

wchar_t *fgetws(wchar_t *text, int capacity, FILE *stream) {
    UNDER_LOCK(&stream->lock, fgetws(text, capacity, stream));
    int length = 0;
    for (wint_t next = 0; length + 1 < capacity && next != '\n' && (next = fgetwc(stream)) != WEOF;) text[length++] = next;
    if (length == 0 && capacity != 1) return NULL;
    text[length] = 0;
    return text;
}

wint_t fputwc(wchar_t character, FILE *stream) {
    char bytes[4];
    size_t size = __encode_utf8(bytes, character);
    fwide(stream, 1);
    return size != (size_t)-1 && fwrite(bytes, size, 1, stream) ? (wint_t)character : WEOF;
}

int fputws(const wchar_t *text, FILE *stream) {
    UNDER_LOCK(&stream->lock, fputws(text, stream));
    for (; *text; text++) {
        if (fputwc(*text, stream) == WEOF) return EOF;
    }
    return 1;
}

wint_t getwc(FILE *stream) { return fgetwc(stream); }
wint_t getwchar(void) { return fgetwc(stdin); }
wint_t putwc(wchar_t character, FILE *stream) { return fputwc(character, stream); }
wint_t putwchar(wchar_t character) { return fputwc(character, stdout); }
