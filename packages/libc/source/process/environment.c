#include "process.h"
#include "result.h"
#include <stdlib.h>
#include <string.h>

static char **find(const char *name, size_t length) {
    for (char **entry = environ; entry && *entry; entry++) {
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=') return entry;
    }
    return NULL;
}

static int is_name(const char *name) { return name && *name && !strchr(name, '='); }

char *getenv(const char *name) {
    size_t length = strlen(name);
    char **entry = find(name, length);
    return entry ? *entry + length + 1 : NULL;
}

static int append(char *definition) {
    static char **owned;
    size_t count = 0;
    while (environ && environ[count]) count++;
    char **entries = malloc((count + 2) * sizeof *entries);
    if (!entries) return -1;
    memcpy(entries, environ, count * sizeof *entries);
    entries[count] = definition;
    entries[count + 1] = NULL;
    free(owned);
    environ = owned = entries;
    return 0;
}

/* A replaced definition is not freed: the program may still hold what getenv gave it. */
static int define(char *definition, size_t name_length) {
    char **entry = find(definition, name_length);
    if (!entry) return append(definition);
    *entry = definition;
    return 0;
}

int unsetenv(const char *name) {
    if (!is_name(name)) return fail_with(EINVAL);
    for (char **entry; (entry = find(name, strlen(name)));) {
        for (; *entry; entry++) entry[0] = entry[1];
    }
    return 0;
}

int clearenv(void) {
    environ = NULL;
    return 0;
}

int putenv(char *definition) {
    char *equals = strchr(definition, '=');
    return equals ? define(definition, equals - definition) : unsetenv(definition);
}

int setenv(const char *name, const char *value, int replaces) {
    if (!is_name(name)) return fail_with(EINVAL);
    size_t length = strlen(name);
    if (!replaces && find(name, length)) return 0;
    char *definition = malloc(length + strlen(value) + 2);
    if (!definition) return -1;
    memcpy(definition, name, length);
    definition[length] = '=';
    strcpy(definition + length + 1, value);
    return define(definition, length);
}
