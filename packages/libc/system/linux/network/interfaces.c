/* The names and numbers of network interfaces. */
#include "../call.h"
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

/* Any socket answers these questions. */
static int ask(int question, struct ifreq *request) {
    int any = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (any < 0) return -errno;
    int result = LINUX(ioctl, any, question, request);
    __system_close(any);
    return result;
}

unsigned if_nametoindex(const char *name) {
    struct ifreq request = {0};
    int result = strlcpy(request.ifr_name, name, IF_NAMESIZE) < IF_NAMESIZE ? ask(SIOCGIFINDEX, &request) : -ENODEV;
    return checked(result) < 0 ? 0 : request.ifr_ifindex;
}

char *if_indextoname(unsigned index, char *name) {
    struct ifreq request = {.ifr_ifindex = index};
    int result = ask(SIOCGIFNAME, &request);
    return checked(result == -ENODEV ? -ENXIO : result) < 0 ? NULL : strcpy(name, request.ifr_name);
}

/* In the kernel's table, each line with a colon starts with an interface's name. */
struct if_nameindex *if_nameindex(void) {
    FILE *table = fopen("/proc/self/net/dev", "re");
    if (!table) return NULL;
    struct if_nameindex *list = calloc(1, sizeof *list);
    char line[512], name[IF_NAMESIZE];
    for (int count = 0, index; list && fgets(line, sizeof line, table);) {
        if (!strchr(line, ':') || sscanf(line, " %15[^:]", name) != 1 || !(index = if_nametoindex(name))) continue;
        struct if_nameindex *longer = reallocarray(list, count + 2, sizeof *list);
        char *copy = longer ? (list = longer, strdup(name)) : NULL;
        if (!copy) if_freenameindex(list), list = NULL;
        else list[count] = (struct if_nameindex){index, copy}, list[++count] = (struct if_nameindex){0};
    }
    fclose(table);
    return list;
}

void if_freenameindex(struct if_nameindex *list) {
    for (struct if_nameindex *each = list; each->if_name; each++) free(each->if_name);
    free(list);
}
