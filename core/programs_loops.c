// A loop for each instruction.
#include "elementary.h"
#include "instructions.h"

#define SIGN ((u64)1 << 63)

// Rounded to nearest even.
INLINE u16 upper_half(u32 bits) { return (u16)((bits + 0x7FFF + (bits >> 16 & 1)) >> 16); }

// It saturates. A NaN gives the lowest integer.
INLINE u32 truncate_single(u32 bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return (u32)(int32_t)(fabsf(x) < 0x1p31f ? x : -0x1p31f) - (x >= 0x1p31f);
}

// A code moves up by `shift` and gains `offset` to become a double. Below `normal` it has no leading one.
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

// Rounds to a format as the processor is set to. A magnitude stops at `most`, and a zero has no sign.
INLINE double to_grid(double x, double fraction, double least, double most) {
    double size = lesser(fabs(x), most), held = copysign(size, x), step = step_at(size, fraction, least);
    double shifter = copysign(size < step * 0x1p52 ? step * 0x1p52 : 0, x);
    return double_of(bits_of(fabs(held + shifter - shifter)) | (x < 0 ? SIGN : 0));
}

// For the other roundings. `whole` is the count of steps, from their exact number `t`.
#define TO_GRID(whole)                                                         \
    __extension__({                                                            \
        double size = lesser(fabs(a), R[2]), step = step_at(size, R[0], R[1]); \
        double t = size * double_of(bits_of(0x1p1023) - bits_of(step));        \
        double_of(bits_of(fabs(whole) * step) | (a < 0 ? SIGN : 0));           \
    })

// One end of an interval times a number. A zero times an unbounded end is zero.
INLINE double product_end(double end, double other_end, double factor) {
    double product = (factor > 0 ? end : other_end) * factor;
    return product == product ? product : 0;
}

// The end of a quotient on one `side`, 1 or -1. The divisor has one sign, though an open end may be zero.
INLINE double quotient_end(double end, double other_end, double divisor_low, double divisor_high,
                           double side) {
    double top = divisor_high > 0 ? end : other_end, sign = divisor_high > 0 ? 1 : -1;
    double near = fabs(divisor_high > 0 ? divisor_low : divisor_high),
           far = fabs(divisor_high > 0 ? divisor_high : divisor_low);
    return top / copysign(top * sign * side > 0 ? near : far, sign);
}

// Stands for the numbers just inside one end of an open interval. No value or tie of a shorter format has its
// last bit set, so this rounds as they do.
INLINE double inside(double end, double other) {
    u64 inward = (bits_of(end) - 1) | 1, outward = bits_of(end) | 1, from_zero = (bits_of(other) & SIGN) | 1;
    u64 moved = copysign(1, end) * other < fabs(end) ? inward : outward;
    // The two ends of a zero may differ in sign, and must not seem to disagree.
    return end == 0 ? double_of(other == 0 ? 0 : from_zero) : end == other ? end : double_of(moved);
}

// Surely beyond the true value of a function of elementary.h, on the side of the margin's sign.
INLINE double estimate_end(double x, double margin) {
    double size = fabs(x), outward = copysign(1, x) * margin, moved = size * (1 + outward);
    double far = size >= 0x1p860 ? INFINITY : greater(moved, 0x1p-860), near = size <= 0x1p-860 ? 0 : moved;
    return copysign(outward > 0 && size > 0 ? far : near, x);
}

// The C library has enough digits of pi.
static double far_wave(double x, u64 which) {
    return !isfinite(x) ? 0 : which == 0 ? sin(x) : which == 1 ? cos(x) : tan(x);
}

#define READ(T, from) _Generic((T){0}, none: (T){0}, default: ((const T *)from)[at])
#define DEFINE(manner, each, name, To, A, B, C, D, result)                                                   \
    manner static void run_##name(                                                                           \
        void *restrict to, const void *restrict as, const void *restrict bs, const void *restrict cs,        \
        const void *restrict ds, const u64 *restrict parameters, const void *restrict table, size_t count) { \
        const u64 P[] = {parameters[0], parameters[1], parameters[2], parameters[3]};                        \
        const double R[] = {double_of(P[0]), double_of(P[1]), double_of(P[2]), double_of(P[3])};             \
        count &= ~(size_t)(LANES - 1);                                                                       \
        each {                                                                                               \
            A a = READ(A, as);                                                                               \
            B b = READ(B, bs);                                                                               \
            C c = READ(C, cs);                                                                               \
            D d = READ(D, ds);                                                                               \
            (void)a, (void)b, (void)c, (void)d, (void)R, (void)table;                                        \
            ((To *)to)[at] = result;                                                                         \
        }                                                                                                    \
    }

#ifdef __clang__
#define NOT_VECTORISED
#else
#define NOT_VECTORISED __attribute__((optimize("no-tree-vectorize")))
#endif
// Arrays are seldom aligned to 64 bytes, so that each load of 512 bits would span two lines of the cache.
#if defined(__AVX512F__) && !defined(__clang__)
#define NARROW_VECTORS __attribute__((target("prefer-vector-width=256")))
#else
#define NARROW_VECTORS
#endif

// Asks for the words that come a page after some lanes. An address past the array does no harm here.
INLINE size_t reading_ahead(const void *words, size_t start) {
    for (size_t byte = 0; byte < 4 * LANES; byte += 64)
        __builtin_prefetch((const void *)((uintptr_t)words + 4 * start + 4096 + byte));
    return start;
}

#define EACH for (size_t at = 0; at < count; at++)
#define EACH_READING_AHEAD                                \
    for (size_t start = 0; start < count; start += LANES) \
        for (size_t lane = 0, at = reading_ahead(as, start); lane < LANES; lane++, at++)

#define DEFINE_STREAMING(...) DEFINE(NARROW_VECTORS, EACH_READING_AHEAD, __VA_ARGS__)
#define DEFINE_VECTOR(...) DEFINE(, EACH, __VA_ARGS__)
#define DEFINE_SCALAR(...) DEFINE(NOT_VECTORISED, _Pragma("GCC unroll 16") EACH, __VA_ARGS__)
STREAMING_INSTRUCTIONS(DEFINE_STREAMING)
VECTOR_INSTRUCTIONS(DEFINE_VECTOR)
SCALAR_INSTRUCTIONS(DEFINE_SCALAR)

loop_list AT_LEVEL(program_loops)(void) {
#define LIST(name, ...) run_##name,
    static loop *const LOOPS[] = {INSTRUCTIONS(LIST)};
    return LOOPS;
}
