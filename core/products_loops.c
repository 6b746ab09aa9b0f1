// Correctly rounded sums of products. The product of two float32 is exact in float64, so only the additions err.
// A float64 product of matrices with a bound on its error settles nearly all results. The others are summed exactly.
#include <stdlib.h>

#include "products_vectors.h"

// The sums that stay in registers. A tile of one row has all the lanes.
enum { TILE_ROWS = 4, TILE_VECTORS = WIDTH == 8 ? 4 : 2, ROW_VECTORS = LANES / WIDTH };

enum {
    DEPTH = 64,  // places in a panel, so that two panels fit the first cache
    RUN = 1024,  // places that are summed exactly at once
    WAYS = 16,   // partial sums along a run
};

static inline void read_run(const Source *source, const char *from, ptrdiff_t stride, ptrdiff_t count,
                            float *restrict out, ptrdiff_t step) {
    const float *restrict values = source->values;
    if (source->width == 1) {
        for (ptrdiff_t at = 0; at < count; at++) out[at * step] = values[(u8)from[at * stride]];
    } else if (source->width == 2) {
        for (ptrdiff_t at = 0; at < count; at++) {
            u16 code;
            memcpy(&code, from + at * stride, sizeof code);
            out[at * step] = values[code];
        }
    } else if (stride == sizeof(float) && step == 1 && count == LANES) {  // a known size needs no call
        memcpy(out, from, LANES * sizeof(float));
    } else if (stride == sizeof(float) && step == 1) {
        memcpy(out, from, (size_t)count * sizeof(float));
    } else {
        for (ptrdiff_t at = 0; at < count; at++) memcpy(&out[at * step], from + at * stride, sizeof(float));
    }
}

static bool lies_along_lists(const Source *source) { return labs(source->place_stride) <= labs(source->list_stride); }

void AT_LEVEL(read_block)(const Source *source, Block block, float *out, ptrdiff_t list_step, ptrdiff_t place_step) {
    ptrdiff_t list_stride = source->list_stride, place_stride = source->place_stride;
    const char *from = source->data + block.batch * source->batch_stride + block.list * list_stride + block.place * place_stride;
    if (block.lists == 1 || lies_along_lists(source)) {
        for (ptrdiff_t at = 0; at < block.lists; at++)
            read_run(source, from + at * list_stride, place_stride, block.places, out + at * list_step, place_step);
    } else {
        for (ptrdiff_t at = 0; at < block.places; at++) {
            // The processor does not foresee that the next block starts where this one ends, at each place.
            uintptr_t next = (uintptr_t)(from + at * place_stride) + (uintptr_t)(block.lists * list_stride);
            __builtin_prefetch((void *)next), __builtin_prefetch((void *)(next + 64));
            read_run(source, from + at * place_stride, list_stride, block.lists, out + at * place_step, list_step);
        }
    }
}

static inline bool is_rounded_here(const Target *target, double total) {
    return (fabs(total) >= target->low) & (fabs(total) <= target->high);
}

ptrdiff_t AT_LEVEL(round_totals)(const Target *given, const double *restrict totals, ptrdiff_t count, u32 *restrict bits,
                                 u8 *restrict left) {
    const Target target = *given;
    int shift = 52 - target.mantissa_bits;
    u64 under_half = (1ull << (shift - 1)) - 1, rebias = (u64)(1023 - target.bias) << 52;
    ptrdiff_t left_count = 0;
    for (ptrdiff_t at = 0; at < count; at++) {
        u64 size = bits_of(fabs(totals[at])) - rebias, code = (size + under_half + (size >> shift & 1)) >> shift;
        bits[at] = (u32)(code << target.padding | (-(bits_of(totals[at]) >> 63) & target.sign_bit));
        left[at] = !is_rounded_here(&target, totals[at]);
        left_count += left[at];
    }
    return left_count;
}

// An exact sum, as float64 whose bits do not overlap, from the smallest. They lie between 2^-298 and 2^320.
typedef struct {
    int count;
    double parts[640];
} Expansion;

