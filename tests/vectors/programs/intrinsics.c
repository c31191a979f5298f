/* The frame of the program that intrinsics.ts completes. */
#include <cpuid.h>
#include <stdio.h>
#include <string.h>
#include <x86intrin.h>

static _Alignas(32) unsigned char operands[4][64], memory[256];
static _Alignas(32) int indexes32[8] = {3, -2, 0, 7, 1, 9, -5, 4};
static _Alignas(32) long long indexes64[4] = {5, -3, 2, 0};
static unsigned hash, state;

__attribute__((noinline)) static void mix(const void *object, int size) {
  for (int i = 0; i < size; i++) hash = (hash ^ ((const unsigned char *)object)[i]) * 16777619;
}

static unsigned next(void) { return (state = state * 1103515245 + 12345) >> 16; }

/* Random bits that make no NaN, small floats, doubles and counts, and bytes of which many are equal or zero. */
static void fill(unsigned char *bytes, int size, int kind) {
  for (int i = 0; i < size; i++) {
    bytes[i] = kind == 0 ? next() & ~(i % 4 == 2 ? 128 : 0) : kind == 3 ? (i % 8 ? 0 : next() % 70) : next() % 3 * 96;
    if (kind == 1 && i % 4 == 3) ((float *)bytes)[i / 4] = (int)(next() % 9 - 3) * 0.75f;
    if (kind == 2 && i % 8 == 7) ((double *)bytes)[i / 8] = (int)(next() % 9 - 3) * 0.75;
  }
}

TESTS

static const struct { const char *name; void (*run)(void); } tests[] = {TABLE};

#define SUPPORTS(name) printf("%s %d\n", name, !!__builtin_cpu_supports(name))

int main(void) {
  unsigned a, b, c, d;
  __builtin_cpu_init();
  SUPPORTS("sse4.2"), SUPPORTS("avx2"), SUPPORTS("bmi2"), SUPPORTS("avx512bw"), SUPPORTS("avx512er"), SUPPORTS("xop");
  if (__get_cpuid_count(7, 0, &a, &b, &c, &d)) printf("%x %x\n", b & bit_AVX2, signature_AMD_edx ^ signature_INTEL_ecx);
  for (unsigned test = 0; test < sizeof tests / sizeof *tests; test++) {
    const char *name = tests[test].name;
    hash = state = 1;
    for (int round = 0; round < 40; round++) {
      fill(operands[0], sizeof operands, round % 5);
      fill(memory, sizeof memory, round % 5);
      if (round == 0 && (strstr(name, "_cmp") || strstr(name, "_min") || strstr(name, "_max"))) memset(operands[1], 255, 8);
      tests[test].run();
      mix(memory, sizeof memory);
    }
    printf("%s %08x\n", name, hash);
  }
}
