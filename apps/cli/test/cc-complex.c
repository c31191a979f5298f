/* Prints what complex arithmetic gives, through our functions and the system library's. */
#include <stdio.h>
#include <tgmath.h>

#define SHOW(z) printf("%s = %.6Lg %.6Lg\n", #z, (long double)__real__(z), (long double)__imag__(z))
#define FAMILY(T, name) \
    __attribute__((noinline)) T _Complex name(int n, T _Complex a, T _Complex b) { return n ? a * b - n : ~a / b; }
FAMILY(float, mix_float)
FAMILY(double, mix_double)
FAMILY(long double, mix_long)
FAMILY(int, mix_int)

double complex table[] = {1, 2.5 * I, {CMPLX(3, -4)}, (1 + 2 * I) * (3 - I) / 2};
struct { char tag; float complex z; } held = {1, -1.5 + I};

static int kind(double complex z) { return fpclassify(cabs(z)); }

int main(void) {
    double complex z = 3 + 4 * I, huge = 1e200 + 2e200 * I;
    for (int n = 0; n < 2; n++) {
        SHOW(mix_float(n, z, held.z));
        SHOW(mix_double(n, z, table[3]));
        SHOW(mix_long(n, table[2], table[1]));
        SHOW(mix_int(n, 70 + 20i, 1 - 1i));
        SHOW(n ? z : 1);
    }
    static volatile double complex special[] = {CMPLX(INFINITY, INFINITY), CMPLX(1, 0), CMPLX(0, 0), CMPLX(NAN, -INFINITY)};
    for (int n = 0; n < 16; n++) {
        double complex x = special[n / 4], y = special[n % 4];
        printf("%d %d ", kind(x * y), kind((float complex)x * (float complex)y));
        printf("%d %d\n", kind(x / y), kind((long double complex)x / y));
    }
    SHOW(csqrtf(z));
    SHOW(cexp(z));
    SHOW(cpowl(z, 2));
    SHOW(sqrt(z) + pow(2, 0.5f) + fabs(held.z) + carg(-1) + ldexp(1.f, 3));
    printf("%zu %zu %zu %zu\n", sizeof sin(1.f), sizeof pow(1.f, 2), sizeof exp(held.z), sizeof fmax(1.f, 2.L));
    SHOW(huge / (huge + 1e200));
    z *= z, z += 1, z /= 2, __imag__ z -= 1;
    SHOW(-z);
    SHOW(2 / z);
    SHOW((int)z);
    SHOW(table[0] ?: z);
    printf("%d %d %d %d %zu %g\n", z == z, z != 1, !z, table[1] && 1, sizeof held, cabs(table[2]));
}
