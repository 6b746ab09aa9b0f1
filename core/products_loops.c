// Correctly rounded sums of products. The product of two float32 is exact in float64, so only the additions err.
// A float64 product of matrices with a bound on its error settles nearly all results. The others are summed exactly.
#include <stdlib.h>

#include "products_vectors.h"

// The sums that stay in registers.
enum { TILE_ROWS = 4, TILE_VECTORS = WIDTH == 8 ? 4 : 2 };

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
        for (ptrdiff_t at = 0; at < block.places; at++)
            read_run(source, from + at * place_stride, list_stride, block.lists, out + at * place_step, list_step);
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

// Adds up to RUN products, or returns false if one is not finite. Zeros must follow them, to fill the ways.
// Each round takes from every term its multiple of a unit so coarse that these add up exactly, and leaves the rest.
static bool add_run(Expansion *sum, const float *x, const float *y, ptrdiff_t count) {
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
    if (!isfinite(size)) return false;
    while (size != 0) {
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
    return true;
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

static u16 first_boxes(const u16 *x, const u16 *y, ptrdiff_t count) {
    u16 found = 0;
    for (ptrdiff_t at = 0; at < count; at++) {
        u16 both = x[at] & y[at];
        found |= both & (u16)-both;
    }
    return found;
}

// One result, straight from the sources.
static void sum_alone(const ExactJob *job, ptrdiff_t batch, ptrdiff_t row, ptrdiff_t column, double *total, u16 *boxes) {
    _Alignas(64) float x[RUN], y[RUN], addend;
    _Alignas(64) u16 x_fits[RUN], y_fits[RUN];
    ptrdiff_t length = job->shape.length;
    Expansion sum;
    sum.count = 0;
    AT_LEVEL(read_block)(&job->addend, (Block){batch, row, 1, column, 1}, &addend, 0, 1);
    bool is_finite = isfinite(addend);
    if (is_finite) grow(&sum, addend);
    for (ptrdiff_t place = 0; is_finite && place < length; place += RUN) {
        ptrdiff_t count = at_most(length - place, RUN);
        for (ptrdiff_t at = 0; at < WAYS; at++) x[in_whole_ways(count) - WAYS + at] = y[in_whole_ways(count) - WAYS + at] = 0;
        AT_LEVEL(read_block)(&job->x.source, (Block){batch, row, 1, place, count}, x, 0, 1);
        AT_LEVEL(read_block)(&job->y.source, (Block){batch, column, 1, place, count}, y, 0, 1);
        is_finite = add_run(&sum, x, y, count);
    }
    *total = is_finite ? rounded_to_odd(&sum) : NAN;
    if (is_rounded_here(&job->target, *total)) return;
    *boxes = 0;
    for (ptrdiff_t place = 0; place < length; place += RUN) {
        ptrdiff_t count = at_most(length - place, RUN);
        AT_LEVEL(read_block)(&job->x.source, (Block){batch, row, 1, place, count}, x, 0, 1);
        AT_LEVEL(read_block)(&job->y.source, (Block){batch, column, 1, place, count}, y, 0, 1);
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
    double grains[LANES];
} Measures;

// The value of the lowest set bit. Zero is a multiple of anything.
static inline double grain_of(double x) {
    u64 bits = bits_of(fabs(x));
    double grain = fabs(x) - (bits << 12 ? double_of(bits & (bits - 1)) : 0);
    return x == 0 ? INFINITY : grain;
}

static void read_panel(const Source *source, Block block, Panel *restrict panel, Measures *restrict measures) {
    _Alignas(64) float read[DEPTH * LANES];
    if (block.lists < LANES) memset(read, 0, (size_t)block.places * LANES * sizeof *read);
    AT_LEVEL(read_block)(source, block, read, 1, LANES);
    for (int lane = 0; !block.place && lane < LANES; lane++) measures->squares[lane] = 0, measures->grains[lane] = INFINITY;
    for (ptrdiff_t at = 0; at < block.places; at++) {
#pragma GCC unroll 1
        for (int lane = 0; lane < LANES; lane++) {
            double x = panel->numbers[at][lane] = read[at * LANES + lane], grain = grain_of(x);
            measures->squares[lane] += x * x;
            measures->grains[lane] = grain < measures->grains[lane] ? grain : measures->grains[lane];
        }
    }
}

// The sums of LANES rows with LANES columns.
typedef struct {
    _Alignas(64) double sums[LANES][LANES];
} Square;

static void multiply_panels(const Panel *x, const Panel *y, ptrdiff_t rows, ptrdiff_t places, Square *restrict square) {
    for (ptrdiff_t top = 0; top < rows; top += TILE_ROWS) {
        for (int first = 0; first < LANES; first += TILE_VECTORS * WIDTH) {
            Vector tile[TILE_ROWS][TILE_VECTORS] = {0};
            for (ptrdiff_t at = 0; at < places; at++) {
                UNROLLED (int row = 0; row < TILE_ROWS; row++) {
                    UNROLLED (int v = 0; v < TILE_VECTORS; v++)
                        tile[row][v] = multiply_add(x->numbers[at][top + row], load(&y->numbers[at][first + v * WIDTH]), tile[row][v]);
                }
            }
            UNROLLED (int row = 0; row < TILE_ROWS; row++) {
                UNROLLED (int v = 0; v < TILE_VECTORS; v++) {
                    double *sums = &square->sums[top + row][first + v * WIDTH];
                    save(sums, load(sums) + tile[row][v]);
                }
            }
        }
    }
}

// LANES whole lists, each without gaps. They are read when a result first needs them.
typedef struct {
    bool has_numbers, has_fits;
    float *numbers;
    u16 *fits;
} Lists;

// From one list to the next. The extra line spreads the lists over the sets of the cache.
static ptrdiff_t pitch_of(ptrdiff_t length) { return (length + 63) / 64 * 64 + 32; }

static bool read_lists(const Side *side, Block block, bool with_fits, Lists *lists) {
    ptrdiff_t length = block.places, pitch = pitch_of(length);
    if (!lists->numbers) {
        size_t count = (size_t)(LANES * pitch);
        if (!(lists->numbers = aligned_alloc(64, count * (sizeof(float) + sizeof(u16))))) return false;
        lists->fits = (u16 *)(lists->numbers + count);
    }
    if (!lists->has_numbers) {
        for (ptrdiff_t at = 0; at < block.lists; at++) memset(lists->numbers + at * pitch + length, 0, WAYS * sizeof(float));
        AT_LEVEL(read_block)(&side->source, block, lists->numbers, pitch, 1);
        lists->has_numbers = true;
    }
    for (ptrdiff_t at = 0; with_fits && !lists->has_fits && at < block.lists; at++)
        fit_boxes(side, lists->numbers + at * pitch, length, lists->fits + at * pitch);
    lists->has_fits |= with_fits;
    return true;
}

static double exact_total(const float *x, const float *y, ptrdiff_t length, double addend) {
    Expansion sum;
    sum.count = 0;
    grow(&sum, addend);
    for (ptrdiff_t place = 0; place < length; place += RUN) add_run(&sum, x + place, y + place, at_most(length - place, RUN));
    return rounded_to_odd(&sum);
}

// What is known of LANES lists of one side.
typedef struct {
    Measures measures;
    Lists lists;
    Block block;
} Group;

// Turns the sums of a square into totals.
static bool settle(const ExactJob *job, const Square *square, Group *x, Group *y, double *totals, u16 *boxes) {
    const Target target = job->target;
    ptrdiff_t length = job->shape.length, pitch = pitch_of(length), columns = y->block.lists;
    // A term goes through this many additions. Each errs by 2^-53 at most; twice that covers the bound's own errors.
    double slack = (double)(at_most(length, DEPTH) + length / DEPTH + 4) * 0x1p-52, norms[LANES];
    int shift = 51 - target.mantissa_bits;
    float addends[LANES] = {0};
    for (int lane = 0; lane < LANES; lane++) norms[lane] = sqrt(y->measures.squares[lane]);
    for (ptrdiff_t row = 0; row < x->block.lists; row++) {
        if (!row || job->addend.list_stride)
            AT_LEVEL(read_block)(&job->addend, (Block){x->block.batch, x->block.list + row, 1, y->block.list, columns}, addends, 0, 1);
        double norm = sqrt(x->measures.squares[row]), found[LANES];
        u64 doubts[LANES], unusual = 0;
        for (int lane = 0; lane < LANES; lane++) {
            // By Cauchy and Schwarz, no partial sum is larger than `size`.
            double total = found[lane] = square->sums[row][lane] + addends[lane];
            double size = norm * norms[lane] + fabs(addends[lane]), error = size * slack;
            double grain = x->measures.grains[row] * y->measures.grains[lane], own = grain_of(addends[lane]);
            bool is_exact = size < 0x1p52 * (own < grain ? own : grain);
            u64 apart = (bits_of(total - error) ^ bits_of(total + error)) >> shift;
            doubts[lane] = !is_exact & (fabs(total) < INFINITY) ? apart : 0;
            unusual |= doubts[lane] | !is_rounded_here(&target, total);
        }
        ptrdiff_t start = (x->block.list + row) * job->shape.columns + y->block.list;
        for (ptrdiff_t lane = 0; unusual && lane < columns; lane++) {
            if (doubts[lane]) {
                if (!read_lists(&job->x, x->block, false, &x->lists) || !read_lists(&job->y, y->block, false, &y->lists)) return false;
                found[lane] = exact_total(x->lists.numbers + row * pitch, y->lists.numbers + lane * pitch, length, addends[lane]);
            }
            if (!is_rounded_here(&target, found[lane])) {
                if (!read_lists(&job->x, x->block, true, &x->lists) || !read_lists(&job->y, y->block, true, &y->lists)) return false;
                boxes[start + lane] = first_boxes(x->lists.fits + row * pitch, y->lists.fits + lane * pitch, length);
            }
        }
        memcpy(totals + start, found, (size_t)columns * sizeof *found);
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
        xs[at].lists.has_numbers = xs[at].lists.has_fits = false;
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
                size_t rows = (size_t)(xs[i].block.lists + TILE_ROWS - 1) / TILE_ROWS * TILE_ROWS;
                if (!place) memset(square->sums, 0, rows * sizeof *square->sums);
                multiply_panels(&room->panels[i], panel, xs[i].block.lists, places, square);
            }
        }
    }
    for (ptrdiff_t j = 0; j < room->wide; j++) {
        for (ptrdiff_t i = 0; i < room->high; i++) {
            if (!settle(job, &room->squares[j * room->high + i], &xs[i], &ys[j], totals, boxes)) return false;
        }
        // The next columns take over the memory, which is still in the cache.
        Lists *next = &ys[(j + 1) % room->wide].lists, used = ys[j].lists;
        ys[j].lists = (Lists){0};
        *next = (Lists){.numbers = used.numbers, .fits = used.fits};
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
    for (size_t at = 0; room.groups && at < groups; at++) room.groups[at].lists = (Lists){0};
    for (ptrdiff_t batch = 0; is_done && batch < shape.batches; batch++)
        is_done = multiply(job, batch, &room, totals + batch * results, boxes + batch * results);
    for (size_t at = 0; room.groups && at < groups; at++) free(room.groups[at].lists.numbers);
    free(room.groups), free(room.panels), free(room.squares);
    return is_done;
}
