/* GNU C's vectors, in many shapes. The output is compared with that of gcc's build. */
#include <stdarg.h>
#include <stdio.h>

#define VECTOR(name, lane, size) typedef lane name __attribute__((vector_size(size)))
#define COUNT(v) (int)(sizeof(v) / sizeof((v)[0]))
#define SHOW(value)                             \
  do {                                          \
    __typeof__(value) shown = (value);          \
    show(#value, &shown, sizeof shown);         \
  } while (0)

static void show(const char *text, const void *object, int size) {
  printf("%s:", text);
  for (int i = 0; i < size; i++) printf(i % 4 ? "%02x" : " %02x", ((const unsigned char *)object)[i]);
  putchar('\n');
}

static unsigned next(void) {
  static unsigned state = 1;
  return (state = state * 1103515245 + 12345) >> 16;
}

#define ANY_LANES(type)                                                 \
  type a, b;                                                            \
  puts(#type);                                                          \
  for (int i = 0; i < COUNT(a); i++) a[i] = (int)(next() % 21) - 10, b[i] = next() % 7 + 1; \
  SHOW(a + b); SHOW(3 - a); SHOW(a * b); SHOW(a / b); SHOW(-a);         \
  SHOW(a < b); SHOW(a >= 2); SHOW(a != b);                              \
  SHOW(a += b); SHOW(a[0]++); SHOW(a[COUNT(a) - 1] -= 2); SHOW(a[next() % COUNT(a)] = 9); SHOW(a); \
  SHOW((a * 2)[COUNT(a) / 2]); SHOW((a - b)[next() % COUNT(a)]); SHOW(next() & 1 ? a : b); \
  SHOW(__builtin_shuffle(a, b, (a < b) + 5)); SHOW((type){7});

#define INTEGERS(type, lane, size)                                      \
  VECTOR(type, lane, size);                                             \
  static void test_##type(void) {                                       \
    ANY_LANES(type)                                                     \
    SHOW(a % b); SHOW((a & b) | (~a ^ 6)); SHOW(a >> b); SHOW(b << 2); SHOW(a >> (next() & 3)); \
    SHOW(1 << (b & 3)); SHOW(a--); SHOW(++a); SHOW(__builtin_shuffle(a, b)); \
  }
#define FLOATS(type, lane, size) \
  VECTOR(type, lane, size);      \
  static void test_##type(void) { ANY_LANES(type) }

INTEGERS(i8x2, signed char, 2)
INTEGERS(u16x2, unsigned short, 4)
INTEGERS(i32x2, int, 8)
INTEGERS(i64x1, long long, 8)
INTEGERS(u8x16, unsigned char, 16)
INTEGERS(i16x8, short, 16)
INTEGERS(i32x4, int, 16)
INTEGERS(u64x2, unsigned long long, 16)
INTEGERS(u32x8, unsigned, 32)
INTEGERS(i64x8, long long, 64)
FLOATS(f32x2, float, 8)
FLOATS(f64x1, double, 8)
FLOATS(f32x4, float, 16)
FLOATS(f64x4, double, 32)
VECTOR(u32x4, unsigned, 16);
typedef int unaligned __attribute__((vector_size(16), may_alias, aligned(1)));

static const i32x4 base = {1, 2, 3};
#ifdef __callframe__ /* gcc does not take these as constants, though clang does. */
static i32x4 folded = (i32x4){1, 2, 3, 4} * 3 + ((i32x4){9, 0, 9, 0} > 4);
static u64x2 recast = (u64x2)(i32x4){5, 6, 7, 8};
#else
static i32x4 folded = {2, 6, 8, 12};
static u64x2 recast = {0x600000005, 0x800000007};
#endif
static i32x2 from_integer = (i32x2)0x100000002LL;
static struct { char tag; i32x2 pairs[2]; f32x4 elided; } nested = {'n', {{5}, (i32x2){6, 7}}, 1, 2, 3, 4};

static i32x4 sum(int count, ...) {
  va_list list;
  va_start(list, count);
  i32x4 total = {0};
  while (count--) {
    total += va_arg(list, i32x4);
    total[1] += va_arg(list, i32x2)[1];
  }
  va_end(list);
  return total;
}

int main(void) {
  test_i8x2(), test_u16x2(), test_i32x2(), test_i64x1(), test_u8x16(), test_i16x8(), test_i32x4(), test_u64x2();
  test_u32x8(), test_i64x8(), test_f32x2(), test_f64x1(), test_f32x4(), test_f64x4();

  SHOW(base); SHOW(folded); SHOW(recast); SHOW(from_integer); SHOW(nested.elided); SHOW(nested.pairs[1]);
  i32x4 a = {next(), -2, next()}, b = {4, 5, -6, 7};
  register i32x4 kept = a;
  volatile i32x4 watched = b;
  kept[2] = watched[3]++;
  SHOW(kept); SHOW(+watched); SHOW(a < (u32x4)b); SHOW(a / (u32x4)b); SHOW((u32x4)a >> (b & 7));
  SHOW((long long)from_integer); SHOW((i8x2)(short)a[0]); SHOW((f32x2)from_integer); SHOW((f64x1)from_integer);
  SHOW(__builtin_shuffle(a, b, (i32x4){7, 8, 2, -4}));
  SHOW(__builtin_shufflevector(a, b, 5, 0, 7, 7)); SHOW(__builtin_shufflevector(a, b, 6, 1));
  SHOW(__builtin_shufflevector(from_integer, b, 0, 1, 2, 3, 4, 5, 0, 0));
  SHOW(__builtin_convertvector(b, f32x4)); SHOW(__builtin_convertvector((u32x4)b, f32x4));
  SHOW(__builtin_convertvector(b, f64x4)); SHOW(__builtin_convertvector(nested.elided * 1.5f, i32x4));
  SHOW(sum(2, a, from_integer, b, nested.pairs[1]));

  char bytes[20] = "0123456789abcdefghi";
  *(unaligned *)(bytes + 1) += 1;
  int *lane = &a[1];
  *lane = 77;
  puts(bytes);
  SHOW(a);
  u32x8 wide;
  printf("%d %d %d\n", (int)((unsigned long)&wide % 32), (int)__alignof__(unaligned), (int)sizeof nested);
  return _Generic(a == b, i32x4: 0, default: 1);
}
