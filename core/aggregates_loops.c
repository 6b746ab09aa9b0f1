// Bounds on the aggregates of each lane, and the kinds of term that it holds. The processor rounds up.
//
// A low end is minus the high end of the negated terms. As in a program, two ends are equal or else the value
// lies strictly between them.
#include "elementary.h"
#include "reductions.h"

enum aggregate { SUM, SUM_OF_SIZES, SUM_OF_SQUARES, SUM_OF_BOUNDS, EXTREMES, PRODUCT };
enum { TILE = 1024, WAYS = 32, FIELDS = 5 };

// What is known of a lane so far. Each aggregate uses only some fields.
typedef struct {
    double under, over;            // minus the low end, and the high end
    double under_rest, over_rest;  // what a careful sum adds to each; a product's exponent is in the first
    double ones;                   // how many terms are exactly 1
} state;

// The compiler takes rounding to be symmetric, and would cancel any negation that it could see.
static const volatile double MINUS_ONE = -1;

// Each operation rounds up, so sum + rest stays above the true sum, and nearly always by very little.
INLINE void add_carefully(double *sum, double *rest, double term) {
    double next = *sum + term;
    *rest += (*sum - next) + term, *sum = next;
}

// The same, and as close when the term is the larger. A running sum needs that each time it passes zero.
INLINE void add_in_order(double *sum, double *rest, double term) {
    double next = *sum + term;
    *rest += lesser((*sum - next) + term, (term - next) + *sum), *sum = next;
}

// One careful sum may be exact where the other is not, so a speck keeps it strictly outside. The sums without
// their rests are strictly outside too, and serve where those are no closer, or are not numbers.
INLINE state with_rests(state s) {
    double speck = (s.over + s.over_rest) + (s.under + s.under_rest) == 0 ? 0 : 0x1p-1000;
    s.under = lesser(s.under + (s.under_rest + speck), s.under),
    s.over = lesser(s.over + (s.over_rest + speck), s.over);
    return s;
}

INLINE state empty(enum aggregate which) {
    return which == EXTREMES  ? (state){.under = -INFINITY, .over = -INFINITY}
           : which == PRODUCT ? (state){.under = -1, .over = 1}
                              : (state){0};
}

// The state of one place. What is not finite is left out.
INLINE state of_place(enum aggregate which, const char *at, const char *other, double minus) {
    if (which == SUM_OF_BOUNDS) {
        double low = *(const double *)at, high = *(const double *)other;
        double one = (low == 1) & (high == 1) ? 1 : 0;
        return (state){.under = minus * (low - one), .over = high - one, .ones = one};
    }
    float single = *(const float *)at;
    if (which == EXTREMES) {
        bool is_finite = fabsf(single) < INFINITY;
        return (state){.under = is_finite ? -single : -INFINITY, .over = is_finite ? single : -INFINITY};
    }
    double x = fabsf(single) < INFINITY ? single : which == PRODUCT ? 1.f : 0.f;
    x = which == SUM ? x : which == SUM_OF_SQUARES ? x * x : fabs(x);
    return (state){.under = which == PRODUCT ? 0 : minus * x, .over = x};
}

// `b` is the state of one place, or else of many.
INLINE state joined(enum aggregate which, state a, state b, bool is_place, double minus) {
    switch (which) {
        case SUM:
        case SUM_OF_SIZES: a.under += b.under, a.over += b.over; break;
        case SUM_OF_BOUNDS: a.ones += b.ones;  // fall through
        case SUM_OF_SQUARES:
            add_carefully(&a.under, &a.under_rest, b.under), add_carefully(&a.over, &a.over_rest, b.over);
            if (!is_place) a.under_rest += b.under_rest, a.over_rest += b.over_rest;
            break;
        case EXTREMES: a.under = greater(a.under, b.under), a.over = greater(a.over, b.over); break;
        case PRODUCT: {
            a.under *= is_place ? b.over : minus * b.under, a.over *= b.over;
            u64 field = bits_of(a.over) >> 52;
            double scale = double_of((2046 - field) << 52),
                   power = double_of(bits_of(0x1p52) + field) - (0x1p52 + 1023);
            a.under *= scale, a.over *= scale, a.under_rest += is_place ? power : power + b.under_rest;
        }
    }
    return a;
}

INLINE int fields_of(enum aggregate which) {
    return which == SUM_OF_BOUNDS ? 5 : which == SUM_OF_SQUARES ? 4 : which == PRODUCT ? 3 : 2;
}

// Many states lie field by field, `width` doubles apart.
INLINE state load(enum aggregate which, const double *at, int width) {
    const int n = fields_of(which);
    return (state){at[0], at[width], n > 2 ? at[2 * width] : 0, n > 3 ? at[3 * width] : 0,
                   n > 4 ? at[4 * width] : 0};
}

