#include <sys/types.h>

/* `execve` or a function like it. */
typedef int (*executor)(const char *path, char *const arguments[], char *const environment[]);

/* Tries `name` in each directory of PATH, unless it has a slash. Like `execve`, it returns only on failure. */
int __search_path(executor execute, const char *name, char *const arguments[], char *const environment[]);

/* Waits for the child to end, whatever signals come, and gives its wait status or -1. */
int __status_of(pid_t child);
