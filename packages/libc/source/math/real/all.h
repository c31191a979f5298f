#define _GNU_SOURCE
#include "../control.h"

/* Each part builds on those before it. */
#include "real.h"
#include "pair.h"
#include "constants.h"
#include "exact.h"
#include "exponential.h"
#include "trigonometry.h"
#include "special.h"
