/* `__int128`: arithmetic, conversions, constants, bit-fields and calls. */
#include <stdarg.h>
int printf(const char *, ...);

typedef __int128 wide;
typedef unsigned long long word;
typedef unsigned __attribute__((mode(TI))) unsigned_wide;
#define BIG(high, low) ((wide)(high) << 64 | (low))
static volatile wide values[] = {0, 1, -1, -7, BIG(1, 0), BIG(0x1234, 0xfedcba9876543210), -BIG(99, 5), (wide)1 << 126};
enum { COUNT = sizeof values / sizeof *values };
_Static_assert(sizeof(wide) == __SIZEOF_INT128__ && _Alignof(wide) == 16 && (__uint128_t)-1 >> 100 == 0xfffffff, "");
_Static_assert(_Generic((wide)1 + 1ULL, wide: 1) && _Generic((wide)1 + (__uint128_t)1, unsigned_wide: 1), "");

static void show(unsigned_wide value) { printf(" %llx:%llx", (word)(value >> 64), (word)value); }

struct packed { char tag; wide narrow : 70; unsigned_wide rest : 100; };
struct box { wide content; };

__attribute__((noinline)) static struct box sum(int count, struct box start, ...) {
    va_list list;
    va_start(list, start);
    while (count--) start.content = start.content * 3 + va_arg(list, wide) + va_arg(list, int);
    va_end(list);
    return start;
}

static int classify(wide value) {
    switch (value) {
    case -1: return 1;
    case BIG(1, 0): return 2;
    case 0 ... 5: return 3;
    default: return 4;
    }
}

int main(void) {
    for (int i = 0; i < COUNT; i++) {
        wide a = values[i], result;
        struct packed fields = {1, a, a};
        fields.narrow++;
        show(fields.narrow), show(fields.rest), show(-a), show((wide)((double)a / 3)), show((wide)((long double)a / 3));
        printf(" %d %d %a %a %La\n", classify(a), (_Bool)a, (float)a, (double)(unsigned_wide)a, (long double)a);
        for (int j = 0; j < COUNT; j++) {
            wide b = values[j];
            unsigned_wide u = a, v = b;
            word low;
            show(u * v + u - v), show(u << (j * 17)), show(a >> (j * 17)), show(u >> (j * 17)), show(a & ~b);
            if (b) show(a / b), show(a % b), show(u / v), show(u % v);
            printf(" %d%d%d", a < b, u <= v, a == b);
            printf(" %d", __builtin_mul_overflow(a, b, &result)), show(result);
            printf(" %d", __builtin_add_overflow(u, b, &result)), show(result);
            printf(" %d", __builtin_mul_overflow(a, v, &low)), show(low);
            show(sum(3, (struct box){i}, a >> 9, 1, b >> 9, 2, (wide)j, 3).content);
            printf("\n");
        }
    }
}
