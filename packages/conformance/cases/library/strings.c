#include "check.h"
#include <string.h>

int main(void) {
  char text[24] = "call";
  CHECK(strlen(strcat(text, OPAQUE(char *, "frame"))) == 9);
  CHECK(strcmp(text, "callframe") == 0 && strcmp(text, "calm") < 0 && strncmp(text, "calm", 3) == 0);
  CHECK(strchr(text, 'a') == text + 1 && strrchr(text, 'a') == text + 6 && strstr(text, "ram") == text + 5);
  memmove(text + 2, text, OPAQUE(int, 10));
  CHECK(memcmp(text, "cacallframe", 12) == 0);
  memmove(text, text + 6, OPAQUE(int, 6));
  CHECK(strcmp(memset(text, 'F', OPAQUE(int, 1)), "Frame") == 0);
  return 0;
}
