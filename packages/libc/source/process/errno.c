#include <errno.h>

int *__errno_location(void) {
    static int number;
    return &number;
}
