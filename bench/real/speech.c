/* Codes and decodes so many frames of a generated sound with GSM 06.10, and prints a checksum. */
#include <gsm.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 160 };

int main(int argc, char **argv) {
  gsm encoder = gsm_create(), decoder = gsm_create();
  unsigned noise = 1, phase = 0, checksum = 0;
  for (int frame = argc > 1 ? atoi(argv[1]) : 1; frame > 0; frame--) {
    gsm_signal samples[SAMPLES];
    gsm_frame coded;
    for (int index = 0; index < SAMPLES; index++) {
      noise = noise * 1664525 + 1013904223;
      phase += 200 + frame % 300;
      samples[index] = (int)(phase % 12000 + (noise >> 22)) - 6500;
    }
    gsm_encode(encoder, samples, coded);
    gsm_decode(decoder, coded, samples);
    for (int index = 0; index < SAMPLES; index += 7) checksum = checksum * 31 + samples[index];
  }
  printf("%08x\n", checksum);
}
