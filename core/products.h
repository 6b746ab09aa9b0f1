// Sums of products, exact or as a unit adds them. A list runs along the last axis, whose indices are places.
#pragma once

#include <stdbool.h>
#include <string.h>

#include "levels.h"

enum { LANES = 32 };  // lists that are worked on side by side

// An array of bits with the axes (batch, list, place). Float32 holds each number that they stand for.
typedef struct {
    const char *data;
    ptrdiff_t batch_stride, list_stride, place_stride;
    int width;            // in bytes
    const float *values;  // of each code, unless the bits are those of a float32
} Source;

// In each batch, every row meets every column. Results lie in that order, without gaps.
typedef struct {
    ptrdiff_t batches, rows, columns, length;
} Shape;

// Some lists of a source, and some of their places.
typedef struct {
    ptrdiff_t batch, list, lists, place, places;
} Block;

DECLARE_LEVELS(void, read_block, const Source *, Block, float *out, ptrdiff_t list_step,
               ptrdiff_t place_step);

// The results that are rounded here: those of a size from `low` to `high`, which are normal in the format.
typedef struct {
    int mantissa_bits, bias, padding;
    u32 sign_bit;
    double low, high;
} Target;

// Rounds to the nearest, ties to even. Marks the others as left, and counts them.
DECLARE_LEVELS(ptrdiff_t, round_totals, const Target *, const double *totals, ptrdiff_t count, u32 *bits,
               u8 *left);

// A box is a set of pairs of factors. Each side says which boxes its numbers fit, with one bit for each box.
typedef struct {
    Source source;
    u16 boxes[2][4];  // by the sign bit, and for zero, other finite numbers, infinity and NaN
} Side;

typedef struct {
    Shape shape;
    Side x, y;
    Source addend;  // its axes are those of the results
    Target target;
} ExactJob;

// A total is the exact sum, or lies with it strictly between the same two numbers of one bit more than the
// target has. So it rounds as the sum does in every mode. It is not finite if a term is not. For a total that
// the target leaves, `boxes` gets the first box of each pair. Returns false if there is no memory.
DECLARE_LEVELS(bool, exact_totals, const ExactJob *, double *totals, u16 *boxes);

enum mode { NEAREST_EVEN, NEAREST_AWAY, TOWARD_ZERO, UP, DOWN, ODD };

// These follow spec/units.py, with a power of two in the place of each exponent or count of bits.
typedef struct {
    int mode, flush, positive_zero;
    double epsilon, smallest_normal, max;  // an epsilon of 0 rounds nothing
} Rounder;

typedef struct {
    Rounder result;
    int cut;
    double align, align_total, least_top, drop_total, guard;  // each is 0 if the adder has none
} Adder;

typedef struct {
    Source source;
    int on_columns;      // else it is a factor of the rows
    int aligns;          // whether its exponent counts toward that of a term
    double flush_below;  // smaller numbers are read as zeros
    int flush_signed;    // which keep their signs
    Rounder rounder;     // what it is converted to
    double least_size;   // a subnormal has the least exponent of its format
} Factor;

// A program is a run of steps: an adder, the register of the result, a count of parts, the total, and the
// parts. An operand is a place, or the complement of a register. The adder PRODUCT rounds one term, which is
// its total.
enum { PRODUCT = -1, STEP_HEAD = 4 };
enum { ADDEND_REGISTER, START_REGISTER, FIXED_REGISTERS };
enum { MAX_FACTORS = 8, MAX_ADDERS = 16 };

typedef struct {
    Shape shape;
    Factor factors[MAX_FACTORS], addend;  // the addend's axes are those of the results
    Adder adders[MAX_ADDERS];
    int factor_count, has_addend, registers, result;
    Rounder products;
    double product_limit, start;
    int aligns_by_product;
    const int32_t *program;
    ptrdiff_t program_length;
} UnitJob;

DECLARE_LEVELS(bool, unit_totals, const UnitJob *, double *totals);

static inline u64 bits_of(double x) {
    u64 bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double double_of(u64 bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// The greatest power of two that is not above the size of a normal number. Zero gives 0, and the rest
// infinity.
static inline double power_below(double x) { return double_of(bits_of(x) & 0x7ffull << 52); }

// What the rounded sum `sum` of a and b has lost.
static inline double lost_by(double sum, double a, double b) {
    double of_b = sum - a;
    return (a - (sum - of_b)) + (b - of_b);
}

// If something was lost, the one with an odd last bit of the two float64 around the exact sum.
static inline double to_odd(double sum, double lost) {
    u64 bits = bits_of(sum), is_nearer_zero = (bits ^ bits_of(lost)) >> 63;
    return lost < 0 || lost > 0 ? double_of((bits - is_nearer_zero) | 1) : sum;
}

static inline ptrdiff_t at_most(ptrdiff_t count, ptrdiff_t limit) { return count < limit ? count : limit; }
