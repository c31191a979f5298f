/* UTF-8 and the wide functions. */
#include "random.h"
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

int main(void) {
    setlocale(LC_ALL, "C.UTF-8");
    for (int round = 0; round < ROUNDS; round++) {
        char bytes[8] = "";
        wchar_t code = below(1 << below(21)), back = 0;
        int size = wctomb(bytes, code);
        if (below(4) == 0) bytes[below(2)] = "\x80\xc0\xe0\xed\xa0z"[below(6)];
        mix(bytes, 4), mix_int(size), mix_int(mbtowc(&back, bytes, 4)), mix_int(back);
        mbtowc(NULL, NULL, 0);
    }
    printf("%x\n", digest);

    mbstate_t state = {0}, back = {0};
    char16_t unit = 0;
    char bytes[40] = "";
    printf("%d ", (int)mbrtoc16(&unit, "\xf0\x9f", 2, &state));
    for (int half = 0; half < 2; half++) {
        int used = mbrtoc16(&unit, "\x98\x80", 2, &state);
        printf("%d %x %d ", used, unit, (int)c16rtomb(bytes, unit, &back));
    }
    printf("%s [%6ls] [%.3ls] [%-4lc]\n", bytes, L"añb", L"ññ", (wint_t)L'€');

    wchar_t text[40], word[10], *end;
    printf("%d ", swprintf(text, 40, L"[%5ls|%-4s|%.1s|%03d|%lc]", L"ñé", "ü", "ßx", 7, (wint_t)L'€'));
    printf("%ls %d\n", text, swprintf(word, 3, L"%d", 1234));
    int number, count = swscanf(L"é 12 añb", L"é %d %2ls", &number, word);
    printf("%d %d %ls %g", count, number, word, wcstod(L" 1.5é", &end));
    printf(" %ls %ld %d %d\n", end, wcstol(L"-0x10", NULL, 0), (int)mbstowcs(NULL, "añb", 0), (int)wcstombs(bytes, L"añb", 2));
    wcscat(wcscpy(text, L"a,b"), L",,ç");
    printf("%d %ls %ls %d\n", (int)wcslen(text), wcsstr(text, L",,"), wcsrchr(text, ','), wcscmp(text, L"a") > 0);
    for (wchar_t *token = wcstok(text, L",", &end); token; token = wcstok(NULL, L",", &end)) printf("<%ls>", token);
    printf("%d %c\n", iswctype('a', wctype("lower")) != 0, towctrans('q', wctrans("toupper")));

    FILE *stream = tmpfile();
    fwprintf(stream, L"%d€\n", 5), fputws(L"ñ", stream), rewind(stream);
    printf("%ls", fgetws(text, 40, stream));
    ungetwc(fgetwc(stream), stream);
    printf("%x %d\n", fgetwc(stream), fwide(stream, 0) > 0);
}
