#include "decimal.h"

void __decimal_multiply_add(struct decimal *number, limb factor, limb addend) {
    limb *next = number->limbs, *end = next + number->count;
    for (limb_product carry = addend; next < end || carry; next++) {
        limb_product product = next < end ? (limb_product)*next * factor + carry : carry;
        carry = product / LIMB_BASE;
        *next = product - carry * LIMB_BASE;
    }
    number->count = next - number->limbs;
}

void __decimal_scale(struct decimal *number, int power) {
    limb base = 2, limit = LARGEST_FACTOR / 2;
    if (power < 0) {
        number->exponent += power;
        power = -power;
        base = 5;
        limit = LARGEST_FACTOR / 5;
    }
    while (power) {
        limb factor = 1;
        for (; power && factor <= limit; power--) factor *= base;
        __decimal_multiply_add(number, factor, 0);
    }
}
