// The instructions of a program. Each computes one register from up to four others, element by element.
//
// X(name, the result's type, the types of a, b, c and d, the result). `P` holds an instruction's parameters
// as whole numbers, and `R` the same bits as doubles. A mask holds 0 or 1. An instruction may also say in
// which direction the processor is to round. arrays/program.py reads the names and widths from the module.
#pragma once

#include "levels.h"

typedef u8 mask;
typedef double real;
typedef struct {
    char unused[3];
} none;  // no register has this width

#define MASK_INSTRUCTIONS(X)                         \
    X(both, mask, mask, mask, none, none, a & b)     \
    X(either, mask, mask, mask, none, none, a | b)   \
    X(just_one, mask, mask, mask, none, none, a ^ b) \
    X(but_not, mask, mask, mask, none, none, a & (b ^ 1))

#define WITHIN(T) ((T)((a & (T)P[0]) - (T)P[1]) <= (T)P[2])

// For the bits of values. The name of each ends in the bytes of its word.
#define WORD_INSTRUCTIONS(X, T, N)                                 \
    X(fill##N, T, none, none, none, none, (T)P[0])                 \
    X(within##N, mask, T, none, none, none, WITHIN(T))             \
    X(same##N, mask, T, T, none, none, a == b)                     \
    X(select##N, T, mask, T, T, none, a ? b : c)                   \
    X(put##N, T, mask, T, none, none, a ? (T)P[0] : b)             \
    X(and_xor##N, T, T, none, none, none, (a & (T)P[0]) ^ (T)P[1]) \
    X(flip##N, T, mask, T, none, none, b ^ (a ? (T)P[0] : 0))

#define LOOK_UPS(X, T, N)                                         \
    X(look_up##N, T, u8, none, none, none, ((const T *)table)[a]) \
    X(look_up_short##N, T, u16, none, none, none, ((const T *)table)[a])

// These are quicker one element at a time. A table has an entry for every index.
#define SCALAR_INSTRUCTIONS(X) \
    LOOK_UPS(X, u8, 1)         \
    LOOK_UPS(X, u16, 2)        \
    LOOK_UPS(X, u32, 4)        \
    LOOK_UPS(X, u64, 8)        \
    X(far_wave, real, real, real, none, none, b == b ? b : far_wave(a, P[0]))

#define INTEGER_INSTRUCTIONS(X)                                  \
    WORD_INSTRUCTIONS(X, u8, 1)                                  \
    WORD_INSTRUCTIONS(X, u16, 2)                                 \
    WORD_INSTRUCTIONS(X, u32, 4)                                 \
    WORD_INSTRUCTIONS(X, u64, 8)                                 \
    X(widen1, u32, u8, none, none, none, a)                      \
    X(widen2, u32, u16, none, none, none, a)                     \
    X(narrow1, u8, u32, none, none, none, (u8)a)                 \
    X(narrow2, u16, u32, none, none, none, (u16)a)               \
    X(half, u32, u64, none, none, none, (u32)(a >> (P[0] & 32))) \
    X(halves, u64, u32, u32, none, none, (u64)a << 32 | b)       \
    X(byte_pair, u16, u8, u8, none, none, (u16)(a << 8 | b))     \
    X(fold8, u16, u64, none, none, none, (u16)((a | ((a & P[1]) + P[1])) >> (P[0] & 63)))

// Each of these is most of a cast, whose speed is that of reading its input.
#define STREAMING_INSTRUCTIONS(X)                                                                   \
    X(fold4, u16, u32, none, none, none, (a | ((a & (u32)P[1]) + (u32)P[1])) >> (P[0] & 31))        \
    X(upper_half, u16, u32, none, none, none, upper_half(a))                                        \
    X(upper_half_or, u16, u32, none, none, none, WITHIN(u32) ? (u16)P[3] : upper_half(a))           \
    X(truncate_single_or, u32, u32, none, none, none, WITHIN(u32) ? (u32)P[3] : truncate_single(a)) \
    X(truncate_single, u32, u32, none, none, none, truncate_single(a))

#define CONVERSION_INSTRUCTIONS(X)                                                                     \
    X(from_single, real, float, none, none, none, a)                                                   \
    X(from_float, real, u32, none, none, none, from_float(a, P[0], P[1] & 63, P[2], R[3]))             \
    X(from_integer, real, u32, none, none, none, (int32_t)((a & (u32)P[0]) ^ (u32)P[1]) - R[2])        \
    X(to_single, float, real, none, none, none, (float)(a == 0 ? 0 : a * R[0]))                        \
    X(to_float, u32, real, none, none, none, to_float(a, P[0], P[1] & 63, P[2], R[3]))                 \
    X(to_integer, u32, real, none, none, none, (u32)(bits_of(a + SHIFTER) & P[0]))                     \
    X(to_grid, real, real, none, none, none, to_grid(a, R[0], R[1], R[2]))                             \
    X(nearest_away, real, real, none, none, none, TO_GRID(floor(t) + (t - floor(t) >= 0.5 ? 1. : 0.))) \
    X(odd, real, real, none, none, none, TO_GRID(t == floor(t) ? t : 2 * floor(floor(t) / 2) + 1))     \
    X(stochastic, real, real, real, none, none, TO_GRID(floor(t) + (t - floor(t) >= 1 - b ? 1. : 0.)))

#define REAL_INSTRUCTIONS(X)                                                                   \
    X(above, mask, real, none, none, none, a > R[0])                                           \
    X(below, mask, real, none, none, none, a < R[0])                                           \
    X(larger, mask, real, none, none, none, fabs(a) > R[0])                                    \
    X(less, mask, real, real, none, none, a < b)                                               \
    X(compare, real, real, real, none, none, a < b ? -1. : a > b ? 1. : 0.)                    \
    X(lesser, real, real, real, none, none, lesser(a, b))                                      \
    X(greater, real, real, real, none, none, greater(a, b))                                    \
    X(sum, real, real, real, none, none, a + b)                                                \
    X(product, real, real, real, none, none, a * b)                                            \
    X(times, real, real, none, none, none, a * R[0])                                           \
    X(product_end, real, real, real, real, none, product_end(a, b, c))                         \
    X(quotient, real, real, real, none, none, a / b)                                           \
    X(quotient_low, real, real, real, real, real, quotient_end(a, b, c, d, -1))                \
    X(quotient_high, real, real, real, real, real, quotient_end(b, a, c, d, 1))                \
    X(root, real, real, none, none, none, sqrt(fabs(a)))                                       \
    X(inside, real, real, real, none, none, inside(a, b))                                      \
    X(estimate_end, real, real, none, none, none, estimate_end(a, R[0]))                       \
    X(power_of_two, real, real, none, none, none, power_of_two(greater(lesser(a, 865), -865))) \
    X(floor, real, real, none, none, none, floor(a))                                           \
    X(ceil, real, real, none, none, none, ceil(a))                                             \
    X(trunc, real, real, none, none, none, trunc(a))                                           \
    X(floor_log2, real, real, none, none, none, binary(a, 1).exponent)                         \
    X(ceil_log2, real, real, none, none, none, binary(a, 0x1.0000000000001p-1).exponent)

// These, and all that follow, round to nearest.
#define FUNCTION(X, name, result) X(name, real, real, none, none, none, result)
#define FUNCTION_INSTRUCTIONS(X)                                  \
    FUNCTION(X, round, rint(a))                                   \
    FUNCTION(X, exp, exp_of(a))                                   \
    FUNCTION(X, exp2, exp2_of(a))                                 \
    FUNCTION(X, expm1, expm1_of(a))                               \
    FUNCTION(X, log, log_of(a) * R[0])                            \
    FUNCTION(X, log1p, log1p_of(a))                               \
    FUNCTION(X, cbrt, cbrt_of(a))                                 \
    FUNCTION(X, sinh, sinh_of(a))                                 \
    FUNCTION(X, cosh, cosh_of(a))                                 \
    FUNCTION(X, tanh, tanh_of(a))                                 \
    FUNCTION(X, asinh, asinh_of(a))                               \
    FUNCTION(X, acosh, acosh_of(a))                               \
    FUNCTION(X, atanh, atanh_of(a))                               \
    FUNCTION(X, erf, erf_of(a))                                   \
    FUNCTION(X, erfc, erfc_of(a))                                 \
    FUNCTION(X, other_side, other_side(a))                        \
    FUNCTION(X, sin, wave(a, P[0], false))                        \
    FUNCTION(X, tan, wave(a, 0, true))                            \
    X(power, real, real, real, none, none, exp_of(b * log_of(a))) \
    X(atan2, real, real, real, none, none, atan2_of(a, b))

#define VECTOR_INSTRUCTIONS(X) \
    MASK_INSTRUCTIONS(X)       \
    INTEGER_INSTRUCTIONS(X)    \
    CONVERSION_INSTRUCTIONS(X) \
    REAL_INSTRUCTIONS(X)       \
    FUNCTION_INSTRUCTIONS(X)

#define INSTRUCTIONS(X) STREAMING_INSTRUCTIONS(X) VECTOR_INSTRUCTIONS(X) SCALAR_INSTRUCTIONS(X)

enum { OPERANDS = 4, PARAMETERS = 4, LANES = 64 };

// It runs on a multiple of LANES elements.
typedef void loop(void *to, const void *a, const void *b, const void *c, const void *d, const u64 *parameters,
                  const void *table, size_t count);

typedef loop *const *loop_list;  // in the order of INSTRUCTIONS
DECLARE_LEVELS(loop_list, program_loops, void);
