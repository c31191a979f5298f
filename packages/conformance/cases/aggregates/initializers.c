#include "check.h"

struct node {
  const char *name;
  int values[3];
  const struct node *next;
};

static const struct node ring[] = {{"first", {1, 2}, ring + 1}, {.values[2] = 7, &ring[0], .name = "second"}};
static const int *inside = &ring[1].values[2];
static int flat[2][3] = {1, 2, 3, 4};
static char exact[3] = "abc", padded[6] = "ab";
static long untouched[20];

static int next_ticket(void) {
  static int ticket = 40;
  return ticket++;
}

int main(void) {
  const struct node *node = OPAQUE(const struct node *, ring);
  CHECK(node->next->next == node && node->next->name[5] == 'd' && node->values[2] == 0);
  CHECK(*OPAQUE(const int *, inside) == 7);
  CHECK(flat[1][0] == 4 && flat[1][2] == 0 && exact[2] == 'c' && padded[5] == 0);
  CHECK(untouched[OPAQUE(int, 19)] == 0);
  CHECK(next_ticket() == 40 && next_ticket() == 41);

  // What an initialiser leaves out is zero every time.
  for (int round = 0; round < 2; round++) {
    int sparse[12] = {[3] = round + 1, 5, [10] = 6};
    CHECK(sparse[OPAQUE(int, 0)] == 0 && sparse[3] == round + 1 && sparse[4] == 5 && sparse[11] == 0);
    sparse[0] = sparse[11] = 9;
    int *literal = (int[3]){round};
    CHECK(literal[0] == round && literal[2]++ == 0);
  }
  return 0;
}
