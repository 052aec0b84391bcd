/* The greatest common divisor, and one Bezout coefficient. */
#ifndef LIMN_GCD_H
#define LIMN_GCD_H

#include "nat/nat.h"

/* cofactor * a = gcd (mod b), or -gcd if `is_negative`. No positive cofactor is smaller. */
struct gcdext_result {
    nat gcd, cofactor;
    bool is_negative;
};

/* Return gcd(a, b), for 0 < a <= b. */
nat nat_gcd(nat a, nat b);

/* Return gcd(a, b) and the cofactor of `a`, for 0 < a <= b. This takes up to twice as long. */
struct gcdext_result nat_gcdext(nat a, nat b);

#endif
