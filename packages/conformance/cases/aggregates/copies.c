#include "check.h"

#define TRY(size)                                                                                                      \
  do {                                                                                                                 \
    struct { char text[size]; } items[3] = {0}, *source = OPAQUE(void *, items);                                       \
    for (int i = 0; i < size; i++) source->text[i] = i + 1;                                                            \
    items[1] = *source;                                                                                                \
    items[0] = *source;                                                                                                \
    for (int i = 0; i < size; i++) CHECK(source[0].text[i] == i + 1 && source[1].text[i] == i + 1);                    \
    for (int i = 0; i < size; i++) CHECK(source[2].text[i] == 0);                                                      \
  } while (0)

int main(void) {
  TRY(1);
  TRY(3);
  TRY(7);
  TRY(16);
  TRY(23);
  TRY(101);
  return 0;
}
