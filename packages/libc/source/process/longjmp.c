#include <setjmp.h>

/* For programs that take its address; the others use the macro. */
void(longjmp)(jmp_buf buffer, int value) { longjmp(buffer, value); }
