#include "check.h"

static int trail;

static int note(int digit, int result) {
  trail = trail * 10 + digit;
  return result;
}

int main(void) {
  int yes = OPAQUE(int, 4), no = OPAQUE(int, 0);
  CHECK((note(1, no) && note(2, yes)) == 0 && trail == 1);
  trail = 0;
  CHECK((note(1, yes) || note(2, no)) == 1 && trail == 1);
  trail = 0;
  CHECK(((note(1, no) || note(2, yes)) && !note(3, no)) == 1 && trail == 123);
  trail = 0;
  CHECK((note(1, no) ? note(2, 5) : note(3, yes) ? note(4, 6) : 7) == 6 && trail == 134);

  // What a condition guards must not run early.
  int *nowhere = OPAQUE(int *, 0);
  CHECK((nowhere ? *nowhere : 3) == 3);
  CHECK((no ? yes / no : 9) == 9);
  for (int i = 0; i < no; i++) trail += yes / no + *nowhere;
  CHECK(trail == 134);
  return 0;
}
