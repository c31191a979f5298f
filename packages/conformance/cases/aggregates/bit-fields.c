#include "check.h"

struct fields {
  unsigned small : 3;
  int negative : 5;
  _Bool flag : 1;
  int : 0;
  unsigned long middle : 19;
  long long wide : 41;
  signed one : 1;
};

static struct fields preset = {5, -7, 1, 0x54321, -0x1234567890, -1};

int main(void) {
  struct fields *fields = OPAQUE(struct fields *, &preset);
  CHECK(fields->small == 5 && fields->negative == -7 && fields->flag && fields->one == -1);
  CHECK(fields->middle == 0x54321 && fields->wide == -0x1234567890);
  CHECK((fields->small += 4) == 1);
  CHECK((fields->negative = OPAQUE(int, 17)) == -15);
  CHECK((fields->flag = OPAQUE(int, 2)) == 1);
  CHECK(fields->small-- == 1 && fields->small-- == 0 && fields->small == 7);
  CHECK(fields->small - 8 < 0);
  fields->middle = -1;
  CHECK(fields->middle == 0x7ffff && fields->wide == -0x1234567890 && fields->negative == -15);
  struct fields local = {.wide = OPAQUE(long long, 1LL << 40), .one = 0};
  CHECK(local.wide == -(1LL << 40) && local.middle == 0 && local.small == 0);
  return 0;
}
