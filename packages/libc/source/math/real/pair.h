/*
 * A pair holds a number as the sum of two, for about twice the precision (Dekker, 1971). A function works out its
 * result as a pair with some bits to spare, so that the one rounding at the end is nearly all of its error.
 */
typedef struct {
    real high, low;
} pair;

/* A constant from its first 24 bits and the rest. */
#define PAIR(head, tail) {(real)(head + tail), (real)((head - (long double)(real)(head + tail)) + tail)}

ALWAYS_INLINE pair single(real x) { return (pair){x, 0}; }
ALWAYS_INLINE real rounded(pair x) { return x.high + x.low; }
ALWAYS_INLINE pair negated(pair x) { return (pair){-x.high, -x.low}; }
ALWAYS_INLINE pair times_power_of_two(pair x, real factor) { return (pair){x.high * factor, x.low * factor}; }

/* Exact, provided that `larger` is zero or has an exponent no less than the other's. */
ALWAYS_INLINE pair ordered_sum(real larger, real smaller) {
    real sum = larger + smaller;
    return (pair){sum, smaller - (sum - larger)};
}

ALWAYS_INLINE pair exact_sum(real a, real b) {
    real sum = a + b, b_part = sum - a;
    return (pair){sum, (a - (sum - b_part)) + (b - b_part)};
}

/* The first half of the bits, so that the product of two such halves is exact. */
ALWAYS_INLINE real upper_half(real x) {
    real spread = x * (real)BY_PRECISION(0x1001p0, 0x8000001p0, 0x100000001p0, 0x200000000000001p0L);
    return spread - (spread - x);
}

static pair exact_product(real a, real b) {
    real a_upper = upper_half(a), a_lower = a - a_upper, b_upper = upper_half(b), b_lower = b - b_upper, product = a * b;
    return (pair){product, (((a_upper * b_upper - product) + a_upper * b_lower) + a_lower * b_upper) + a_lower * b_lower};
}

#define OUT_OF_LINE static __attribute__((noinline))

OUT_OF_LINE pair add(pair a, pair b) {
    pair sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

ALWAYS_INLINE pair subtract(pair a, pair b) { return add(a, negated(b)); }

OUT_OF_LINE pair multiply(pair a, pair b) {
    pair product = exact_product(a.high, b.high);
    return ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

OUT_OF_LINE pair divide(pair a, pair b) {
    real quotient = a.high / b.high;
    pair back = exact_product(quotient, b.high);
    return ordered_sum(quotient, (((a.high - back.high) - back.low) + (a.low - quotient * b.low)) / b.high);
}

OUT_OF_LINE pair root(pair x) {
    if (x.high == 0) return x;
    real estimate = square_root(x.high);
    pair back = exact_product(estimate, estimate);
    return ordered_sum(estimate, (((x.high - back.high) - back.low) + x.low) / (2 * estimate));
}

/* The square root of 1 - x^2. */
static pair complement(pair x) { return root(multiply(subtract(single(1), x), add(single(1), x))); }
