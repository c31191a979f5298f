/* Each kind of constraint. What gcc's build prints is right. */
#include <stdio.h>

static volatile int one = 1;

static void registers(void) {
    unsigned low, high, sum = 40 * one, byte = 0x1234;
    asm("mull %3" : "=a"(low), "=d"(high) : "0"(0x80000001u), "r"(6 * one) : "cc");
    asm("addl %[step], %[sum]" : [sum] "+r"(sum) : [step] "g"(2));
    asm("xchgb %b0, %h0" : "+Q"(byte));
    printf("%x %x %u %x\n", low, high, sum, byte);

    char from[] = "copied", to[sizeof from], *source = from, *target = to;
    unsigned long count = sizeof from;
    asm volatile("rep movsb" : "+S"(source), "+D"(target), "+c"(count) : : "memory");
    int early;
    asm("movl $5, %0; addl %1, %0" : "=&r"(early) : "r"(one));
    printf("%s %lu %d\n", to, count, early);
}

static void flags(int left, int right) {
    int equal, less;
    _Bool below;
    long no_overflow;
    asm("cmpl %5, %4" : "=@ccz"(equal), "=@ccl"(less), "=@ccb"(below), "=@ccno"(no_overflow) : "r"(left), "r"(right));
    printf("%d %d %d %ld\n", equal, less, below, no_overflow);
}

static void constants(void) {
    unsigned bits[2] = {0};
    asm("btsl %1, %0" : "+m"(bits[0]) : "Ir"(35) : "memory");
    asm("btsl %1, %0" : "+m"(bits[0]) : "Ir"(4) : "memory");
    unsigned long wide;
    asm("mov %1, %0" : "=r"(wide) : "n"(0xffffffffUL));
    printf("%x %x %lx\n", bits[0], bits[1], wide);
}

static void floats(void) {
    long double first = 10 * one, second = 3 * one, third = 100 * one, root, angle;
    asm("fadd %1, %0; fmul %2, %0" : "+t"(first) : "f"(second), "f"(third));
    asm("fld %1; fsqrt" : "=&t"(root) : "f"(third));
    asm("fpatan" : "=t"(angle) : "0"(second), "u"(third) : "st(1)");
    double kept = 2.5 * one;
    asm volatile("" : "+g"(kept));
    asm volatile("" : : "r,m"(kept) : "memory");
    asm("addsd %0, %0" : "+x"(kept));
    printf("%Lf %Lf %Lf %f\n", first, root, angle, kept);
}

int main(void) {
    registers();
    flags(one, one);
    flags(-one, one);
    flags(one, -0x7fffffff);
    constants();
    floats();
}
