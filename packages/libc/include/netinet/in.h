#ifndef _NETINET_IN_H
#define _NETINET_IN_H

#include <endian.h>
#include <stdint.h>
#include <sys/socket.h>

typedef uint16_t in_port_t;
typedef uint32_t in_addr_t;

struct in_addr { in_addr_t s_addr; };
struct in6_addr { union { uint8_t s6_addr[16]; uint16_t s6_addr16[8]; uint32_t s6_addr32[4]; }; };

struct sockaddr_in {
    sa_family_t sin_family;
    in_port_t sin_port;
    struct in_addr sin_addr;
    unsigned char sin_zero[8];
};

struct sockaddr_in6 {
    sa_family_t sin6_family;
    in_port_t sin6_port;
    uint32_t sin6_flowinfo;
    struct in6_addr sin6_addr;
    uint32_t sin6_scope_id;
};

struct ip_mreq { struct in_addr imr_multiaddr, imr_interface; };
struct ipv6_mreq { struct in6_addr ipv6mr_multiaddr; unsigned ipv6mr_interface; };
struct ip_mreqn { struct in_addr imr_multiaddr, imr_address; int imr_ifindex; };
struct in_pktinfo { int ipi_ifindex; struct in_addr ipi_spec_dst, ipi_addr; };

#ifdef __GNU_VISIBLE
struct in6_pktinfo { struct in6_addr ipi6_addr; unsigned ipi6_ifindex; };
#endif

#define INADDR_ANY ((in_addr_t)0)
#define INADDR_LOOPBACK ((in_addr_t)0x7f000001)
#define INADDR_BROADCAST ((in_addr_t)0xffffffff)
#define INADDR_NONE ((in_addr_t)0xffffffff)
#define IN6ADDR_ANY_INIT {{{0}}}
#define IN6ADDR_LOOPBACK_INIT {{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}}}
#define INET_ADDRSTRLEN 16
#define INET6_ADDRSTRLEN 46

extern const struct in6_addr in6addr_any, in6addr_loopback;

#define __IN6_WORD(address, index) be32toh(((const struct in6_addr *)(address))->s6_addr32[index])
#define __IN6_STARTS_WITH_ZEROS(address) (!__IN6_WORD(address, 0) && !__IN6_WORD(address, 1))
#define IN6_ARE_ADDR_EQUAL(a, b) (__builtin_memcmp(a, b, 16) == 0)
#define IN6_IS_ADDR_UNSPECIFIED(address) IN6_ARE_ADDR_EQUAL(address, &in6addr_any)
#define IN6_IS_ADDR_LOOPBACK(address) IN6_ARE_ADDR_EQUAL(address, &in6addr_loopback)
#define IN6_IS_ADDR_MULTICAST(address) (__IN6_WORD(address, 0) >> 24 == 0xff)
#define IN6_IS_ADDR_LINKLOCAL(address) (__IN6_WORD(address, 0) >> 22 == 0x3fa)
#define IN6_IS_ADDR_SITELOCAL(address) (__IN6_WORD(address, 0) >> 22 == 0x3fb)
#define IN6_IS_ADDR_V4MAPPED(address) (__IN6_STARTS_WITH_ZEROS(address) && __IN6_WORD(address, 2) == 0xffff)
#define IN_MULTICAST(address) ((in_addr_t)(address) >> 28 == 14)
#define IN6_IS_ADDR_V4COMPAT(address) (__IN6_STARTS_WITH_ZEROS(address) && !__IN6_WORD(address, 2) && __IN6_WORD(address, 3) > 1)
#define __IN6_IS_MULTICAST_IN(address, scope) ((__IN6_WORD(address, 0) >> 16 & 0xff0f) == (0xff00 | (scope)))
#define IN6_IS_ADDR_MC_NODELOCAL(address) __IN6_IS_MULTICAST_IN(address, 1)
#define IN6_IS_ADDR_MC_LINKLOCAL(address) __IN6_IS_MULTICAST_IN(address, 2)
#define IN6_IS_ADDR_MC_SITELOCAL(address) __IN6_IS_MULTICAST_IN(address, 5)
#define IN6_IS_ADDR_MC_ORGLOCAL(address) __IN6_IS_MULTICAST_IN(address, 8)
#define IN6_IS_ADDR_MC_GLOBAL(address) __IN6_IS_MULTICAST_IN(address, 14)
#define IN_CLASSA(address) ((in_addr_t)(address) >> 31 == 0)
#define IN_CLASSB(address) ((in_addr_t)(address) >> 30 == 2)
#define IN_CLASSC(address) ((in_addr_t)(address) >> 29 == 6)
#define IN_CLASSD(address) IN_MULTICAST(address)
#define IN_CLASSA_NET 0xff000000
#define IN_CLASSB_NET 0xffff0000
#define IN_CLASSC_NET 0xffffff00
#define IN_CLASSA_NSHIFT 24
#define IN_LOOPBACKNET 127
#define IPPORT_RESERVED 1024

#define IPPROTO_IP 0
#define IPPROTO_ICMP 1
#define IPPROTO_TCP 6
#define IPPROTO_UDP 17
#define IPPROTO_IPV6 41
#define IPPROTO_ICMPV6 58
#define IPPROTO_RAW 255
#define IPPROTO_IGMP 2
#define IPPROTO_SCTP 132
#define SOL_IP 0
#define SOL_IPV6 41
#define IP_TOS 1
#define IP_TTL 2
#define IP_HDRINCL 3
#define IP_OPTIONS 4
#define IP_PKTINFO 8
#define IP_MTU_DISCOVER 10
#define IP_PMTUDISC_DONT 0
#define IP_PMTUDISC_DO 2
#define IP_RECVERR 11
#define IP_RECVTTL 12
#define IP_RECVTOS 13
#define IP_FREEBIND 15
#define IP_MULTICAST_IF 32
#define IP_MULTICAST_TTL 33
#define IP_MULTICAST_LOOP 34
#define IP_ADD_MEMBERSHIP 35
#define IP_DROP_MEMBERSHIP 36
#define IPV6_UNICAST_HOPS 16
#define IPV6_MULTICAST_IF 17
#define IPV6_MULTICAST_HOPS 18
#define IPV6_MULTICAST_LOOP 19
#define IPV6_JOIN_GROUP 20
#define IPV6_LEAVE_GROUP 21
#define IPV6_V6ONLY 26
#define IPV6_ADD_MEMBERSHIP 20
#define IPV6_DROP_MEMBERSHIP 21
#define IPV6_RECVPKTINFO 49
#define IPV6_PKTINFO 50
#define IPV6_RECVHOPLIMIT 51
#define IPV6_HOPLIMIT 52
#define IPV6_TCLASS 67

uint16_t htons(uint16_t);
uint16_t ntohs(uint16_t);
uint32_t htonl(uint32_t);
uint32_t ntohl(uint32_t);

#endif
