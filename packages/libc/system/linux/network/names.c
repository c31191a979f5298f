/*
 * The names of hosts, services and protocols, from the files in /etc. No name server is asked, so a host that is not
 * listed there gives EAI_FAIL, rather than a claim that there is no such host.
 */
#include <arpa/inet.h>
#include <ctype.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A line of one of the files, as its words up to any comment. */
struct row {
    char text[512], *words[32];
};

static int read_row(FILE *file, struct row *row) {
    while (file && fgets(row->text, sizeof row->text, file)) {
        char *rest = row->text;
        int count = 0;
        rest[strcspn(rest, "#")] = 0;
        while (count < 31 && (row->words[count] = strtok_r(NULL, " \t\r\n", &rest))) count++;
        row->words[count] = NULL;
        if (count >= 2) return 1;
    }
    if (file) fclose(file);
    return 0;
}

static int has_word(char *const *words, const char *word) {
    while (*words && strcasecmp(*words, word)) words++;
    return *words != NULL;
}

/* Services. A row is: NAME PORT/PROTOCOL ALIAS… */

static struct servent *find_service(const char *name, int port, const char *protocol, struct row *row, struct servent *found) {
    for (FILE *file = fopen("/etc/services", "re"); read_row(file, row);) {
        char *slash = strchr(row->words[1], '/');
        if (!slash || (protocol && strcmp(slash + 1, protocol))) continue;
        *found = (struct servent){row->words[0], row->words + 2, htons(atoi(row->words[1])), slash + 1};
        if (name ? has_word(row->words, name) : port == found->s_port) return fclose(file), found;
    }
    return NULL;
}

static struct row shared_row;
static struct servent shared_service;

struct servent *getservbyname(const char *name, const char *protocol) { return find_service(name, 0, protocol, &shared_row, &shared_service); }
struct servent *getservbyport(int port, const char *protocol) { return find_service(NULL, port, protocol, &shared_row, &shared_service); }

/* Protocols. A row is: NAME NUMBER ALIAS… */

static struct protoent *find_protocol(const char *name, int number) {
    static struct row row;
    static struct protoent found;
    for (FILE *file = fopen("/etc/protocols", "re"); read_row(file, &row);) {
        found = (struct protoent){row.words[0], row.words + 2, atoi(row.words[1])};
        if (name ? has_word(row.words, name) : number == found.p_proto) return fclose(file), &found;
    }
    return NULL;
}

struct protoent *getprotobyname(const char *name) { return find_protocol(name, 0); }
struct protoent *getprotobynumber(int number) { return find_protocol(NULL, number); }

/* Hosts. A row is: ADDRESS NAME ALIAS… */

enum { MOST_ADDRESSES = 16 };

union address {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
};

struct host {
    char name[256];
    int count;
    union address addresses[MOST_ADDRESSES];
};

/* Adds the address if it is of the wanted family. Returns whether the text is an address at all. */
static int add_address(struct host *host, const char *text, int family, int flags) {
    union address address;
    struct in_addr ipv4;
    memset(&address, 0, sizeof address);
    if (inet_pton(AF_INET6, text, &address.ipv6.sin6_addr)) {
        address.any.sa_family = AF_INET6;
    } else if (!inet_aton(text, &ipv4)) {
        return 0;
    } else if (family == AF_INET6 && flags & AI_V4MAPPED) {
        address.ipv6 = (struct sockaddr_in6){AF_INET6, .sin6_addr.s6_addr32 = {0, 0, htonl(0xffff), ipv4.s_addr}};
    } else {
        address.ipv4 = (struct sockaddr_in){AF_INET, .sin_addr = ipv4};
    }
    if ((!family || family == address.any.sa_family) && host->count < MOST_ADDRESSES) host->addresses[host->count++] = address;
    return 1;
}

static void add_listed(struct host *host, const char *name, int family, int flags) {
    struct row row;
    for (FILE *file = fopen("/etc/hosts", "re"); read_row(file, &row);) {
        if (!has_word(row.words + 1, name)) continue;
        if (!host->count) snprintf(host->name, sizeof host->name, "%s", row.words[1]);
        add_address(host, row.words[0], family, flags);
    }
}

static void add_local(struct host *host, int is_wildcard, int family) {
    add_address(host, is_wildcard ? "0.0.0.0" : "127.0.0.1", family, 0);
    add_address(host, is_wildcard ? "::" : "::1", family, 0);
}

