/* Programs are linked statically, so loading a library always fails, and `dlerror` says why. */
#include <dlfcn.h>
#include <stddef.h>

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
