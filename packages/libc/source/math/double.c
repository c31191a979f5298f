typedef double real;
#define NAME(function) function
#define LIMIT(property) DBL_##property
#include "real/all.h"

int signgam;

double lgamma_r(double x, int *sign) { return log_gamma_and_sign(x, sign); }