static int find_host(const char *name, int family, int flags, struct host *host) {
    host->count = 0;
    if (!name) return add_local(host, flags & AI_PASSIVE, family), 0;
    snprintf(host->name, sizeof host->name, "%s", name);
    if (add_address(host, name, family, flags)) return host->count ? 0 : EAI_ADDRFAMILY;
    if (flags & AI_NUMERICHOST || !*name) return EAI_NONAME;
    /* Without AI_ALL, IPv4 addresses are mapped only if there is no other. */
    add_listed(host, name, family, flags & AI_ALL ? flags : 0);
    if (!host->count && flags & AI_V4MAPPED) add_listed(host, name, family, flags);
    if (!host->count && !strcasecmp(name, "localhost")) add_local(host, 0, family);
    return host->count ? 0 : EAI_FAIL;
}

/* `getaddrinfo` */

static const struct transport {
    int type, protocol;
    const char *name;
} transports[] = {{SOCK_STREAM, IPPROTO_TCP, "tcp"}, {SOCK_DGRAM, IPPROTO_UDP, "udp"}, {SOCK_RAW, 0, "raw"}};

/* Gives the port in network order, or a negative error. */
static int find_port(const char *service, const struct transport *transport, int flags) {
    char *end = "";
    unsigned long number = service ? strtoul(service, &end, 10) : 0;
    if (!*end) return number > 65535 ? EAI_SERVICE : htons(number);
    if (flags & AI_NUMERICSERV) return EAI_NONAME;
    struct servent found;
    return find_service(service, 0, transport->name, &(struct row){0}, &found) ? found.s_port : EAI_SERVICE;
}

/* The record, its address and its name are one block. */
static struct addrinfo *make_result(struct addrinfo fields, union address address, int port, const char *name) {
    struct block { struct addrinfo fields; union address address; char name[]; };
    struct block *block = malloc(sizeof *block + (name ? strlen(name) + 1 : 0));
    if (!block) return NULL;
    block->address = address;
    block->address.ipv4.sin_port = port;
    fields.ai_family = address.any.sa_family;
    fields.ai_addrlen = fields.ai_family == AF_INET ? sizeof address.ipv4 : sizeof address.ipv6;
    fields.ai_addr = &block->address.any;
    fields.ai_canonname = name ? strcpy(block->name, name) : NULL;
    block->fields = fields;
    return &block->fields;
}

int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **result) {
    enum { KNOWN_FLAGS = AI_PASSIVE | AI_CANONNAME | AI_NUMERICHOST | AI_V4MAPPED | AI_ALL | AI_ADDRCONFIG | AI_NUMERICSERV };
    struct addrinfo wanted = hints ? *hints : (struct addrinfo){0}, *first = NULL, **last = &first;
    if (!name && !service) return EAI_NONAME;
    if (wanted.ai_flags & ~KNOWN_FLAGS || (!name && wanted.ai_flags & AI_CANONNAME)) return EAI_BADFLAGS;
    if (wanted.ai_family && wanted.ai_family != AF_INET && wanted.ai_family != AF_INET6) return EAI_FAMILY;
    struct host host;
    int error = find_host(name, wanted.ai_family, wanted.ai_flags, &host);
    if (error) return error;
    error = EAI_SOCKTYPE;
    for (int index = 0; index < host.count; index++) {
        for (const struct transport *each = transports; each < transports + 3; each++) {
            if (wanted.ai_socktype && wanted.ai_socktype != each->type) continue;
            if (wanted.ai_protocol && wanted.ai_protocol != each->protocol && wanted.ai_socktype != SOCK_RAW) continue;
            int port = error = find_port(service, each, wanted.ai_flags);
            if (port < 0) continue;
            struct addrinfo fields = {wanted.ai_flags, 0, each->type, each->protocol ? each->protocol : wanted.ai_protocol};
            *last = make_result(fields, host.addresses[index], port, !first && wanted.ai_flags & AI_CANONNAME ? host.name : NULL);
            if (!*last) return freeaddrinfo(first), EAI_MEMORY;
            last = &(*last)->ai_next;
        }
    }
    *result = first;
    return first ? 0 : error;
}

void freeaddrinfo(struct addrinfo *list) {
    for (struct addrinfo *next; list; list = next) next = list->ai_next, free(list);
}

/* `getnameinfo` */

static int name_host(int family, const void *address, char *name, socklen_t size, int flags) {
    char number[INET6_ADDRSTRLEN];
    const char *found = NULL;
    struct row row;
    for (FILE *file = flags & NI_NUMERICHOST ? NULL : fopen("/etc/hosts", "re"); !found && read_row(file, &row);) {
        struct in6_addr listed;
        if (!inet_pton(family, row.words[0], &listed) || memcmp(&listed, address, family == AF_INET ? 4 : 16)) continue;
        if (flags & NI_NOFQDN) row.words[1][strcspn(row.words[1], ".")] = 0;
        found = row.words[1];
        fclose(file);
    }
    if (!found && flags & NI_NAMEREQD) return EAI_NONAME;
    return (socklen_t)snprintf(name, size, "%s", found ? found : inet_ntop(family, address, number, sizeof number)) < size ? 0 : EAI_OVERFLOW;
}

