#include <stddef.h>

/* Gives whole pages back to the machine. Returns whether it took them, in which case they now read as zero. */
int __discard_pages(void *start, size_t size);