INLINE void store(enum aggregate which, double *at, int width, state s) {
    const int n = fields_of(which);
    at[0] = s.under, at[width] = s.over;
    if (n > 2) at[2 * width] = s.under_rest;
    if (n > 3) at[3 * width] = s.over_rest;
    if (n > 4) at[4 * width] = s.ones;
}

INLINE void take_row(enum aggregate which, double *restrict states, int width, intptr_t count, const char *x,
                     const char *y, intptr_t apart, intptr_t y_apart, double minus) {
#pragma GCC unroll 1
    for (intptr_t j = 0; j < count; j++) {
        state place = of_place(which, x + j * apart, y + j * y_apart, minus);
        store(which, states + j, width, joined(which, load(which, states + j, width), place, true, minus));
    }
}

// Writes the low end and the high end, and for a sum of bounds the count of ones, which the ends leave out.
INLINE void finish(enum aggregate which, state s, char *const *out, const intptr_t *steps, intptr_t lane,
                   double minus) {
    if (which == SUM_OF_SQUARES || which == SUM_OF_BOUNDS) s = with_rests(s);
    if (which == PRODUCT) {
        double power = greater(lesser(s.under_rest, PRODUCT_REACH), -PRODUCT_REACH),
               scale = power_of_two(power);
        s.under *= scale, s.over *= scale;
    }
    AT(double, out[0], lane, steps[0]) = minus * s.under, AT(double, out[1], lane, steps[1]) = s.over;
    if (which == SUM_OF_BOUNDS) AT(double, out[2], lane, steps[2]) = s.ones;
}

static const intptr_t SIDE_BY_SIDE[] = {sizeof(double), sizeof(double), sizeof(double)};

// `y` is the list of high ends in a sum of bounds, and otherwise `x` again.
INLINE void aggregate(enum aggregate which, LANE_ARGUMENTS) {
    const int lists = which == SUM_OF_BOUNDS ? 2 : 1, operands = which == SUM_OF_BOUNDS ? 5 : 3;
    const intptr_t size = which == SUM_OF_BOUNDS ? sizeof(double) : sizeof(float);
    const intptr_t lanes = sizes[0], length = sizes[1], apart = steps[0], step = steps[operands];
    const intptr_t y_apart = steps[lists - 1], y_step = steps[operands + lists - 1];
    const double minus = MINUS_ONE;
    char *const out[] = {data[lists], data[lists + 1], data[operands - 1]};
    const intptr_t out_steps[] = {steps[lists], steps[lists + 1], steps[operands - 1]};
    if (length < 2 * WAYS || runs_across(lanes, apart, step)) {
        for (intptr_t first = 0; first < lanes; first += TILE) {
            const intptr_t count = lanes - first < TILE ? lanes - first : TILE;
            double states[FIELDS * TILE];
            for (intptr_t j = 0; j < count; j++) store(which, states + j, TILE, empty(which));
            for (intptr_t i = 0; i < length; i++) {
                const char *x = data[0] + first * apart + i * step,
                           *y = data[lists - 1] + first * y_apart + i * y_step;
                if (apart == size && y_apart == size)
                    take_row(which, states, TILE, count, x, y, size, size, minus);
                else
                    take_row(which, states, TILE, count, x, y, apart, y_apart, minus);
            }
            if (out_steps[0] == sizeof(double) && out_steps[1] == sizeof(double) &&
                out_steps[2] == sizeof(double))
                for (intptr_t j = 0; j < count; j++)
                    finish(which, load(which, states + j, TILE), out, SIDE_BY_SIDE, first + j, minus);
            else
                for (intptr_t j = 0; j < count; j++)
                    finish(which, load(which, states + j, TILE), out, out_steps, first + j, minus);
        }
        return;
    }
    for (intptr_t lane = 0; lane < lanes; lane++) {
        const char *x = data[0] + lane * apart, *y = data[lists - 1] + lane * y_apart;
        double states[FIELDS * WAYS];
        intptr_t i = 0;
        for (int j = 0; j < WAYS; j++) store(which, states + j, WAYS, empty(which));
        for (; step == size && y_step == size && i + WAYS <= length; i += WAYS)
            take_row(which, states, WAYS, WAYS, x + i * size, y + i * size, size, size, minus);
        for (; i < length; i += WAYS)
            take_row(which, states, WAYS, length - i < WAYS ? length - i : WAYS, x + i * step, y + i * y_step,
                     step, y_step, minus);
#pragma GCC unroll 5
        for (int half = WAYS / 2; half; half /= 2)
#pragma GCC unroll 1
            for (int j = 0; j < half; j++) {
                state a = load(which, states + j, WAYS), b = load(which, states + j + half, WAYS);
                store(which, states + j, WAYS, joined(which, a, b, false, minus));
            }
        finish(which, load(which, states, WAYS), out, out_steps, lane, minus);
    }
}

