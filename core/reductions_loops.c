// The ends of each lane, and the place of an element in it, for bits of any width.
#include <string.h>

#include "reductions.h"

#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define MOST(a, b) ((a) > (b) ? (a) : (b))

enum { TILE_BYTES = 4096 };

// The least and the greatest bits, read as unsigned and as signed. Those are the two ends of each sign.
#define TAKE(U, S, x, a, b, c, d)                                                           \
    do {                                                                                    \
        U bits = x;                                                                         \
        a = LEAST(a, bits), b = MOST(b, bits), c = LEAST(c, (S)bits), d = MOST(d, (S)bits); \
    } while (0)

#define ENDS(BITS, U, S)                                                                                     \
    void AT_LEVEL(ends_##BITS)(LANE_ARGUMENTS) {                                                             \
        enum { TILE = TILE_BYTES / sizeof(U) };                                                              \
        const intptr_t lanes = sizes[0], length = sizes[1], apart = steps[0], step = steps[5];               \
        const bool across = apart == sizeof(U) && runs_across(lanes, apart, step);                           \
        const intptr_t run = across || !runs_across(lanes, apart, step) ? length : 8;                        \
        for (intptr_t first = 0; first < lanes; first += TILE) {                                             \
            const intptr_t count = LEAST(lanes - first, TILE);                                               \
            const char *x = data[0] + first * apart;                                                         \
            U a[TILE], b[TILE];                                                                              \
            S c[TILE], d[TILE];                                                                              \
            for (intptr_t j = 0; j < count; j++)                                                             \
                a[j] = (U) - 1, b[j] = 0, c[j] = INT##BITS##_MAX, d[j] = INT##BITS##_MIN;                    \
            intptr_t done = 0;                                                                               \
            for (; across && done + 4 <= length; done += 4)                                                  \
                for (intptr_t j = 0; j < count; j++)                                                         \
                    for (int i = 0; i < 4; i++)                                                              \
                        TAKE(U, S, ((const U *)(x + (done + i) * step))[j], a[j], b[j], c[j], d[j]);         \
            for (; across && done < length; done++)                                                          \
                for (intptr_t j = 0; j < count; j++)                                                         \
                    TAKE(U, S, ((const U *)(x + done * step))[j], a[j], b[j], c[j], d[j]);                   \
            for (; done < length; done += run)                                                               \
                for (intptr_t j = 0, stop = LEAST(done + run, length); j < count; j++) {                     \
                    const char *lane = x + j * apart;                                                        \
                    U p = a[j], q = b[j];                                                                    \
                    S r = c[j], s = d[j];                                                                    \
                    if (step == sizeof(U))                                                                   \
                        for (intptr_t i = done; i < stop; i++) TAKE(U, S, ((const U *)lane)[i], p, q, r, s); \
                    else                                                                                     \
                        for (intptr_t i = done; i < stop; i++)                                               \
                            TAKE(U, S, AT(const U, lane, i, step), p, q, r, s);                              \
                    a[j] = p, b[j] = q, c[j] = r, d[j] = s;                                                  \
                }                                                                                            \
            const U *found[] = {a, b, (U *)c, (U *)d};                                                       \
            for (int k = 0; k < 4; k++) {                                                                    \
                char *out = data[k + 1] + first * steps[k + 1];                                              \
                const intptr_t gap = steps[k + 1];                                                           \
                if (gap == sizeof(U))                                                                        \
                    memcpy(out, found[k], (size_t)count * sizeof(U));                                        \
                else                                                                                         \
                    for (intptr_t j = 0; j < count; j++) AT(U, out, j, gap) = found[k][j];                   \
            }                                                                                                \
        }                                                                                                    \
    }

// The first or last place whose bits, under a mask, lie from `low` to `low + span`. It is 0 if there is none.
#define FITS(U, x, mask, low, span) ((U)(((x) & (mask)) - (low)) <= (span))

// A search that stops early gives the processor no chance to fetch the next lane by itself.
#define FETCH(address) __builtin_prefetch((const void *)(address))

#define SKIP_RUNS(U, RUN)                                                                       \
    for (; length - done >= (intptr_t)(RUN); done += RUN) {                                     \
        const U *x = (const U *)lane + (last ? length - done - (intptr_t)(RUN) : done);         \
        for (size_t at = 0; at < (RUN) * sizeof(U); at += 64) FETCH((uintptr_t)x + at + ahead); \
        U least = (U) - 1;                                                                      \
        _Pragma("GCC unroll 1") for (size_t i = 0; i < (RUN); i++) least =                      \
            LEAST(least, (U)((x[i] & mask) - low));                                             \
        if (least <= span) break;                                                               \
    }

#define PLACE_OF(BITS, U)                                                                           \
    void AT_LEVEL(place_of_##BITS)(LANE_ARGUMENTS) {                                                \
        const intptr_t length = sizes[1], step = steps[6], ahead = steps[0];                        \
        for (intptr_t j = 0; j < sizes[0]; j++) {                                                   \
            const char *lane = data[0] + j * steps[0];                                              \
            const U mask = AT(U, data[1], j, steps[1]), low = AT(U, data[2], j, steps[2]);          \
            const U span = AT(U, data[3], j, steps[3]);                                             \
            const bool last = AT(u8, data[4], j, steps[4]);                                         \
            intptr_t done = 0;                                                                      \
            if (step == sizeof(U)) {                                                                \
                SKIP_RUNS(U, 1024 / sizeof(U))                                                      \
                SKIP_RUNS(U, 64 / sizeof(U))                                                        \
            }                                                                                       \
            intptr_t at = last ? length - 1 - done : done;                                          \
            for (; done < length && !FITS(U, AT(const U, lane, at, step), mask, low, span); done++) \
                at += last ? -1 : 1;                                                                \
            AT(int64_t, data[5], j, steps[5]) = done < length ? at : 0;                             \
        }                                                                                           \
    }

#define FOR_WIDTH(BITS) ENDS(BITS, uint##BITS##_t, int##BITS##_t) PLACE_OF(BITS, uint##BITS##_t)

FOR_WIDTH(8)
FOR_WIDTH(16)
FOR_WIDTH(32)
FOR_WIDTH(64)
