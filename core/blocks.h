// Loops on blocks of float32 that share a scale. arrays/scaling_lookup.py says when they may stand for the
// rows.
#pragma once

#include <stdbool.h>

#include "levels.h"

// Each block lies in one piece, unless they run `across`: then the first elements of all come first, and so
// on.
struct blocks {
    const u32 *bits;
    size_t count, width;
    bool across;
};

// An element for each quotient, by its folded bits: see `fold` in arrays/lookup.py.
struct lookup {
    const u8 *table;
    u32 shift;
    u32 slack;  // how many ULPs a quotient may be off
};

DECLARE_LEVELS(void, largest_magnitudes, struct blocks x, u32 *restrict largest);

// `doubts` marks each block that has a quotient which the slack could move to another entry of the table.
DECLARE_LEVELS(void, scaled_elements, struct blocks x, const float *restrict reciprocals, struct lookup by,
               u8 *restrict elements, u8 *restrict doubts);
