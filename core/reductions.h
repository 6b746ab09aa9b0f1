// Loops along lists. Each is the inner loop of a generalised ufunc, and is called as NumPy calls those:
// sizes[0] counts the lanes and sizes[1] the places of each, and `steps` has the bytes from lane to lane for
// each operand, then from place to place for each list.
#pragma once

#include <stdbool.h>

#include "levels.h"

#define LANE_ARGUMENTS char **data, const intptr_t *sizes, const intptr_t *steps
#define AT(type, start, index, step) (*(type *)((start) + (index) * (step)))

// Whether to go place by place through many lanes at once, or else lane by lane.
static inline bool runs_across(intptr_t lanes, intptr_t lane_step, intptr_t place_step) {
    return lanes >= 4 &&
           (lane_step < 0 ? -lane_step : lane_step) < (place_step < 0 ? -place_step : place_step);
}

#define DECLARE_WIDTHS(name)                         \
    DECLARE_LEVELS(void, name##_8, LANE_ARGUMENTS);  \
    DECLARE_LEVELS(void, name##_16, LANE_ARGUMENTS); \
    DECLARE_LEVELS(void, name##_32, LANE_ARGUMENTS); \
    DECLARE_LEVELS(void, name##_64, LANE_ARGUMENTS)

DECLARE_WIDTHS(ends);
DECLARE_WIDTHS(place_of);

enum { CUTS = 8 };         // of `kinds`; its signature in reductions.c has this number too
#define PRODUCT_REACH 500  // a product past 2 to this power, or its inverse, is scaled back to there

DECLARE_LEVELS(void, sum, LANE_ARGUMENTS);
DECLARE_LEVELS(void, sum_of_sizes, LANE_ARGUMENTS);
DECLARE_LEVELS(void, sum_of_squares, LANE_ARGUMENTS);
DECLARE_LEVELS(void, sum_of_bounds, LANE_ARGUMENTS);
DECLARE_LEVELS(void, extremes, LANE_ARGUMENTS);
DECLARE_LEVELS(void, product_of_sizes, LANE_ARGUMENTS);
DECLARE_LEVELS(void, running_sum, LANE_ARGUMENTS);
DECLARE_LEVELS(void, kinds, LANE_ARGUMENTS);
