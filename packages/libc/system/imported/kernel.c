/* What a kernel would add to the system's functions for streams and the heap. */
#include "../../source/memory/pages.h"
#include "imported.h"
#include <fcntl.h>
#include <signal.h>

enum { REMEMBERED_DESCRIPTORS = 1024 };

static unsigned char close_on_exec[REMEMBERED_DESCRIPTORS / 8];

void (*__raise_broken_pipe)(void);

void __set_close_on_exec(int descriptor, int closes) {
    if ((unsigned)descriptor >= REMEMBERED_DESCRIPTORS) return;
    close_on_exec[descriptor / 8] &= ~(1 << descriptor % 8);
    close_on_exec[descriptor / 8] |= !!closes << descriptor % 8;
}

int __is_close_on_exec(int descriptor) {
    return descriptor < REMEMBERED_DESCRIPTORS && close_on_exec[descriptor / 8] >> descriptor % 8 & 1;
}

int __open_file(const char *path, int flags, int permissions) {
    int descriptor = __system_open(path, flags, permissions);
    __set_close_on_exec(descriptor, flags & O_CLOEXEC);
    return descriptor;
}

int __write_file(int descriptor, const void *buffer, int count) {
    int result = __system_write(descriptor, buffer, count);
    if (result != -EPIPE) return result;
    if (!__raise_broken_pipe) __system_kill(SIGPIPE);
    __raise_broken_pipe();
    return result;
}

/* The heap only ever grows. */
int __discard_pages(void *start, size_t size) { return 0; }
