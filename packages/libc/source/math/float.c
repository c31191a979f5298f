typedef float real;
#define NAME(function) function##f
#define LIMIT(property) FLT_##property
#include "through-double.h"
