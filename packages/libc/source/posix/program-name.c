/* These are apart from the start-up code, so that only a program that uses them pays for finding the short name. */
#include "../process/process.h"
#include <string.h>

char *program_invocation_name = "", *program_invocation_short_name = "";

__attribute__((constructor(0))) static void find_names(void) {
    if (!__program_name) return;
    char *slash = strrchr(__program_name, '/');
    program_invocation_name = (char *)__program_name;
    program_invocation_short_name = slash ? slash + 1 : program_invocation_name;
}