static void grow(Expansion *sum, double x) {
    int kept = 0;
    for (int at = 0; at < sum->count; at++) {
        double joined = x + sum->parts[at], lost = lost_by(joined, x, sum->parts[at]);
        if (lost != 0) sum->parts[kept++] = lost;
        x = joined;
    }
    if (x != 0) sum->parts[kept++] = x;
    sum->count = kept;
}

static double rounded_to_odd(const Expansion *sum) {
    double total = 0, lost = 0;
    for (int at = sum->count - 1; at >= 0 && lost == 0; at--) {
        double before = total;
        total += sum->parts[at];
        lost = lost_by(total, before, sum->parts[at]);
    }
    return to_odd(total, lost);
}

static inline double joined(const Vector *ways) {
    Vector sum = ways[0];
    UNROLLED (int at = 1; at < WAYS / WIDTH; at++) sum += ways[at];
    double even = sum[0], odd = sum[1];
    UNROLLED (int at = 2; at < WIDTH; at += 2) even += sum[at], odd += sum[at + 1];
    return even + odd;
}

static ptrdiff_t in_whole_ways(ptrdiff_t count) { return (count + WAYS - 1) / WAYS * WAYS; }

// Adds up to RUN finite products exactly. Zeros must follow them, to fill the ways.
// Each round takes from every term its multiple of a unit so coarse that these add up exactly, and leaves the rest.
static void add_run(Expansion *sum, const float *x, const float *y, ptrdiff_t count) {
    _Alignas(64) double terms[RUN];
    Vector sizes[WAYS / WIDTH] = {0};
    for (ptrdiff_t start = 0; start < count; start += WAYS) {
        UNROLLED (int way = 0; way < WAYS / WIDTH; way++) {
            ptrdiff_t at = start + way * WIDTH;
            Vector term = widened(x + at) * widened(y + at);
            save(terms + at, term);
            sizes[way] += magnitudes(term);
        }
    }
    double size = joined(sizes);
    while (size > 0 && size < INFINITY) {
        double shifter = 4 * power_below(size);
        Vector taken[WAYS / WIDTH] = {0}, rests[WAYS / WIDTH] = {0};
        for (double *start = terms; start < terms + count; start += WAYS) {
            UNROLLED (int way = 0; way < WAYS / WIDTH; way++) {
                Vector term = load(start + way * WIDTH), high = (term + shifter) - shifter;
                save(start + way * WIDTH, term - high);
                taken[way] += high;
                rests[way] += magnitudes(term - high);
            }
        }
        grow(sum, joined(taken));
        size = joined(rests);
    }
}

static void fit_boxes(const Side *side, const float *restrict x, ptrdiff_t count, u16 *restrict fits) {
    u32 both[4];
    for (int kind = 0; kind < 4; kind++) both[kind] = side->boxes[0][kind] | (u32)side->boxes[1][kind] << 16;
    for (ptrdiff_t at = 0; at < count; at++) {
        u32 bits;
        memcpy(&bits, &x[at], sizeof bits);
        int32_t size = (int32_t)(bits & 0x7fffffff), infinity = 0x7f800000;
        u32 own = size == 0 ? both[0] : size < infinity ? both[1] : size == infinity ? both[2] : both[3];
        fits[at] = (u16)(bits >> 31 ? own >> 16 : own);
    }
}

static inline u16 first_box(u16 x, u16 y) { return (u16)(x & y & -(x & y)); }

static u16 first_boxes(const u16 *x, const u16 *y, ptrdiff_t count) {
    u16 found = 0;
    for (ptrdiff_t at = 0; at < count; at++) found |= first_box(x[at], y[at]);
    return found;
}

// Bounds the error of a sum, as a share of the sum of its terms' sizes, if no term goes through more additions than
// these and a few. Each errs by 2^-53 at most. Twice that also covers the errors of the bound itself.
static inline double slack_of(ptrdiff_t additions) { return (double)(additions + 4) * 0x1p-52; }

// Nonzero unless all numbers within the error of the total lie between the same two of one bit more than the target has.
static inline u64 doubt_of(const Target *target, double total, double error) {
    return (bits_of(total - error) ^ bits_of(total + error)) >> (51 - target->mantissa_bits);
}

