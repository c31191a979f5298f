/* Runs its input with MuJS. MuJS's own command reports failure for any script that it reads that way. */
#include <mujs.h>
#include <stdio.h>

static void print(js_State *state) {
  for (int index = 1; index < js_gettop(state); index++) printf("%s ", js_tostring(state, index));
  putchar('\n');
  js_pushundefined(state);
}

int main(void) {
  static char script[1 << 16];
  fread(script, 1, sizeof script - 1, stdin);
  js_State *state = js_newstate(NULL, NULL, 0);
  js_newcfunction(state, print, "print", 0);
  js_setglobal(state, "print");
  return js_dostring(state, script);
}
