#include "check.h"

extern int counter, table[];
int advance(void);
int (*advancer(void))(void);

static int own(void) { return 1; }

int chosen(void) { return 2; }

int main(void) {
  CHECK(own() == 1 && advance() == 11 && counter == 11);
  CHECK(advancer() == advance && advancer()() == 21);
  CHECK(table[2] == 9);
  int ask(void);
  CHECK(ask() == 2);
  return 0;
}