#define AGGREGATE(name, which) \
    void AT_LEVEL(name)(LANE_ARGUMENTS) { aggregate(which, data, sizes, steps); }

AGGREGATE(sum, SUM)
AGGREGATE(sum_of_sizes, SUM_OF_SIZES)
AGGREGATE(sum_of_squares, SUM_OF_SQUARES)
AGGREGATE(sum_of_bounds, SUM_OF_BOUNDS)
AGGREGATE(extremes, EXTREMES)
AGGREGATE(product_of_sizes, PRODUCT)

// It takes and gives the first four fields of each lane's state, so that a list may come in parts.
void AT_LEVEL(running_sum)(LANE_ARGUMENTS) {
    const double minus = MINUS_ONE;
    const intptr_t length = sizes[1], low_step = steps[6], high_step = steps[7], lows_step = steps[9],
                   highs_step = steps[10];
    for (intptr_t j = 0; j < sizes[0]; j++) {
        char *low = data[0] + j * steps[0], *high = data[1] + j * steps[1];
        char *lows = data[3] + j * steps[3], *highs = data[4] + j * steps[4];
        double fields[4];
        for (int at = 0; at < 4; at++) fields[at] = AT(double, data[2] + j * steps[2], at, steps[8]);
        state s = load(SUM_OF_SQUARES, fields, 1);
        for (intptr_t i = 0; i < length; i++) {
            add_in_order(&s.under, &s.under_rest, minus * AT(double, low, i, low_step));
            add_in_order(&s.over, &s.over_rest, AT(double, high, i, high_step));
            state ends = with_rests(s);
            AT(double, lows, i, lows_step) = minus * ends.under, AT(double, highs, i, highs_step) = ends.over;
        }
        store(SUM_OF_SQUARES, fields, 1, s);
        for (int at = 0; at < 4; at++) AT(double, data[5] + j * steps[5], at, steps[11]) = fields[at];
    }
}

// Bits that reach a cut flip the cut's flags. With cuts at the edges of kinds, what is left is their kind's
// flag.
INLINE u32 kind_of(u32 bits, const int32_t *cuts, const u32 *flags) {
    u32 kind = flags[0];
    for (int at = 1; at < CUTS; at++) kind ^= (int32_t)(bits ^ 0x80000000) > cuts[at] ? flags[at] : 0;
    return kind;
}

void AT_LEVEL(kinds)(LANE_ARGUMENTS) {
    const intptr_t lanes = sizes[0], length = sizes[1], apart = steps[0], step = steps[4];
    int32_t cuts[CUTS];
    u32 flags[CUTS], found[TILE];
    for (int at = 0; at < CUTS; at++) {
        cuts[at] =
            (int32_t)((AT(u32, data[1], at, steps[5]) - 1) ^ 0x80000000);  // few processors compare unsigned
        flags[at] = AT(u32, data[2], at, steps[6]);
    }
    const bool across = length < WAYS || runs_across(lanes, apart, step);
    for (intptr_t first = 0; first < lanes; first += TILE) {
        const intptr_t count = lanes - first < TILE ? lanes - first : TILE;
        const char *x = data[0] + first * apart;
        for (intptr_t j = 0; j < count; j++) found[j] = 0;
        for (intptr_t i = 0; across && i < length; i++) {
            const char *row = x + i * step;
            if (apart == sizeof(u32))
                for (intptr_t j = 0; j < count; j++) found[j] |= kind_of(((const u32 *)row)[j], cuts, flags);
            else
                for (intptr_t j = 0; j < count; j++)
                    found[j] |= kind_of(AT(const u32, row, j, apart), cuts, flags);
        }
        for (intptr_t j = 0; !across && j < count; j++) {
            const char *lane = x + j * apart;
            u32 all = 0;
            if (step == sizeof(u32))
                for (intptr_t i = 0; i < length; i++) all |= kind_of(((const u32 *)lane)[i], cuts, flags);
            else
                for (intptr_t i = 0; i < length; i++)
                    all |= kind_of(AT(const u32, lane, i, step), cuts, flags);
            found[j] = all;
        }
        char *out = data[3] + first * steps[3];
        if (steps[3] == 1)
            for (intptr_t j = 0; j < count; j++) ((u8 *)out)[j] = (u8)found[j];
        else
            for (intptr_t j = 0, gap = steps[3]; j < count; j++) AT(u8, out, j, gap) = (u8)found[j];
    }
}
