/* Codes a generated picture as JPEG and PNG with the stb libraries, decodes both, and prints checksums. */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_NO_SIMD
#define STBI_NO_THREAD_LOCALS
#include <stb_image.h>
#include <stb_image_write.h>

enum { WIDTH = 1024, HEIGHT = 768, CHANNELS = 3 };

static unsigned char pixels[WIDTH * HEIGHT * CHANNELS], file[2 * sizeof pixels];
static int length;

static void append(void *context, void *bytes, int count) {
  memcpy(file + length, bytes, count);
  length += count;
}

static void decode(int times) {
  unsigned checksum = 0;
  while (times-- > 0) {
    int width, height, channels;
    unsigned char *decoded = stbi_load_from_memory(file, length, &width, &height, &channels, CHANNELS);
    for (int index = 0; index < width * height * CHANNELS; index += 61) checksum = checksum * 31 + decoded[index];
    stbi_image_free(decoded);
  }
  printf("%d bytes, %08x\n", length, checksum);
  length = 0;
}

int main(int argc, char **argv) {
  unsigned noise = 1;
  for (int round = argc > 1 ? atoi(argv[1]) : 1; round > 0; round--) {
    for (int index = 0; index < (int)sizeof pixels; index++) {
      int x = index / CHANNELS % WIDTH, y = index / CHANNELS / WIDTH, channel = index % CHANNELS;
      noise = noise * 1664525 + 1013904223;
      pixels[index] = (x * x + y * y) / (900 + 300 * channel + round) + ((x ^ y) & 64 ? noise >> 29 : 0);
    }
    stbi_write_jpg_to_func(append, NULL, WIDTH, HEIGHT, CHANNELS, pixels, 90);
    decode(4);
    stbi_write_png_to_func(append, NULL, WIDTH, HEIGHT, CHANNELS, pixels, WIDTH * CHANNELS);
    decode(4);
  }
}
