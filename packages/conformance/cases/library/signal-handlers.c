/* No function's address is one of the values that `signal` gives a meaning of their own. */
#include "check.h"
#include <signal.h>

static volatile sig_atomic_t received;

static void first(int number) { received = number; }
static void second(int number) { received = -number; }

int main(void) {
  CHECK(signal(SIGINT, first) != SIG_ERR);
  CHECK(raise(SIGINT) == 0 && received == SIGINT);
  CHECK(signal(SIGINT, second) == first);
  CHECK(raise(SIGINT) == 0 && received == -SIGINT);
  return 0;
}
