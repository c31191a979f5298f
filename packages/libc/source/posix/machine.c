/* What a program can learn about the machine that it runs on. */
#include "../process/result.h"
#include <dlfcn.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int getpagesize(void) { return 4096; }

/* Without threads, one processor is all that a program can use. */
long sysconf(int name) {
    if (name == _SC_PAGESIZE) return 4096;
    return name == _SC_CLK_TCK ? 100 : name == _SC_NPROCESSORS_ONLN ? 1 : fail_with(EINVAL);
}

/* Looks by name, or by number if there is none. */
static struct passwd *find_user(const char *name, uid_t number) {
    static struct passwd user;
    static char *line;
    static size_t capacity;
    FILE *users = fopen("/etc/passwd", "r");
    if (!users) return NULL;
    int is_found = 0;
    while (!is_found && getline(&line, &capacity, users) > 0) {
        char *rest = line, *fields[7];
        for (int index = 0; index < 7; index++) fields[index] = strsep(&rest, ":\n");
        if (!fields[6]) continue;
        user = (struct passwd){fields[0], fields[1], atoi(fields[2]), atoi(fields[3]), fields[4], fields[5], fields[6]};
        is_found = name ? !strcmp(name, user.pw_name) : number == user.pw_uid;
    }
    fclose(users);
    return is_found ? &user : NULL;
}

struct passwd *getpwuid(uid_t number) { return find_user(NULL, number); }
struct passwd *getpwnam(const char *name) { return find_user(name, 0); }

static char *loading_error;

static void *refuse_loading(void) {
    loading_error = "a statically linked program cannot load libraries";
    return NULL;
}

void *dlopen(const char *path, int flags) { return refuse_loading(); }
void *dlsym(void *library, const char *name) { return refuse_loading(); }
int dlclose(void *library) { return refuse_loading(), -1; }

char *dlerror(void) {
    char *error = loading_error;
    loading_error = NULL;
    return error;
}