// Up to RUN places of one list, and zeros to fill the ways. They stay where they are if they can.
static const float *run_of(const Source *source, ptrdiff_t batch, ptrdiff_t list, ptrdiff_t place, ptrdiff_t count, float *room) {
    const char *from = source->data + batch * source->batch_stride + list * source->list_stride + place * source->place_stride;
    if (source->width == 4 && source->place_stride == 4 && count % WAYS == 0 && (uintptr_t)from % 4 == 0) return (const float *)from;
    memset(room + in_whole_ways(count) - WAYS, 0, WAYS * sizeof *room);
    read_run(source, from, source->place_stride, count, room, 1);
    return room;
}

// Adds up to RUN products to `total` in float64, and their sizes to `size`.
static void estimate_run(const float *x, const float *y, ptrdiff_t count, double *total, double *size) {
    Vector sums[WAYS / WIDTH] = {0}, sizes[WAYS / WIDTH] = {0};
    for (ptrdiff_t start = 0; start < count; start += WAYS) {
        UNROLLED (int way = 0; way < WAYS / WIDTH; way++) {
            Vector term = widened(x + start + way * WIDTH) * widened(y + start + way * WIDTH);
            sums[way] += term;
            sizes[way] += magnitudes(term);
        }
    }
    *total += joined(sums), *size += joined(sizes);
}

// One result, straight from the sources.
static void sum_alone(const ExactJob *job, ptrdiff_t batch, ptrdiff_t row, ptrdiff_t column, double *found, u16 *boxes) {
    _Alignas(64) float x_room[RUN], y_room[RUN];
    _Alignas(64) u16 x_fits[RUN], y_fits[RUN];
    ptrdiff_t length = job->shape.length, place, count;
    const float *x, *y;
#define EACH_RUN                                                                                             \
    for (place = 0; (count = at_most(length - place, RUN)) > 0 &&                                            \
                    (x = run_of(&job->x.source, batch, row, place, count, x_room),                           \
                     y = run_of(&job->y.source, batch, column, place, count, y_room)); place += RUN)
    double addend = *run_of(&job->addend, batch, row, column, 1, x_room), total = addend, size = fabs(addend);
    EACH_RUN {
        estimate_run(x, y, count, &total, &size);
        if (!isfinite(total)) break;
    }
    if (isfinite(total) && doubt_of(&job->target, total, size * slack_of(RUN / WAYS + WAYS + length / RUN))) {
        Expansion sum;
        sum.count = 0;
        grow(&sum, addend);
        EACH_RUN add_run(&sum, x, y, count);
        total = rounded_to_odd(&sum);
    }
    *found = total;
    if (is_rounded_here(&job->target, total)) return;
    *boxes = 0;
    EACH_RUN {
        fit_boxes(&job->x, x, count, x_fits);
        fit_boxes(&job->y, y, count, y_fits);
        *boxes |= first_boxes(x_fits, y_fits, count);
    }
}

// LANES lists, with zeros in the lanes that have none.
typedef struct {
    _Alignas(64) double numbers[DEPTH][LANES];
} Panel;

// What bounds the error of the results of LANES lists. Each number of a list is a multiple of its grain.
typedef struct {
    _Alignas(64) double squares[LANES];
    float grains[LANES];
} Measures;

// The value of the lowest set bit. Zero is a multiple of anything.
static inline float grain_of(float x) {
    float size = fabsf(x), rest;
    u32 bits;
    memcpy(&bits, &size, sizeof bits);
    bits = bits << 9 ? bits & (bits - 1) : 0;
    memcpy(&rest, &bits, sizeof rest);
    return x == 0 ? INFINITY : size - rest;
}

