#include "nat/fft_roots.h"

#include "nat/kernels.h"

/* Angles are integers, and so exact. A node at depth d needs a unit of 2^-(d + 2) turns. */
constexpr size_t FULL_TURN = 2 * FFT_LENGTH_MAX;
constexpr size_t QUARTER_TURN = FULL_TURN / 4;

/* Return e^(i * radians) for |radians| <= pi / 4, from the Taylor series. cos and sin need libm.
 *
 * With u = 2^-53: the omitted terms are below 0.03u. A Horner step adds u for its subtraction, and
 * scales its other three roundings and the earlier error by at most 0.31 in the cosine and 0.11 in
 * the sine. The errors are thus under 2.5u and 2u, or 3.3u in modulus. The two roundings in
 * `radians` add at most 1.6u. */
static struct complex_number evaluate_taylor_series(double radians)
{
    double square = radians * radians;
    double cosine = 1;
    double sine_over_radians = 1;
    for (int degree = 16; degree > 0; degree -= 2) {
        cosine = 1 - square / (degree * (degree - 1)) * cosine;
        sine_over_radians = 1 - square / (degree * (degree + 1)) * sine_over_radians;
    }
    return (struct complex_number){cosine, sine_over_radians * radians};
}

/* A rotation by a quarter turn is exact, so only the offset from the nearest one is rounded. */
static struct complex_number compute_root(size_t angle)
{
    const double pi = 3.14159265358979323846;
    size_t quarter_count = (angle + QUARTER_TURN / 2) / QUARTER_TURN;
    double offset = (double)angle - (double)(quarter_count * QUARTER_TURN);
    struct complex_number root = evaluate_taylor_series(offset * (2 * pi / FULL_TURN));
    for (size_t i = 0; i < quarter_count % 4; i++)
        root = (struct complex_number){-root.im, root.re};
    return root;
}

static size_t compute_angle(size_t index)
{
    return index == 1 ? QUARTER_TURN : (compute_angle(index / 2) + index % 2 * FULL_TURN) / 2;
}

const struct fft_node *fft_get_nodes(size_t node_count)
{
    static struct fft_node nodes[FFT_LENGTH_MAX];
    static size_t next_index = 1;
    assert(node_count <= COUNT_OF(nodes));
    for (; next_index < node_count; next_index++) {
        size_t angle = compute_angle(next_index);
        nodes[next_index].root = compute_root(angle);
        if (next_index % 4 == 0)
            nodes[next_index].cube = compute_root(3 * angle);
    }
    return nodes;
}
