// A loop for each instruction.
#include "elementary.h"
#include "float_state.h"
#include "instructions.h"

#define SIGN ((u64)1 << 63)

INLINE double round_to_even(double x) {
    double even = 2 * floor(fabs(x) / 2), rest = fabs(x) - even;
    return copysign(even + (rest >= 1.5 ? 2. : rest > 0.5 ? 1. : 0.), x);
}

// Out of range, it gives some other number, as C's own conversion need not.
INLINE u32 truncate_single(float x) { return (u32)(int32_t)(fabsf(x) < 0x1p31f ? x : -0x1p31f); }

// A code moves up by `shift` and gains `offset` to become a double's bits. Below `normal` it has no leading one.
INLINE double from_float(u64 bits, u64 sign_bit, u64 shift, u64 offset, double normal) {
    double size = double_of(((bits & ~sign_bit) << shift) + offset);
    return double_of(bits_of(size < normal ? 2 * size - normal : size) | (bits & sign_bit ? SIGN : 0));
}

// The inverse, for a number that the format holds.
INLINE u32 to_float(double x, u64 sign_bit, u64 shift, u64 offset, double normal) {
    double size = fabs(x) < normal ? (fabs(x) + normal) / 2 : fabs(x);
    return (u32)((bits_of(size) - offset) >> shift | (bits_of(x) & SIGN ? sign_bit : 0));
}

// The gap between a format's values at a magnitude: its binade times `fraction`, and at least `least`.
INLINE double step_at(double size, double fraction, double least) {
    return greater(double_of(bits_of(size) >> 52 << 52) * fraction, least);
}

// Rounds `a` to a format. `whole` is the count of steps, from their exact number `t`. All magnitudes past R[2]
// count as that, and a zero has no sign.
#define TO_GRID(whole)                                                               \
    __extension__({                                                                  \
        double size = lesser(fabs(a), R[2]), step = step_at(size, R[0], R[1]);       \
        double t = size * double_of(bits_of(0x1p1023) - bits_of(step));              \
        double_of(bits_of(fabs(whole) * step) | (a < 0 ? SIGN : 0));                 \
    })

// A zero times an unbounded end is zero.
INLINE double times(double x, double y) { return x * y == x * y ? x * y : 0; }

INLINE double product_high(double low, double high, double other_low, double other_high) {
    return greater(greater(times(low, other_low), times(low, other_high)),
                   greater(times(high, other_low), times(high, other_high)));
}

// The divisor has one sign throughout, though an open end may be zero.
INLINE double quotient_high(double minus_low, double high, double divisor_low, double divisor_high) {
    double top = divisor_high > 0 ? high : minus_low;
    double near = lesser(fabs(divisor_low), fabs(divisor_high)), far = greater(fabs(divisor_low), fabs(divisor_high));
    return top / (top > 0 ? near : far);
}

// Stands for the numbers just inside one end of an open interval. No value or tie of a shorter format has its
// last bit set, so this rounds as they do.
INLINE double inside(double end, double other) {
    u64 inward = (bits_of(end) - 1) | 1, outward = bits_of(end) | 1, from_zero = (bits_of(other) & SIGN) | 1;
    u64 moved = copysign(1, end) * other < fabs(end) ? inward : outward;
    return end == other ? end : double_of(end == 0 ? from_zero : moved);
}

// Surely above the true value of a function of elementary.h, if the relative margin covers its error.
INLINE double estimate_high(double x, double margin) {
    double high = MULTIPLY_ADD(fabs(x), margin, x);
    return x >= 0x1p860 ? INFINITY : x == -INFINITY ? x : x < 0 && x >= -0x1p-860 ? 0 : high;
}

// The C library has enough digits of pi, and expects to round to nearest.
static double far_wave(double x, u64 which) {
    if (!isfinite(x)) return 0;
    float_state before = enter_float_state(false);
    volatile double angle = x, found = which == 0 ? sin(angle) : which == 1 ? cos(angle) : tan(angle);
    leave_float_state(before);
    return found;
}

static const volatile double MINUS_ONE = -1;

#define DEFINE(name, To, A, B, C, D, result)                                                                    \
    static void run_##name(void *restrict to, const void *restrict as, const void *restrict bs,                 \
                           const void *restrict cs, const void *restrict ds, const u64 *restrict parameters,    \
                           const void *restrict table, size_t count) {                                          \
        const u64 P[] = {parameters[0], parameters[1], parameters[2], parameters[3]};                           \
        const double R[] = {double_of(P[0]), double_of(P[1]), double_of(P[2]), double_of(P[3])};                \
        const double M = MINUS_ONE;                                                                             \
        count &= ~(size_t)(LANES - 1);                                                                          \
        for (size_t at = 0; at < count; at++) {                                                                 \
            A a = READ(A, as);                                                                                  \
            B b = READ(B, bs);                                                                                  \
            C c = READ(C, cs);                                                                                  \
            D d = READ(D, ds);                                                                                  \
            (void)a, (void)b, (void)c, (void)d, (void)M, (void)R, (void)table;                                  \
            ((To *)to)[at] = result;                                                                            \
        }                                                                                                       \
    }
#define READ(T, from) _Generic((T){0}, none: (T){0}, default: ((const T *)from)[at])
INSTRUCTIONS(DEFINE)

loop_list AT_LEVEL(program_loops)(void) {
#define LIST(name, ...) run_##name,
    static loop *const LOOPS[] = {INSTRUCTIONS(LIST)};
    return LOOPS;
}
