#ifndef STATUS_H
#define STATUS_H

#include "../../system/system.h"
#include <sys/stat.h>

/* Finishes `stat` and its kin, given the system's outcome and answer. */
int __convert_status(int outcome, const struct __system_status *status, struct stat *result);

#endif
