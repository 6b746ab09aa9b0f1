// The largest magnitude of each block, and its elements under a scale.
#include "blocks.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum { MAGNITUDE = 0x7FFFFFFF, RUN = 512 };

// A magnitude fits a signed number, and every level can compare those.
INLINE int32_t larger(int32_t most, u32 bits) {
    int32_t magnitude = (int32_t)(bits & MAGNITUDE);
    return magnitude > most ? magnitude : most;
}

void AT_LEVEL(largest_magnitudes)(struct blocks x, u32 *restrict largest) {
    if (x.across) {
        memset(largest, 0, x.count * sizeof *largest);
        for (const u32 *row = x.bits; row < x.bits + x.width * x.count; row += x.count)
            for (size_t j = 0; j < x.count; j++) largest[j] = (u32)larger((int32_t)largest[j], row[j]);
        return;
    }
    for (size_t j = 0; j < x.count; j++) {
        int32_t most = 0;
        for (size_t i = 0; i < x.width; i++) most = larger(most, x.bits[j * x.width + i]);
        largest[j] = (u32)most;
    }
}

INLINE u32 times(u32 bits, float factor) {
    float number;
    memcpy(&number, &bits, sizeof bits);
    number *= factor;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

INLINE u32 folded(u32 quotient, struct lookup by) {
    u32 low = ((u32)1 << by.shift) - 1;
    return (quotient | ((quotient & low) + low)) >> by.shift;
}

// Whether a quotient is within the slack of a float that has an entry of its own. That of a zero is exact.
INLINE u32 is_near(u32 bits, u32 quotient, struct lookup by) {
    u32 past = (quotient + by.slack) & (((u32)2 << by.shift) - 1);
    return ((int32_t)past < (int32_t)(2 * by.slack + (by.slack != 0))) & ((bits & MAGNITUDE) != 0);
}

// No level has a gather of bytes, so this is kept apart from the loops that make vectors.
INLINE void look_up(const u8 *restrict table, const u32 *restrict indices, size_t count,
                    u8 *restrict elements) {
#pragma GCC unroll 8
    for (size_t at = 0; at < count; at++) elements[at] = table[indices[at]];
}

INLINE size_t least(size_t a, size_t b) { return a < b ? a : b; }

void AT_LEVEL(scaled_elements)(struct blocks x, const float *restrict reciprocals, struct lookup by,
                               u8 *restrict elements, u8 *restrict doubts) {
    u32 indices[RUN];
    memset(doubts, 0, x.count);
    if (x.across) {
        for (size_t row = 0; row < x.width * x.count; row += x.count)
            for (size_t first = 0; first < x.count; first += RUN) {
                const u32 *bits = x.bits + row + first;
                size_t count = least(RUN, x.count - first);
                for (size_t j = 0; j < count; j++) {
                    u32 quotient = times(bits[j], reciprocals[first + j]);
                    indices[j] = folded(quotient, by);
                    doubts[first + j] |= (u8)is_near(bits[j], quotient, by);
                }
                look_up(by.table, indices, count, elements + row + first);
            }
        return;
    }
    for (size_t first = 0, size = x.count * x.width; first < size; first += RUN) {
        const u32 *bits = x.bits + first;
        size_t count = least(RUN, size - first), j = first / x.width;
        for (size_t start = 0, stop; start < count; start = stop, j++) {
            u32 near = 0;
            stop = least((j + 1) * x.width - first, count);
            for (size_t at = start; at < stop; at++) {
                u32 quotient = times(bits[at], reciprocals[j]);
                indices[at] = folded(quotient, by);
                near |= is_near(bits[at], quotient, by);
            }
            doubts[j] |= (u8)near;
        }
        look_up(by.table, indices, count, elements + first);
    }
}
