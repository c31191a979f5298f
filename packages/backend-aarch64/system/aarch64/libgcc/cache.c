/* Makes instructions that were written as data safe to run. The caches for the two are not kept in step. */
void __clear_cache(void *start, void *end) {
    /* This register gives the length of each cache's lines, as the logarithm of a number of 4-byte words. */
    unsigned long sizes;
    __asm__ volatile("mrs %0, ctr_el0" : "=r"(sizes));
    unsigned long data_line = 4ul << (sizes >> 16 & 15), code_line = 4ul << (sizes & 15);

    for (unsigned long at = (unsigned long)start & -data_line; at < (unsigned long)end; at += data_line)
        __asm__ volatile("dc cvau, %0" : : "r"(at) : "memory");
    __asm__ volatile("dsb ish" : : : "memory");
    for (unsigned long at = (unsigned long)start & -code_line; at < (unsigned long)end; at += code_line)
        __asm__ volatile("ic ivau, %0" : : "r"(at) : "memory");
    __asm__ volatile("dsb ish; isb" : : : "memory");
}
