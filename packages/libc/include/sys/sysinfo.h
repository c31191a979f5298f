#ifndef _SYS_SYSINFO_H
#define _SYS_SYSINFO_H

/* The loads have this many bits after the point. */
#define SI_LOAD_SHIFT 16

struct sysinfo {
    long uptime;
    unsigned long loads[3], totalram, freeram, sharedram, bufferram, totalswap, freeswap;
    unsigned short procs;
    unsigned long totalhigh, freehigh;
    unsigned mem_unit;
    char __room[sizeof(long) == 8 ? 4 : 8];
};

int sysinfo(struct sysinfo *);
int get_nprocs(void);
int get_nprocs_conf(void);
long get_phys_pages(void);
long get_avphys_pages(void);

#endif
