/* Plain loops over arrays that fit in the cache. `loops NAME` repeats one and prints a checksum; `loops` lists them. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL static __attribute__((noinline))

KERNEL void saxpy(float *y, const float *x, float a, int n) {
  for (int i = 0; i < n; i++) y[i] = a * x[i] + y[i];
}

KERNEL void stencil(double *out, const double *in, int n) {
  for (int i = 1; i < n - 1; i++) out[i] = 0.25 * in[i - 1] + 0.5 * in[i] + 0.25 * in[i + 1];
}

KERNEL unsigned sum(const unsigned *values, size_t n) {
  unsigned total = 0;
  for (size_t i = 0; i < n; i++) total += values[i];
  return total;
}

KERNEL int greatest(const int *values, int n) {
  int best = values[0];
  for (int i = 1; i < n; i++)
    if (values[i] > best) best = values[i];
  return best;
}

KERNEL int dot(const int16_t *a, const int16_t *b, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) total += a[i] * b[i];
  return total;
}

KERNEL int distance(const uint8_t *a, const uint8_t *b, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) total += abs(a[i] - b[i]);
  return total;
}

KERNEL size_t count(const char *text, const char *end, char wanted) {
  size_t found = 0;
  while (text < end) found += *text++ == wanted;
  return found;
}

KERNEL void brighten(uint8_t *out, const uint8_t *a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++) {
    int level = a[i] + b[i];
    out[i] = level > 255 ? 255 : level;
  }
}

KERNEL void blend(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, uint8_t alpha, int n) {
  for (int i = 0; i < n; i++) out[i] = (a[i] * alpha + b[i] * (255 - alpha)) >> 8;
}

KERNEL void upper(char *out, const char *text, unsigned n) {
  for (unsigned i = 0; i < n; i++) out[i] = text[i] >= 'a' && text[i] <= 'z' ? text[i] - 32 : text[i];
}

KERNEL void to_float(float *out, const int16_t *samples, int n) {
  for (int i = 0; i < n; i++) out[i] = samples[i] * (1.0f / 32768);
}

KERNEL void clip(int16_t *out, const int *in, int n) {
  for (int i = 0; i < n; i++) out[i] = in[i] < -32768 ? -32768 : in[i] > 32767 ? 32767 : in[i];
}

KERNEL void threshold(float *out, const float *in, float limit, int n) {
  for (int i = 0; i < n; i++) {
    if (in[i] > limit) out[i] = in[i];
    else out[i] = 0;
  }
}

KERNEL void reverse(int *out, const int *in, int n) {
  for (int i = n - 1; i >= 0; i--) out[n - 1 - i] = in[i] ^ i;
}

KERNEL void scramble(unsigned *out, const unsigned *in, int n) {
  for (int i = 0; i < n; i++) {
    unsigned x = in[i] * 2654435761u;
    out[i] = x ^ x >> 15;
  }
}

KERNEL void to_mono(int16_t *out, const int16_t *stereo, int n) {
  for (int i = 0; i < n; i++) out[i] = (stereo[2 * i] + stereo[2 * i + 1]) >> 1;
}

enum { LENGTH = 1500, ROUNDS = 1000000 };

static _Alignas(64) uint8_t bytes[2][LENGTH + 36];
static _Alignas(64) int16_t shorts[2 * LENGTH];
static _Alignas(64) int ints[LENGTH];
static _Alignas(64) float floats[LENGTH];
static _Alignas(64) double doubles[LENGTH];
static _Alignas(64) union {
  uint8_t bytes[8 * LENGTH];
  int16_t shorts[LENGTH];
  int ints[LENGTH];
  float floats[LENGTH];
  double doubles[LENGTH];
} result;

/* The arrays and their length reach the kernels through these, so that no compiler specialises a kernel for them. */
static void *volatile inputs[] = {bytes[0], bytes[1], shorts, ints, floats, doubles};
static void *volatile output = &result;
static volatile int length = LENGTH - 3;

static const char *const NAMES[] = {"saxpy", "stencil", "sum",      "greatest", "dot",       "distance", "count",    "brighten",
                                    "blend", "upper",   "to_float", "clip",     "threshold", "reverse",  "scramble", "to_mono"};

static unsigned run(int kernel, int round) {
  void *a = inputs[0], *b = inputs[1], *out = output;
  int16_t *samples = inputs[2];
  int n = length;
  switch (kernel) {
  case 0: return saxpy(out, inputs[4], round & 1 ? 0.5f : -0.25f, n), 0;
  case 1: return stencil(out, inputs[5], n), 0;
  case 2: return sum(inputs[3], n);
  case 3: return greatest(inputs[3], n);
  case 4: return dot(samples, samples + LENGTH, n);
  case 5: return distance(a, b, n);
  case 6: return count(a, (char *)a + n, round);
  case 7: return brighten(out, a, b, n), 0;
  case 8: return blend(out, a, b, round, n), 0;
  case 9: return upper(out, a, n), 0;
  case 10: return to_float(out, samples, n), 0;
  case 11: return clip(out, inputs[3], n), 0;
  case 12: return threshold(out, inputs[4], round & 63, n), 0;
  case 13: return reverse(out, inputs[3], n), 0;
  case 14: return scramble(out, inputs[3], n), 0;
  default: return to_mono(out, samples, n), 0;
  }
}

int main(int argc, char **argv) {
  uint32_t state = 1, checksum = 0;
  for (int i = 0; i < LENGTH; i++) {
    state = state * 1664525 + 1013904223;
    bytes[0][i] = state >> 24;
    bytes[1][i] = state >> 16;
    shorts[i] = (int)(state >> 22) - 512;
    shorts[LENGTH + i] = (int)(state >> 12 & 1023) - 512;
    ints[i] = (int)(state >> 15) - 65536;
    doubles[i] = floats[i] = (state >> 20) / 32.0f;
  }
  for (int kernel = 0; kernel < (int)(sizeof NAMES / sizeof *NAMES); kernel++) {
    if (argc < 2) puts(NAMES[kernel]);
    else if (strcmp(argv[1], NAMES[kernel]) == 0)
      for (int round = 0; round < ROUNDS; round++) checksum = checksum * 31 + run(kernel, round);
  }
  for (size_t i = 0; i < sizeof result.bytes; i++) checksum = checksum * 31 + result.bytes[i];
  if (argc > 1) printf("%u\n", (unsigned)checksum);
}
