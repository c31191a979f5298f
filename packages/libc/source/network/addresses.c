/* Internet addresses as text. */
#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct in6_addr in6addr_any = IN6ADDR_ANY_INIT, in6addr_loopback = IN6ADDR_LOOPBACK_INIT;

uint16_t htons(uint16_t value) { return htobe16(value); }
uint16_t ntohs(uint16_t value) { return be16toh(value); }
uint32_t htonl(uint32_t value) { return htobe32(value); }
uint32_t ntohl(uint32_t value) { return be32toh(value); }

/* BSD's loose form has up to four numbers in any of C's bases, and the last fills all the bytes that are left. */
int inet_aton(const char *text, struct in_addr *address) {
    uint32_t value = 0;
    for (int shift = 24; shift >= 0 && isdigit(*text); shift -= 8, text++) {
        unsigned long long number = strtoull(text, (char **)&text, 0);
        if (*text == '.' && number <= 255) {
            value |= number << shift;
            continue;
        }
        if ((*text && !isspace(*text)) || number >> shift > 255) return 0;
        if (address) address->s_addr = htonl(value | number);
        return 1;
    }
    return 0;
}

in_addr_t inet_addr(const char *text) {
    struct in_addr address;
    return inet_aton(text, &address) ? address.s_addr : INADDR_NONE;
}

/* Exactly four decimal numbers, without leading zeros. */
static int parse_ipv4(const char *text, unsigned char *bytes) {
    for (int index = 0; index < 4; index++) {
        size_t length = strspn(text, "0123456789");
        if (!length || length > 3 || (length > 1 && *text == '0') || atoi(text) > 255) return 0;
        if (text[length] != (index < 3 ? '.' : 0)) return 0;
        bytes[index] = atoi(text);
        text += length + 1;
    }
    return 1;
}

/* Eight groups of hexadecimal digits. One "::" may stand for some groups of zero, and an IPv4 address for the last two. */
static int parse_ipv6(const char *text, unsigned char *bytes) {
    int size = 0, gap = -1;
    if (text[0] == ':' && text[1] == ':') gap = 0, text += 2;
    while (*text) {
        size_t length = strspn(text, "0123456789abcdefABCDEF");
        if (text[length] == '.') {
            if (size > 12 || !parse_ipv4(text, bytes + size)) return 0;
            size += 4;
            break;
        }
        if (!length || length > 4 || size == 16) return 0;
        unsigned group = strtoul(text, NULL, 16);
        bytes[size++] = group >> 8;
        bytes[size++] = group;
        if (!*(text += length)) break;
        if (*text++ != ':' || !*text) return 0;
        if (*text == ':' && gap < 0) gap = size, text++;
    }
    if (gap < 0 || size == 16) return gap < 0 && size == 16;
    memmove(bytes + 16 - (size - gap), bytes + gap, size - gap);
    memset(bytes + gap, 0, 16 - size);
    return 1;
}

int inet_pton(int family, const char *text, void *address) {
    unsigned char bytes[16];
    if (family != AF_INET && family != AF_INET6) return errno = EAFNOSUPPORT, -1;
    if (!(family == AF_INET ? parse_ipv4 : parse_ipv6)(text, bytes)) return 0;
    memcpy(address, bytes, family == AF_INET ? 4 : 16);
    return 1;
}

static void print_ipv4(const unsigned char *bytes, char *text) { sprintf(text, "%d.%d.%d.%d", bytes[0], bytes[1], bytes[2], bytes[3]); }

/* RFC 5952: "::" stands for the first of the longest runs of zero groups, if that has two or more. */
static void print_ipv6(const unsigned char *bytes, char *text) {
    int gap = -1, gap_length = 1;
    for (int group = 0, run = 0; group < 8; group++) {
        run = bytes[2 * group] || bytes[2 * group + 1] ? 0 : run + 1;
        if (run > gap_length) gap = group + 1 - run, gap_length = run;
    }
    if (gap == 0 && (gap_length == 6 || (gap_length == 5 && bytes[10] == 255 && bytes[11] == 255))) {
        return print_ipv4(bytes + 12, stpcpy(text, gap_length == 6 ? "::" : "::ffff:"));
    }
    for (int group = 0; group < 8; group++) {
        if (group == gap) text = stpcpy(text, "::"), group += gap_length - 1;
        else text += sprintf(text, group == 0 || text[-1] == ':' ? "%x" : ":%x", bytes[2 * group] << 8 | bytes[2 * group + 1]);
    }
}

const char *inet_ntop(int family, const void *address, char *result, socklen_t size) {
    char text[INET6_ADDRSTRLEN];
    if (family != AF_INET && family != AF_INET6) return errno = EAFNOSUPPORT, NULL;
    (family == AF_INET ? print_ipv4 : print_ipv6)(address, text);
    return strlen(text) < size ? strcpy(result, text) : (errno = ENOSPC, NULL);
}

char *inet_ntoa(struct in_addr address) {
    static char text[INET_ADDRSTRLEN];
    print_ipv4((const unsigned char *)&address, text);
    return text;
}
