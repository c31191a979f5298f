/* Compiled twice, once with -DCALLEE. A misplaced aggregate moves the arguments after it, and its name is printed. */
#include <stdarg.h>

#define PACKED __attribute__((packed))
#ifdef __i386__
#define CONVENTION __attribute__((fastcall))
#else
#define CONVENTION
#endif

#define AGGREGATES(X) \
    X(one_float_union, union { float f; }) \
    X(zero_width_in_union, union { double d; char : 0; }) \
    X(unaligned_union_bits, struct PACKED { char c; union { int bits : 27; } u; }) \
    X(unaligned_whole_bits, struct PACKED { char c; struct { int bits : 32; } s; }) \
    X(unaligned_second_element, struct { struct PACKED { int i; char c; } pair[2]; }) \
    X(empty_array, struct { float f; int none[0]; }) \
    X(flexible_array, struct { float f; int rest[]; }) \
    X(nested_flexible_array, struct { struct { double d; char rest[]; } s; }) \
    X(padding_then_nothing, struct __attribute__((aligned(16))) { long long : 6; }) \
    X(padding_only, struct { long long : 8; })

#define DECLARE(name, ...) \
    typedef __VA_ARGS__ name; \
    CONVENTION int named_##name(name, int, double); \
    int variadic_##name(int, int, int, int, int, int, ...);
AGGREGATES(DECLARE)

#ifdef CALLEE
#define DEFINE(name, ...) \
    CONVENTION int named_##name(name value, int i, double d) { return i == 12345 && d == 2.5; } \
    int variadic_##name(int a, int b, int c, int d, int e, int f, ...) { \
        va_list list; \
        va_start(list, f); \
        va_arg(list, name); \
        int next = va_arg(list, int); \
        va_end(list); \
        return next == 12345; \
    }
AGGREGATES(DEFINE)

#ifdef __x86_64__
/* The caller passes two structs, which arrive as the addresses of its copies. */
__attribute__((ms_abi)) int copies_are_aligned(long first, long second) { return (first | second) % 16 == 0; }
#endif
#else
int puts(const char *);

int main(void) {
#define CALL(name, ...) \
    static name value_##name; \
    if (!named_##name(value_##name, 12345, 2.5)) puts(#name); \
    if (!variadic_##name(1, 2, 3, 4, 5, 6, value_##name, 12345)) puts("variadic " #name);
    AGGREGATES(CALL)
#ifdef __x86_64__
    struct three { char bytes[3]; } three = {"ab"};
    __attribute__((ms_abi)) int copies_are_aligned(struct three, struct three);
    if (!copies_are_aligned(three, three)) puts("unaligned copies");
#endif
}
#endif
