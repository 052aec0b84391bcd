#include "nat/divrem.h"

#include "nat/kernels.h"
#include "nat/mul.h"

/* Return the value of the top three limbs of `a`, in units of its top limb. */
static inline double approximate_leading_limbs(const limb *a, size_t length)
{
    double value = 0;
    for (size_t i = length < 3 ? 0 : length - 3; i < length; i++)
        value = value * (1.0 / LIMB_BASE) + a[i];
    return value;
}

/* Divide the divisor.length + 1 limbs of `a`, and leave the remainder in the low divisor.length.
 * Return the quotient, which must fit a limb. `reciprocal` is 1 / approximate_leading_limbs of
 * `divisor`. */
static limb compute_quotient_limb(limb *a, struct limb_view divisor, double reciprocal)
{
    /* The ratio is under B, and its estimate has a relative error under 2^-48, so an absolute one
     * under 0.001. With that added, its floor is the quotient or, rarely, one more. */
    size_t length = divisor.length;
    double top = (double)a[length] * LIMB_BASE + approximate_leading_limbs(a, length);
    limb quotient = (limb)(top * reciprocal + 0.001);

    uint64_t carry = CARRY_BIAS;
    for (size_t i = 0; i < length; i++)
        a[i] = propagate_carry(&carry, a[i] - (int64_t)quotient * divisor.limbs[i]);
    if (carry + a[length] < CARRY_BIAS) {
        limbs_add(a, length, divisor); /* The carry out cancels the borrow. */
        quotient--;
    }
    return quotient;
}

static void divide_limbs(limb *quotient, size_t quotient_length, limb *a, struct limb_view divisor);

/* Implement divide_limbs for a quotient of k limbs, where k + 2 < divisor.length. The top k + 2
 * limbs of `divisor` are at least B^(k + 1), so dividing by them overestimates the ratio by at most
 * 1 / B. That gives the quotient or, rarely, one more. */
static void divide_block(limb *quotient, size_t k, limb *a, struct limb_view divisor)
{
    struct limb_view low = {divisor.limbs, divisor.length - (k + 2)};
    struct limb_view high = {divisor.limbs + low.length, k + 2};
    if (limbs_is_less(a + low.length + k, high.limbs, high.length)) {
        divide_limbs(quotient, k, a + low.length, high);
        a[divisor.length] = 0;
    } else {
        /* The estimate would be B^k, which does not fit k limbs. The quotient is B^k - 1. */
        for (size_t i = 0; i < k; i++)
            quotient[i] = LIMB_BASE - 1;
        low = divisor;
    }
    limbs_addmul(a, divisor.length + 1, make_normalized_view(quotient, k), low, SIGN_MINUS);
    if (a[divisor.length] != 0) { /* The remainder is negative. */
        limbs_add(a, divisor.length, divisor);
        limbs_add_signed(quotient, k, -1);
    }
}

/* Return how many quotient limbs to compute at once. */
static size_t select_block_length(size_t divisor_length)
{
    const struct kernels *kernels = get_kernels();
    if (divisor_length < kernels->divrem_block_threshold)
        return 1;
    return min_size(divisor_length, kernels->fft_length_max) / 2;
}

/* Divide the divisor.length + quotient_length limbs of `a`. Leave the remainder in the low
 * divisor.length limbs, and clobber the others. `quotient` must fit `quotient_length` limbs. */
static void divide_limbs(limb *quotient, size_t quotient_length, limb *a, struct limb_view divisor)
{
    double reciprocal = 1 / approximate_leading_limbs(divisor.limbs, divisor.length);
    size_t block_length = select_block_length(divisor.length);
    for (size_t remaining = quotient_length; remaining > 0;) {
        size_t k = min_size(remaining, block_length);
        remaining -= k;
        if (k > 1)
            divide_block(quotient + remaining, k, a + remaining, divisor);
        else
            quotient[remaining] = compute_quotient_limb(a + remaining, divisor, reciprocal);
    }
}

/* A divisor of one limb needs no estimate. */
static void divide_by_limb(limb *quotient, limb *a, size_t length, limb divisor)
{
    uint64_t remainder = 0;
    for (size_t i = length; i-- > 0;) {
        uint64_t dividend = remainder * LIMB_BASE + a[i];
        quotient[i] = (limb)(dividend / divisor);
        remainder = dividend % divisor;
    }
    a[0] = (limb)remainder;
}

void limbs_divrem(limb *quotient, limb *a, size_t length, struct limb_view divisor)
{
    if (divisor.length == 1) {
        divide_by_limb(quotient, a, length, divisor.limbs[0]);
        return;
    }
    a[length] = 0;
    size_t quotient_length = length - divisor.length + 1;
    /* A leading zero would cost as much as any other limb of the quotient. */
    if (limbs_is_less(a + quotient_length - 1, divisor.limbs, divisor.length))
        quotient[--quotient_length] = 0;
    divide_limbs(quotient, quotient_length, a, divisor);
}
