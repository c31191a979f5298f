/* What a program can learn about the machine that it runs on. */
#include "machine.h"
#include "../process/result.h"
#include <limits.h>
#include <paths.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

int getpagesize(void) { return __LARGEST_PAGE == 4096 ? 4096 : __machine_setting(_SC_PAGESIZE); }
int getdtablesize(void) { return __machine_setting(_SC_OPEN_MAX); }

long sysconf(int name) {
    switch (name) {
    case _SC_PAGESIZE: return getpagesize();
    case _SC_CLK_TCK: return 100;
    case _SC_NGROUPS_MAX: return NGROUPS_MAX;
    case _SC_STREAM_MAX: return FOPEN_MAX;
    case _SC_LINE_MAX: return LINE_MAX;
    case _SC_RE_DUP_MAX: return RE_DUP_MAX;
    case _SC_IOV_MAX: return IOV_MAX;
    case _SC_GETGR_R_SIZE_MAX:
    case _SC_GETPW_R_SIZE_MAX: return 1024;
    case _SC_LOGIN_NAME_MAX: return LOGIN_NAME_MAX;
    case _SC_TTY_NAME_MAX: return TTY_NAME_MAX;
    case _SC_HOST_NAME_MAX: return HOST_NAME_MAX;
    case _SC_SEM_VALUE_MAX: return SEM_VALUE_MAX;
    case _SC_TZNAME_MAX: return _POSIX_TZNAME_MAX;
    case _SC_SYMLOOP_MAX: return 40;
    case _SC_MONOTONIC_CLOCK: return 200809;
    default: return __machine_setting(name);
    }
}

static long file_setting(int name) {
    switch (name) {
    case _PC_LINK_MAX: return 127;
    case _PC_MAX_CANON: return MAX_CANON;
    case _PC_MAX_INPUT: return MAX_INPUT;
    case _PC_NAME_MAX: return NAME_MAX;
    case _PC_PATH_MAX: return PATH_MAX;
    case _PC_PIPE_BUF: return PIPE_BUF;
    case _PC_CHOWN_RESTRICTED:
    case _PC_NO_TRUNC: return 1;
    case _PC_FILESIZEBITS: return 64;
    case _PC_SYMLINK_MAX: return PATH_MAX - 1;
    case _PC_VDISABLE: return _POSIX_VDISABLE;
    default: return fail_with(EINVAL);
    }
}

long pathconf(const char *path, int name) { return access(path, F_OK) < 0 ? -1 : file_setting(name); }
long fpathconf(int descriptor, int name) { return fstat(descriptor, &(struct stat){0}) < 0 ? -1 : file_setting(name); }

size_t confstr(int name, char *text, size_t size) {
    return name == _CS_PATH ? snprintf(text, size, _PATH_DEFPATH) + 1 : (fail_with(EINVAL), 0);
}

int gethostname(char *name, size_t size) {
    struct utsname names;
    if (uname(&names) < 0) return -1;
    strncpy(name, names.nodename, size);
    return strlen(names.nodename) < size ? 0 : fail_with(ENAMETOOLONG);
}

int getentropy(void *buffer, size_t size) { return size > 256 ? fail_with(EIO) : checked(__system_random(buffer, size)); }
