#include "lock.h"
#include "process.h"
#include <stdlib.h>

struct handler {
    void (*run)(void);
    struct handler *earlier;
};

static struct handler *exit_handlers, *quick_exit_handlers;
static struct lock lock;

static int add(struct handler **list, void (*run)(void)) {
    UNDER_LOCK(&lock, add(list, run));
    struct handler *handler = malloc(sizeof *handler);
    if (!handler) return -1;
    handler->run = run;
    handler->earlier = *list;
    *list = handler;
    return 0;
}

/* A handler leaves the list before it runs, since it may register another. */
static void run_all(struct handler **list) {
    while (*list) {
        struct handler *handler = *list;
        *list = handler->earlier;
        handler->run();
    }
}

static void run_exit_handlers(void) { run_all(&exit_handlers); }

int atexit(void (*run)(void)) {
    __run_exit_handlers = run_exit_handlers;
    return add(&exit_handlers, run);
}

int at_quick_exit(void (*run)(void)) { return add(&quick_exit_handlers, run); }

void quick_exit(int status) {
    run_all(&quick_exit_handlers);
    _Exit(status);
}
