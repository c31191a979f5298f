/* Stand-ins for the parts of printf and scanf that the link step dropped because no format in the program needs them. */
#include "../../../source/format/format.h"
#include "../../system.h"
#include <signal.h>

static _Noreturn void report(void) {
    fputs("this conversion was not linked: no string in the program has it\n", stderr);
    __system_kill(SIGABRT);
}

void __format_missing(struct output *output) { report(); }
int __scan_integer_missing(struct input *input, int base) { report(); }
int __scan_float_missing(struct input *input) { report(); }

/* There are no multibyte characters, so nothing reaches these. */
void __format_wide(struct output *output) { report(); }
int __scan_wide_character(struct input *input) { report(); }
