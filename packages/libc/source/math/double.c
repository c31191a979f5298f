typedef double real;
#define NAME(function) function
#define LIMIT(property) DBL_##property
#include "real/all.h"

int signgam;