static void read_panel(const Source *source, Block block, Panel *restrict panel, Measures *restrict measures) {
    _Alignas(64) float read[DEPTH * LANES];
    if (block.lists < LANES) memset(read, 0, (size_t)block.places * LANES * sizeof *read);
    AT_LEVEL(read_block)(source, block, read, 1, LANES);
    for (int lane = 0; !block.place && lane < LANES; lane++) measures->squares[lane] = 0, measures->grains[lane] = INFINITY;
    Vector squares[ROW_VECTORS] = {0};
    for (ptrdiff_t at = 0; at < block.places; at++) {
        UNROLLED (int v = 0; v < ROW_VECTORS; v++) {
            Vector x = widened(read + at * LANES + v * WIDTH);
            save(panel->numbers[at] + v * WIDTH, x);
            squares[v] += x * x;
        }
    }
    UNROLLED (int v = 0; v < ROW_VECTORS; v++) save(measures->squares + v * WIDTH, load(measures->squares + v * WIDTH) + squares[v]);
    for (ptrdiff_t at = 0; at < block.places; at++) {
        EACH_LANE {
            float grain = grain_of(read[at * LANES + lane]);
            measures->grains[lane] = grain < measures->grains[lane] ? grain : measures->grains[lane];
        }
    }
}

// The sums of LANES rows with LANES columns.
typedef struct {
    _Alignas(64) double sums[LANES][LANES];
} Square;

// Adds the products of `high` rows from `top` with `wide` vectors of columns from `first`. Both counts are constants.
static inline __attribute__((always_inline)) void multiply_tile(const Panel *x, const Panel *y, ptrdiff_t places, ptrdiff_t top,
                                                                int high, int first, int wide, Square *restrict square) {
    Vector tile[TILE_ROWS][ROW_VECTORS] = {0};
    for (ptrdiff_t at = 0; at < places; at++) {
        UNROLLED (int row = 0; row < high; row++) {
            UNROLLED (int v = 0; v < wide; v++)
                tile[row][v] = multiply_add(x->numbers[at][top + row], load(&y->numbers[at][first + v * WIDTH]), tile[row][v]);
        }
    }
    UNROLLED (int row = 0; row < high; row++) {
        UNROLLED (int v = 0; v < wide; v++) {
            double *sums = &square->sums[top + row][first + v * WIDTH];
            save(sums, load(sums) + tile[row][v]);
        }
    }
}

static void multiply_panels(const Panel *x, const Panel *y, ptrdiff_t rows, ptrdiff_t places, Square *restrict square) {
    ptrdiff_t top = 0;
    for (; top + TILE_ROWS <= rows; top += TILE_ROWS) {
        for (int first = 0; first < LANES; first += TILE_VECTORS * WIDTH) multiply_tile(x, y, places, top, TILE_ROWS, first, TILE_VECTORS, square);
    }
    for (; top < rows; top++) multiply_tile(x, y, places, top, 1, 0, ROW_VECTORS, square);
}

// What is known of LANES lists of one side. A result in doubt needs their numbers, and one that is left their boxes.
typedef struct {
    Measures measures;
    Block block;
    bool has_numbers, has_fits;
    float *numbers;  // one list after another
    u16 *fits;       // one list after another for rows, and one place after another for columns
} Group;

// From one list to the next. The extra lines spread the lists over the sets of the cache.
static ptrdiff_t pitch_of(ptrdiff_t length) { return (length + 63) / 64 * 64 + 32; }

static bool has_room(Group *group) {
    size_t count = (size_t)(LANES * pitch_of(group->block.places));
    if (!group->numbers) group->numbers = aligned_alloc(64, count * (sizeof(float) + sizeof(u16)));
    if (group->numbers) group->fits = (u16 *)(group->numbers + count);
    return group->numbers;
}

static bool read_numbers(const Side *side, Group *group) {
    ptrdiff_t length = group->block.places, pitch = pitch_of(length);
    if (group->has_numbers || !has_room(group)) return group->has_numbers;
    for (ptrdiff_t at = 0; at < group->block.lists; at++) memset(group->numbers + at * pitch + length, 0, WAYS * sizeof(float));
    AT_LEVEL(read_block)(&side->source, group->block, group->numbers, pitch, 1);
    return group->has_numbers = true;
}

static bool fit_rows(const Side *side, Group *group) {
    ptrdiff_t length = group->block.places, pitch = pitch_of(length);
    if (group->has_fits || !read_numbers(side, group)) return group->has_fits;
    for (ptrdiff_t at = 0; at < group->block.lists; at++) fit_boxes(side, group->numbers + at * pitch, length, group->fits + at * pitch);
    return group->has_fits = true;
}

