// Elementary functions of a double, without branches so that a loop over them is vectorised.
//
// Rounding to nearest, each is within a relative 2^-48 of the true value, and is zero only where that is. A
// magnitude past 2^860 or 2^-860 says no more than that. Outside its domain, a result means nothing.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "levels.h"

#define INLINE static inline __attribute__((always_inline))

#if defined(__FMA__) || defined(__aarch64__)
#define MULTIPLY_ADD __builtin_fma
#else
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#endif

INLINE u64 bits_of(double x) {
    u64 bits;
    memcpy(&bits, &x, sizeof x);
    return bits;
}

INLINE double double_of(u64 bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

INLINE double lesser(double a, double b) { return a < b ? a : b; }
INLINE double greater(double a, double b) { return a > b ? a : b; }

// Adding this to a whole number below 2^51 leaves that number in the low bits.
#define SHIFTER 0x1.8p52
#define PI 0x1.921fb54442d18p+1
#define LN2 0x1.62e42fefa39efp-1

INLINE double nearest_whole(double x, double factor) { return MULTIPLY_ADD(x, factor, SHIFTER) - SHIFTER; }

INLINE double power_of_two(double exponent) { return double_of((bits_of(exponent + SHIFTER) + 1023) << 52); }

// The even and the odd terms run side by side, which halves the wait for each product.
INLINE double polynomial(const double *terms, int count, double x) {
    double square = x * x, sums[2] = {terms[count - 2 + count % 2], terms[count - 1 - count % 2]};
#pragma GCC unroll 32
    for (int at = count - 3; at >= 0; at--) sums[at % 2] = MULTIPLY_ADD(sums[at % 2], square, terms[at]);
    return MULTIPLY_ADD(sums[1], x, sums[0]);
}
#define SERIES(terms, x) polynomial(terms, sizeof terms / sizeof *terms, x)

// Powers of a tiny number would be subnormal, which some processors take a hundred times as long over.
INLINE double unless_tiny(double x) { return fabs(x) < 0x1p-100 ? 0 : x; }
INLINE double square_of_small(double x) { return unless_tiny(x) * unless_tiny(x); }

// exp(r) - 1, for |r| up to ln 2 / 2.
INLINE double short_expm1(double r) {
    static const double TAYLOR[] = {1.,          1. / 2,       1. / 6,        1. / 24,
                                    1. / 120,    1. / 720,     1. / 5040,     1. / 40320,
                                    1. / 362880, 1. / 3628800, 1. / 39916800, 1. / 479001600};
    return r * SERIES(TAYLOR, unless_tiny(r));
}

// exp(x + rest) = scale * (1 + excess), for a small rest.
struct exponential {
    double scale, excess;
};

INLINE struct exponential exponential(double x, double rest) {
    x = greater(lesser(x, 600), -600);
    double k = nearest_whole(x, 0x1.71547652b82fep+0);
    double r = MULTIPLY_ADD(k, -0x1.62e42fefa2000p-1, x);  // exact: this part of ln 2 has 40 bits
    return (struct exponential){power_of_two(k),
                                short_expm1(MULTIPLY_ADD(k, -0x1.9ef35793c7673p-41, r) + rest)};
}

INLINE double exp_of_sum(double x, double rest) {
    struct exponential e = exponential(x, rest);
    return e.scale * (1 + e.excess);
}

// Within a relative 2^-50, on which arrays/list_programs.py relies: the series leaves out 2^-52, and it and
// the other roundings come to less than three times that.
INLINE double exp_of(double x) { return exp_of_sum(x, 0); }

INLINE double expm1_of(double x) {
    struct exponential e = exponential(x, 0);
    return MULTIPLY_ADD(e.scale, e.excess, e.scale - 1);
}

// It is exact for a whole number.
INLINE double exp2_of(double x) {
    x = greater(lesser(x, 865), -865);
    double k = nearest_whole(x, 1);
    return power_of_two(k) * (1 + short_expm1((x - k) * LN2));
}

// |x| = 2^exponent * fraction, where the fraction is at least `least` and below twice that.
struct binary {
    double exponent, fraction;
};

INLINE struct binary binary(double x, double least) {
    bool is_subnormal = fabs(x) < 0x1p-1022;
    u64 moved = bits_of(fabs(x) * (is_subnormal ? 0x1p64 : 1)) + (bits_of(1) - bits_of(least));
    double field = double_of(bits_of(SHIFTER) + (moved >> 52)) - SHIFTER;
    return (struct binary){field - (is_subnormal ? 1087. : 1023.),
                           double_of((moved << 12 >> 12) + bits_of(least))};
}

// log(1 + f), for 1 + f within a factor of sqrt(2) from 1. That is 2 atanh(f / (2 + f)).
INLINE double short_log1p(double f) {
    static const double TAYLOR[] = {1., 1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15, 1. / 17};
    double ratio = 2 / (2 + f);
    return f * ratio * SERIES(TAYLOR, square_of_small(f) * (ratio * ratio / 4));
}

#define SQRT_HALF 0x1.6a09e667f3bcdp-1

INLINE double log_at_ends(double x, double found) { return x == 0 ? -INFINITY : x == INFINITY ? x : found; }

INLINE double log_of(double x) {
    struct binary b = binary(x, SQRT_HALF);
    return log_at_ends(x, MULTIPLY_ADD(b.exponent, LN2, short_log1p(b.fraction - 1)));
}

INLINE double log1p_of(double x) {
    struct binary b = binary(1 + x, SQRT_HALF);
    return log_at_ends(1 + x,
                       MULTIPLY_ADD(b.exponent, LN2, short_log1p(b.exponent == 0 ? x : b.fraction - 1)));
}

INLINE double cbrt_of(double x) {
    struct binary b = binary(x, SQRT_HALF);
    double thirds = nearest_whole(b.exponent, 1. / 3);
    double log = MULTIPLY_ADD(b.exponent - 3 * thirds, LN2, short_log1p(b.fraction - 1));
    double root = power_of_two(thirds) * (1 + short_expm1(log * (1. / 3)));
    return x == 0 || fabs(x) == INFINITY ? x : copysign(root, x);
}

INLINE double sinh_of(double x) {
    double t = expm1_of(fabs(x));
    return copysign((t + t / (t + 1)) / 2, x);
}

INLINE double cosh_of(double x) {
    double e = exp_of(fabs(x));
    return (e + 1 / e) / 2;
}

INLINE double tanh_of(double x) {
    double t = expm1_of(2 * fabs(x));
    return copysign(t / (t + 2), x);
}

// For a large x, both asinh and acosh are log(2x).
INLINE double log1p_or_log_of_twice(double near, double x) {
    return log1p_of(x > 0x1p60 ? x : near) + (x > 0x1p60 ? LN2 : 0);
}

INLINE double asinh_of(double x) {
    double a = fabs(x), square = square_of_small(a);
    return copysign(log1p_or_log_of_twice(a + square / (1 + sqrt(1 + square)), a), x);
}

INLINE double acosh_of(double x) { return log1p_or_log_of_twice(x - 1 + sqrt((x - 1) * (x + 1)), x); }

INLINE double atanh_of(double x) { return copysign(log1p_of(2 * fabs(x) / fabs(1 - fabs(x))) / 2, x); }

// A zero has no sign here, so the angle of (-1, 0) is pi.
INLINE double atan2_of(double y, double x) {
    static const double TAYLOR[] = {1.,       -1. / 3,  1. / 5,   -1. / 7,  1. / 9,   -1. / 11, 1. / 13,
                                    -1. / 15, 1. / 17,  -1. / 19, 1. / 21,  -1. / 23, 1. / 25,  -1. / 27,
                                    1. / 29,  -1. / 31, 1. / 33,  -1. / 35, 1. / 37};
    double low = lesser(fabs(x), fabs(y)), high = greater(fabs(x), fabs(y));
    double scale = high > 0x1p1000 ? 0.5 : high < 0x1p-900 ? 0x1p100 : 1;  // so that the sum below is normal
    low *= scale, high *= scale;
    bool turns = low > 0x1.a8p-2 * high;  // past pi / 8, measure from pi / 4
    double t = (turns ? low - high : low) / (turns ? low + high : high);
    double angle = MULTIPLY_ADD(t, SERIES(TAYLOR, square_of_small(t)), turns ? PI / 4 : 0);
    angle = greater(angle, x == 0 || y == 0 ? 0 : 0x1p-1000);  // the quotient may have underflowed
    angle = fabs(y) > fabs(x) ? PI / 2 - angle : angle;
    angle = x < 0 ? PI - angle : angle;
    return y < 0 ? -angle : angle;
}

INLINE double other_side(double x) { return sqrt(fabs((1 - x) * (1 + x))); }

// erfc(a), for a from 0 up.
INLINE double upper_tail(double a) {
    // mpmath's chebyfit of (1 + 2a) exp(a^2) erfc(a), as a function of t = (a - 4) / (a + 4) on [-1, 3/4].
    static const double FIT[] = {0x1.3ba5916e9fd7fp+0,   -0x1.1df1ad154a463p-3,  0x1.f7f5df66fa169p-7,
                                 0x1.16ecefcfbb851p-4,   -0x1.9ddb23c3cddbfp-4,  0x1.7fee004b95414p-4,
                                 -0x1.0fb06e011136fp-4,  0x1.3079ee370c61cp-5,   -0x1.096237f05357cp-6,
                                 0x1.49c664704faf0p-8,   -0x1.8d4b26ff6b443p-11, -0x1.a1d807bfdff1fp-13,
                                 0x1.3bea43c7ed62bp-13,  -0x1.99df42f6b0876p-16, -0x1.7a42261179be3p-17,
                                 0x1.81cc2ce707e54p-18,  0x1.96579f4c7faf9p-22,  -0x1.c40071eeecccap-21,
                                 -0x1.dc5d8404a239ep-29, 0x1.9c955f19bbf1dp-24,  0x1.ea591060a9676p-27};
    a = unless_tiny(lesser(a, 24.4375));
    double head = double_of(bits_of(a) >> 27 << 27);  // its square is exact
    double bell = exp_of_sum(-head * head, (head - a) * (head + a));
    return bell * SERIES(FIT, (a - 4) / (a + 4)) / (1 + 2 * a);
}

INLINE double erfc_of(double x) {
    double tail = upper_tail(fabs(x));
    return x < 0 ? 2 - tail : tail;
}

INLINE double erf_of(double x) {
    static const double TAYLOR[] = {1.,          -1. / 3,       1. / 10,      -1. / 42,
                                    1. / 216,    -1. / 1320,    1. / 9360,    -1. / 75600,
                                    1. / 685440, -1. / 6894720, 1. / 76204800};
    double a = fabs(x), near = a * 0x1.20dd750429b6dp+0 * SERIES(TAYLOR, square_of_small(a));
    return copysign(a < 0.5 ? near : 1 - upper_tail(a), x);
}

// sin(x + quarters * pi / 2), or with `is_tangent` tan(x). It is NaN where x needs more digits of pi.
INLINE double wave(double x, u64 quarters, bool is_tangent) {
    static const double SINE[] = {1.,          -1. / 6,        1. / 120,        -1. / 5040,
                                  1. / 362880, -1. / 39916800, 1. / 6227020800, -1. / 1307674368000};
    static const double COSINE[] = {1.,
                                    -1. / 2,
                                    1. / 24,
                                    -1. / 720,
                                    1. / 40320,
                                    -1. / 3628800,
                                    1. / 479001600,
                                    -1. / 87178291200,
                                    1. / 20922789888000};
    double k = nearest_whole(x, 0x1.45f306dc9c883p-1);
    double r =
        MULTIPLY_ADD(k, -0x1.921fb54400000p+0, x);  // exact: this part of pi / 2, and the next, has 33 bits
    r = MULTIPLY_ADD(k, -0x1.3198a2e037073p-69, MULTIPLY_ADD(k, -0x1.0b4611a600000p-34, r));
    double square = square_of_small(r), sine = r * SERIES(SINE, square), cosine = SERIES(COSINE, square);
    quarters += bits_of(k + SHIFTER);
    double found = quarters & 1 ? cosine : sine;
    found = is_tangent ? found / (quarters & 1 ? -sine : cosine)
                       : double_of(bits_of(found) ^ quarters >> 1 << 63);
    double least = k == 0 ? 0 : 0x1p-30;
    return fabs(x) > 0x1p20 ? NAN : fabs(r) < least ? NAN : found;
}
