// What the exact sums of single lists share with those of matrices.
#pragma once

#include <stdlib.h>

#include "products_vectors.h"

enum {
    RUN = 1024,  // places that are summed at once
    WAYS = 16,   // partial sums along a run
};

// The boxes that each number fits.
DECLARE_LEVELS(void, fit_boxes, const Side *, const float *x, ptrdiff_t count, u16 *fits);

// The sum of finite numbers, rounded to odd. Zeros must follow both lists, to fill the ways.
DECLARE_LEVELS(double, exact_total, const float *x, const float *y, ptrdiff_t length, double addend);

// One result of `exact_totals`, straight from the sources.
DECLARE_LEVELS(void, sum_alone, const ExactJob *, ptrdiff_t batch, ptrdiff_t row, ptrdiff_t column,
               double *total, u16 *boxes);

static inline bool lies_along_lists(const Source *source) {
    return labs(source->place_stride) <= labs(source->list_stride);
}

static inline bool is_rounded_here(const Target *target, double total) {
    return (fabs(total) >= target->low) & (fabs(total) <= target->high);
}

// Bounds the error of a sum, as a share of the sum of its terms' sizes, if no term goes through more
// additions than these and a few. Each errs by 2^-53 at most. Twice that also covers the errors of the bound
// itself.
static inline double slack_of(ptrdiff_t additions) { return (double)(additions + 4) * 0x1p-52; }

// Nonzero unless all numbers within the error of the total lie between the same two of one bit more than the
// target has.
static inline u64 doubt_of(const Target *target, double total, double error) {
    return (bits_of(total - error) ^ bits_of(total + error)) >> (51 - target->mantissa_bits);
}