static bool fit_columns(const Side *side, Group *group) {
    if (group->has_fits || !has_room(group)) return group->has_fits;
    _Alignas(64) float read[DEPTH * LANES] = {0};
    for (Block block = group->block; block.place < group->block.places; block.place += DEPTH) {
        block.places = at_most(group->block.places - block.place, DEPTH);
        AT_LEVEL(read_block)(&side->source, block, read, 1, LANES);
        fit_boxes(side, read, block.places * LANES, group->fits + block.place * LANES);
    }
    return group->has_fits = true;
}

// The first boxes of one row with each of LANES columns.
static void meet_columns(const u16 *row, const u16 *columns, ptrdiff_t length, u16 *boxes, ptrdiff_t count) {
    typedef u16 Boxes __attribute__((vector_size(sizeof(Vector))));
    enum { PARTS = LANES * sizeof(u16) / sizeof(Boxes) };
    Boxes found[PARTS] = {0}, both;
    for (ptrdiff_t at = 0; at < length; at++) {
        UNROLLED (int part = 0; part < PARTS; part++) {
            memcpy(&both, columns + at * LANES + part * (LANES / PARTS), sizeof both);
            both &= row[at];
            found[part] |= both & -both;
        }
    }
    memcpy(boxes, found, (size_t)count * sizeof *boxes);
}

static double exact_total(const float *x, const float *y, ptrdiff_t length, double addend) {
    Expansion sum;
    sum.count = 0;
    grow(&sum, addend);
    for (ptrdiff_t place = 0; place < length; place += RUN) add_run(&sum, x + place, y + place, at_most(length - place, RUN));
    return rounded_to_odd(&sum);
}

// Turns the sums of a square into totals.
static bool settle(const ExactJob *job, const Square *square, Group *x, Group *y, double *totals, u16 *boxes) {
    const Target target = job->target;
    ptrdiff_t length = job->shape.length, pitch = pitch_of(length), columns = y->block.lists;
    double slack = slack_of(at_most(length, DEPTH) + length / DEPTH), norms[LANES];
    float addends[LANES] = {0};
    for (int lane = 0; lane < LANES; lane++) norms[lane] = sqrt(y->measures.squares[lane]);
    for (ptrdiff_t row = 0; row < x->block.lists; row++) {
        if (!row || job->addend.list_stride)
            AT_LEVEL(read_block)(&job->addend, (Block){x->block.batch, x->block.list + row, 1, y->block.list, columns}, addends, 0, 1);
        double norm = sqrt(x->measures.squares[row]), found[LANES];
        u64 doubts[LANES], has_doubt = 0, has_left = 0;
        for (int lane = 0; lane < LANES; lane++) {
            // By Cauchy and Schwarz, no partial sum is larger than `size`. All are multiples of the finer grain.
            double total = found[lane] = square->sums[row][lane] + addends[lane];
            double size = norm * norms[lane] + fabs(addends[lane]);
            double grain = (double)x->measures.grains[row] * y->measures.grains[lane], own = grain_of(addends[lane]);
            bool is_exact = size < 0x1p52 * (own < grain ? own : grain);
            u64 doubt = doubt_of(&target, total, size * slack);
            has_doubt |= doubts[lane] = !is_exact & (fabs(total) < INFINITY) ? doubt : 0;
        }
        for (ptrdiff_t lane = 0; has_doubt && lane < columns; lane++) {
            if (!doubts[lane]) continue;
            if (!read_numbers(&job->x, x) || !read_numbers(&job->y, y)) return false;
            found[lane] = exact_total(x->numbers + row * pitch, y->numbers + lane * pitch, length, addends[lane]);
        }
        ptrdiff_t start = (x->block.list + row) * job->shape.columns + y->block.list;
        for (ptrdiff_t lane = 0; lane < columns; lane++) has_left |= !is_rounded_here(&target, totals[start + lane] = found[lane]);
        if (has_left) {
            if (!fit_rows(&job->x, x) || !fit_columns(&job->y, y)) return false;
            meet_columns(x->fits + row * pitch, y->fits, length, boxes + start, columns);
        }
    }
    return true;
}

