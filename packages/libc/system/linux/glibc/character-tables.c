/* The tables that the macros of glibc's <ctype.h> index, with any char or unsigned char. */
#include <ctype.h>

enum { FIRST = -128, COUNT = 384 };

static unsigned short classes[COUNT];
static int lower[COUNT], upper[COUNT];

__attribute__((constructor(0))) static void fill_tables(void) {
    /* In the order of their bits, from bit 8 and round to bit 3. */
    static int (*const tests[])(int) = {isupper, islower, isalpha, isdigit, isxdigit, isspace,
                                        isprint, isgraph, isblank, iscntrl, ispunct,  isalnum};
    for (int index = 0; index < COUNT; index++) {
        int character = FIRST + index;
        for (int test = 0; test < 12; test++) classes[index] |= !!tests[test](character) << (test + 8) % 16;
        lower[index] = tolower(character);
        upper[index] = toupper(character);
    }
}

#define TABLE(name, type, array)                                                                                       \
    const type **name(void) {                                                                                          \
        static const type *zero = array - FIRST;                                                                       \
        return &zero;                                                                                                  \
    }

TABLE(__ctype_b_loc, unsigned short, classes)
TABLE(__ctype_tolower_loc, int, lower)
TABLE(__ctype_toupper_loc, int, upper)