int getnameinfo(const struct sockaddr *any, socklen_t size, char *host, socklen_t host_size, char *service, socklen_t service_size, int flags) {
    const union address *address = (const union address *)any;
    int family = any->sa_family, is_ipv4 = family == AF_INET, port = address->ipv4.sin_port;
    if ((!is_ipv4 && family != AF_INET6) || size < (is_ipv4 ? sizeof address->ipv4 : sizeof address->ipv6)) return EAI_FAMILY;
    const void *bytes = is_ipv4 ? (const void *)&address->ipv4.sin_addr : &address->ipv6.sin6_addr;
    int error = host && host_size ? name_host(family, bytes, host, host_size, flags) : 0;
    if (error || !service || !service_size) return error;
    struct row row;
    struct servent found;
    int has_name = !(flags & NI_NUMERICSERV) && find_service(NULL, port, flags & NI_DGRAM ? "udp" : "tcp", &row, &found);
    socklen_t length = has_name ? snprintf(service, service_size, "%s", found.s_name) : snprintf(service, service_size, "%d", ntohs(port));
    return length < service_size ? 0 : EAI_OVERFLOW;
}

const char *gai_strerror(int error) {
    switch (error) {
    case EAI_BADFLAGS: return "Invalid flags";
    case EAI_NONAME: return "Name or service not known";
    case EAI_AGAIN: return "Temporary failure in name resolution";
    case EAI_FAIL: return "The host is not in /etc/hosts, and this C library asks no name server";
    case EAI_NODATA: return "The host has no address";
    case EAI_FAMILY: return "Unsupported address family";
    case EAI_SOCKTYPE: return "Unsupported socket type";
    case EAI_SERVICE: return "No such service for this socket type";
    case EAI_ADDRFAMILY: return "The host has no address in this family";
    case EAI_MEMORY: return "Out of memory";
    case EAI_SYSTEM: return "System error";
    case EAI_OVERFLOW: return "The result does not fit its buffer";
    default: return "Unknown error";
    }
}

/* The older interface */

int *__h_errno_location(void) {
    static int number;
    return &number;
}

static struct host shared_host;

static struct hostent *shared_entry(int family, int error) {
    static char *addresses[MOST_ADDRESSES + 1], *aliases[1];
    static struct hostent entry;
    if (error) return h_errno = error == EAI_FAIL ? NO_RECOVERY : HOST_NOT_FOUND, NULL;
    for (int index = 0; index < shared_host.count; index++) {
        union address *address = &shared_host.addresses[index];
        addresses[index] = family == AF_INET ? (char *)&address->ipv4.sin_addr : (char *)&address->ipv6.sin6_addr;
    }
    addresses[shared_host.count] = NULL;
    entry = (struct hostent){shared_host.name, aliases, family, family == AF_INET ? 4 : 16, addresses};
    return &entry;
}

struct hostent *gethostbyname2(const char *name, int family) { return shared_entry(family, find_host(name, family, 0, &shared_host)); }
struct hostent *gethostbyname(const char *name) { return gethostbyname2(name, AF_INET); }

struct hostent *gethostbyaddr(const void *address, socklen_t size, int family) {
    char number[INET6_ADDRSTRLEN];
    if (size < (family == AF_INET ? 4 : 16) || !inet_ntop(family, address, number, sizeof number)) return shared_entry(family, EAI_FAIL);
    find_host(number, family, 0, &shared_host);
    struct in6_addr copy;
    inet_pton(family, number, &copy);
    return shared_entry(family, name_host(family, &copy, shared_host.name, sizeof shared_host.name, NI_NAMEREQD));
}

void herror(const char *prefix) { fprintf(stderr, "%s%s%s\n", prefix ? prefix : "", prefix && *prefix ? ": " : "", hstrerror(h_errno)); }

const char *hstrerror(int error) {
    static const int same[] = {[HOST_NOT_FOUND] = EAI_NONAME, [TRY_AGAIN] = EAI_AGAIN, [NO_RECOVERY] = EAI_FAIL, [NO_DATA] = EAI_NODATA};
    return gai_strerror(error > 0 && error <= NO_DATA ? same[error] : 0);
}
