/* Runs libmd's five digests and LZ4's two checksums over so many megabytes, and prints them. */
#include <md5.h>
#include <rmd160.h>
#include <sha1.h>
#include <sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

static uint8_t data[1 << 20];

#define DIGEST(name, Context, length)                                                                                  \
  do {                                                                                                                 \
    Context context;                                                                                                   \
    uint8_t digest[length];                                                                                            \
    name##Init(&context);                                                                                              \
    for (int round = 0; round < megabytes; round++) name##Update(&context, data, sizeof data);                         \
    name##Final(digest, &context);                                                                                     \
    for (int index = 0; index < length; index++) printf("%02x", digest[index]);                                        \
    puts("  " #name);                                                                                                  \
  } while (0)

int main(int argc, char **argv) {
  int megabytes = argc > 1 ? atoi(argv[1]) : 1;
  uint32_t state = 1;
  for (size_t index = 0; index < sizeof data; index++) data[index] = (state = state * 1664525 + 1013904223) >> 24;
  DIGEST(MD5, MD5_CTX, MD5_DIGEST_LENGTH);
  DIGEST(SHA1, SHA1_CTX, SHA1_DIGEST_LENGTH);
  DIGEST(RMD160, RMD160_CTX, RMD160_DIGEST_LENGTH);
  DIGEST(SHA256, SHA2_CTX, SHA256_DIGEST_LENGTH);
  DIGEST(SHA512, SHA2_CTX, SHA512_DIGEST_LENGTH);
  unsigned long long seed = 0;
  for (int round = 0; round < 8 * megabytes; round++) seed = XXH64(data, sizeof data, XXH32(data, sizeof data, seed));
  printf("%016llx  XXH\n", seed);
}
