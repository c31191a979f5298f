void say(const char *text);
int shared[100];

const char *choice(void) { return "strong "; }
__attribute__((used, section("greetings"))) static const char *const world = "world ";
__attribute__((constructor(101))) static void first(void) { say("1 "); }
