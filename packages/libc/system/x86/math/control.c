/* float and double use the SSE unit and long double the x87, so the two are kept in step. */
#include "../../../source/math/control.h"
#include <fenv.h>

/* The backend's runtime supplies these. */
unsigned __get_sse_control(void), __get_x87_control(void), __get_x87_status(void);
void __set_sse_control(unsigned), __set_x87_control(unsigned), __clear_x87_status(void);

/* The rounding mode's place in the x87's control word. In the SSE unit's it is three bits higher. */
enum { ROUNDING_BITS = 0xc00 };

int __float_exceptions(void) { return (__get_sse_control() | __get_x87_status()) & FE_ALL_EXCEPT; }

void __set_float_exceptions(int exceptions) {
    __clear_x87_status();
    __set_sse_control((__get_sse_control() & ~FE_ALL_EXCEPT) | exceptions);
}

/* As glibc does, this asks the x87. Under an emulator, a program that reads the SSE unit's word runs more slowly. */
int __float_rounding(void) { return __get_x87_control() & ROUNDING_BITS; }

int __set_float_rounding(int mode) {
    if (mode & ~ROUNDING_BITS) return -1;
    __set_x87_control((__get_x87_control() & ~ROUNDING_BITS) | mode);
    __set_sse_control((__get_sse_control() & ~(ROUNDING_BITS << 3)) | mode << 3);
    return 0;
}
