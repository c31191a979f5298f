/* The overflow builtins at the edges of each type. It prints a hash of their answers. */
int printf(const char *, ...);

static volatile long long edges[] = {0, 1, -1, -2, 46341, 2147483647, -2147483648LL, 4294967295LL, 3037000500LL,
                                     9223372036854775807LL, -9223372036854775807LL - 1};
enum { COUNT = sizeof edges / sizeof *edges };

#define CHECK(T, operation)                                                                                            \
    {                                                                                                                  \
        T left = edges[i], right = edges[j], result;                                                                   \
        if (__builtin_##operation##_overflow(left, right, &result)) hash = hash * 31 + result + 1;                     \
        else hash = hash * 33 + result;                                                                                \
        hash = hash * 7 + __builtin_##operation##_overflow_p(left, 5, (T)0);                                           \
    }
#define CHECK_ALL(T) CHECK(T, add) CHECK(T, sub) CHECK(T, mul)

int main(void) {
    unsigned long long hash = 0;
    for (int i = 0; i < COUNT; i++) {
        for (int j = 0; j < COUNT; j++) {
            CHECK_ALL(int) CHECK_ALL(unsigned) CHECK_ALL(long long) CHECK_ALL(unsigned long long)
        }
    }
    printf("%llx\n", hash);
}
