/* `fopencookie`: a stream over the program's own functions, any of which may be missing. */
#define _GNU_SOURCE
#include "stream.h"
#include <errno.h>

struct cookie {
    void *state;
    cookie_io_functions_t functions;
};

static struct cookie *cookie_of(FILE *stream) { return (struct cookie *)(stream + 1); }
static int failure(void) { return errno ? -errno : -EIO; }

static int read_cookie(FILE *stream, void *buffer, int count) {
    struct cookie *cookie = cookie_of(stream);
    count = cookie->functions.read ? cookie->functions.read(cookie->state, buffer, count) : 0;
    return count < 0 ? failure() : count;
}

static int write_cookie(FILE *stream, const void *buffer, int count) {
    struct cookie *cookie = cookie_of(stream);
    if (cookie->functions.write) count = cookie->functions.write(cookie->state, buffer, count);
    return count <= 0 ? failure() : count;
}

static long long seek_cookie(FILE *stream, long long offset, int origin) {
    struct cookie *cookie = cookie_of(stream);
    off64_t position = offset;
    if (!cookie->functions.seek) return -ESPIPE;
    return cookie->functions.seek(cookie->state, &position, origin) < 0 ? failure() : position;
}

static int close_cookie(FILE *stream) {
    struct cookie *cookie = cookie_of(stream);
    return cookie->functions.close && cookie->functions.close(cookie->state) < 0 ? failure() : 0;
}

FILE *fopencookie(void *state, const char *mode, cookie_io_functions_t functions) {
    static const struct device device = {read_cookie, write_cookie, seek_cookie, close_cookie};
    FILE *stream = __stream_create(-1, mode, sizeof(struct cookie));
    if (!stream) return NULL;
    stream->device = &device;
    *cookie_of(stream) = (struct cookie){state, functions};
    return stream;
}