// Room for one batch. The groups of the rows come before those of the columns.
typedef struct {
    ptrdiff_t high, wide;
    Group *groups;
    Panel *panels;  // one for each group of rows, and one that the columns share
    Square *squares;
} Room;

static bool multiply(const ExactJob *job, ptrdiff_t batch, const Room *room, double *totals, u16 *boxes) {
    Shape shape = job->shape;
    Group *xs = room->groups, *ys = xs + room->high;
    for (ptrdiff_t at = 0; at < room->high + room->wide; at++) {
        bool is_row = at < room->high;
        ptrdiff_t list = (is_row ? at : at - room->high) * LANES;
        xs[at].block = (Block){batch, list, at_most((is_row ? shape.rows : shape.columns) - list, LANES), 0, shape.length};
        xs[at].has_numbers = xs[at].has_fits = false;
    }
    for (ptrdiff_t place = 0; place < shape.length; place += DEPTH) {
        ptrdiff_t places = at_most(shape.length - place, DEPTH);
        for (ptrdiff_t i = 0; i < room->high; i++)
            read_panel(&job->x.source, (Block){batch, i * LANES, xs[i].block.lists, place, places}, &room->panels[i], &xs[i].measures);
        for (ptrdiff_t j = 0; j < room->wide; j++) {
            Panel *panel = &room->panels[room->high];
            read_panel(&job->y.source, (Block){batch, j * LANES, ys[j].block.lists, place, places}, panel, &ys[j].measures);
            for (ptrdiff_t i = 0; i < room->high; i++) {
                Square *square = &room->squares[j * room->high + i];
                if (!place) memset(square->sums, 0, (size_t)xs[i].block.lists * sizeof *square->sums);
                multiply_panels(&room->panels[i], panel, xs[i].block.lists, places, square);
            }
        }
    }
    for (ptrdiff_t j = 0; j < room->wide; j++) {
        for (ptrdiff_t i = 0; i < room->high; i++) {
            if (!settle(job, &room->squares[j * room->high + i], &xs[i], &ys[j], totals, boxes)) return false;
        }
        // The next columns take over the memory, which is still in the cache.
        float *used = ys[j].numbers;
        ys[j].numbers = NULL, ys[(j + 1) % room->wide].numbers = used;
    }
    return true;
}

bool AT_LEVEL(exact_totals)(const ExactJob *job, double *totals, u16 *boxes) {
    Shape shape = job->shape;
    ptrdiff_t results = shape.rows * shape.columns;
    // Panels pay only if each number is used several times, or if they spare reading across the grain.
    if (results < 8 || (shape.rows == 1 && shape.length >= RUN / 4 && lies_along_lists(&job->y.source))) {
        for (ptrdiff_t batch = 0; batch < shape.batches; batch++) {
            for (ptrdiff_t row = 0; row < shape.rows; row++) {
                for (ptrdiff_t column = 0; column < shape.columns; column++) sum_alone(job, batch, row, column, totals++, boxes++);
            }
        }
        return true;
    }
    Room room = {.high = (shape.rows + LANES - 1) / LANES, .wide = (shape.columns + LANES - 1) / LANES};
    size_t groups = (size_t)(room.high + room.wide);
    room.groups = aligned_alloc(64, groups * sizeof(Group));
    room.panels = aligned_alloc(64, (size_t)(room.high + 1) * sizeof(Panel));
    room.squares = aligned_alloc(64, (size_t)(room.high * room.wide) * sizeof(Square));
    bool is_done = room.groups && room.panels && room.squares;
    for (size_t at = 0; room.groups && at < groups; at++) room.groups[at].numbers = NULL;
    for (ptrdiff_t batch = 0; is_done && batch < shape.batches; batch++)
        is_done = multiply(job, batch, &room, totals + batch * results, boxes + batch * results);
    for (size_t at = 0; room.groups && at < groups; at++) free(room.groups[at].numbers);
    free(room.groups), free(room.panels), free(room.squares);
    return is_done;
}
