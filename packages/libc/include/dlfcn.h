#ifndef _DLFCN_H
#define _DLFCN_H

/* Programs are linked statically, so `dlopen` always fails, and `dlerror` says why. */
#define RTLD_LAZY 1
#define RTLD_NOW 2
#define RTLD_LOCAL 0
#define RTLD_GLOBAL 0x100

void *dlopen(const char *, int);
void *dlsym(void *, const char *);
int dlclose(void *);
char *dlerror(void);

#endif
