// Runs the additions of a unit, for LANES columns at once. arrays/adders.py does the same with NumPy.
// Every finite number here lies within a factor of 2^400 of 1, so that scaling is exact. Infinity and NaN
// take the same way as the rest: they pass through each cut, and float64 adds them as a unit does.
#include <stdlib.h>

#include "products_vectors.h"

#define EACH_VECTOR(v) UNROLLED(int v = 0; v < LANES / WIDTH; v++)
#define LEAST 0x1p-500
#define GREATEST 0x1p500

// A size is 2 to the exponent by which a term is aligned, or 0 for a zero. It is always finite.
typedef struct {
    _Alignas(64) double value[LANES];
    double size[LANES];
} Terms;

// An operand for one row: a factor that all lanes share, times the terms.
typedef struct {
    double value, size;
    const Terms *terms;
} Operand;

static inline double larger(double a, double b) { return a > b ? a : b; }

static inline double size_of(double x, double least) {
    double size = larger(power_below(x), least);
    return size < GREATEST ? size : GREATEST;
}

static inline double inverse(double power) { return double_of((0x7feull << 52) - bits_of(power)); }

static void make_whole(double *x, int mode) {
    switch (mode) {
        case NEAREST_EVEN: EACH_LANE(lane) x[lane] = nearbyint(x[lane]); break;
        case TOWARD_ZERO: EACH_LANE(lane) x[lane] = trunc(x[lane]); break;
        case UP: EACH_LANE(lane) x[lane] = ceil(x[lane]); break;
        case DOWN: EACH_LANE(lane) x[lane] = floor(x[lane]); break;
        case NEAREST_AWAY:
            EACH_LANE(lane) {
                double kept = trunc(x[lane]);
                x[lane] = fabs(x[lane] - kept) >= 0.5 ? kept + copysign(1, kept) : kept;
            }
            break;
        default:
            EACH_LANE(lane)
            x[lane] = trunc(x[lane]) == x[lane] ? x[lane] : 2 * trunc(x[lane] / 2) + copysign(1, x[lane]);
    }
}

// Keeps the bits down to `epsilon` times the leading one, or times `least` if that is larger.
static void keep_bits(double *restrict x, double epsilon, double least, int mode) {
    double units[LANES];
    EACH_LANE(lane) x[lane] *= inverse(units[lane] = size_of(x[lane], least) * epsilon);
    make_whole(x, mode);
    EACH_LANE(lane) x[lane] *= units[lane];
}

static void set_sizes(Terms *x, double least) {
    EACH_LANE(lane) x->size[lane] = x->value[lane] == 0 ? 0 : size_of(x->value[lane], least);
}

static void store(Terms *restrict x, const Rounder *rounder) {
    double least = rounder->flush ? rounder->smallest_normal : 0, zero = rounder->positive_zero ? 0.0 : -0.0,
           max = rounder->max;
    keep_bits(x->value, rounder->epsilon, rounder->flush ? LEAST : rounder->smallest_normal, rounder->mode);
    EACH_LANE(lane) {
        double value = x->value[lane];
        x->value[lane] = value * (fabs(value) > max ? INFINITY : fabs(value) < least ? 0.0 : 1.0) + zero;
    }
    set_sizes(x, rounder->smallest_normal);
}

static void take(Terms *restrict x, const float *read, const Factor *factor) {
    double flush_below = factor->flush_below;
    u64 sign = factor->flush_signed ? 1ull << 63 : 0;
    EACH_LANE(lane) {
        double value = read[lane];
        bool is_flushed = (fabs(value) < flush_below) & (value != 0);
        x->value[lane] = is_flushed ? double_of(bits_of(value) & sign) : value;
    }
    if (factor->rounder.epsilon)
        store(x, &factor->rounder);
    else
        set_sizes(x, factor->least_size);
}

// For each place, the product of the factors of one side.
static void read_side(const UnitJob *job, int on_columns, ptrdiff_t batch, ptrdiff_t list, ptrdiff_t lists,
                      Terms *restrict side) {
    enum { DEPTH = 64 };
    _Alignas(64) float read[DEPTH * LANES];
    if (lists < LANES) memset(read, 0, sizeof read);
    for (ptrdiff_t place = 0; place < job->shape.length; place += DEPTH) {
        Block block = {batch, list, lists, place, at_most(job->shape.length - place, DEPTH)};
        Terms *terms = side + place, own;
        for (ptrdiff_t at = 0; at < block.places; at++)
            EACH_LANE(lane) terms[at].value[lane] = terms[at].size[lane] = 1;
        for (const Factor *factor = job->factors; factor < job->factors + job->factor_count; factor++) {
            if (factor->on_columns != on_columns) continue;
            AT_LEVEL(read_block)(&factor->source, block, read, 1, LANES);
            for (ptrdiff_t at = 0; at < block.places; at++) {
                take(&own, read + at * LANES, factor);
                if (!factor->aligns) EACH_LANE(lane) own.size[lane] = own.size[lane] == 0 ? 0.0 : 1.0;
                EACH_LANE(lane) {
                    double size = terms[at].size[lane] * own.size[lane];
                    terms[at].value[lane] *= own.value[lane];
                    terms[at].size[lane] = size < GREATEST ? size : GREATEST;
                }
            }
        }
    }
}

// What the steps of one row work on.
typedef struct {
    const Terms *rows, *columns;  // by place
    Terms *registers;             // LANES apart
    ptrdiff_t row;
} Frame;

static inline Operand operand_of(Frame frame, int32_t index) {
    if (index < 0) return (Operand){1, 1, &frame.registers[(ptrdiff_t)~index * LANES]};
    return (Operand){frame.rows[index].value[frame.row], frame.rows[index].size[frame.row],
                     &frame.columns[index]};
}

static void round_product(const UnitJob *job, Operand x, Terms *restrict result) {
    double limit = job->product_limit;
    EACH_LANE(lane) {
        double value = x.value * x.terms->value[lane];
        result->value[lane] = fabs(value) >= limit ? value * INFINITY : value;
        result->size[lane] = x.size * x.terms->size[lane];
    }
    if (job->products.epsilon)
        store(result, &job->products);
    else if (job->aligns_by_product)
        set_sizes(result, LEAST);
}

static void add_exactly(const Adder *adder, Operand total, Operand part, Terms *restrict result) {
    EACH_LANE(lane) {
        double a = total.value * total.terms->value[lane], b = part.value * part.terms->value[lane];
        result->value[lane] = to_odd(a + b, lost_by(a + b, a, b));
    }
    store(result, &adder->result);
}

static void find_tops(Frame frame, const int32_t *operands, int count, double *tops) {
    Vector top[LANES / WIDTH] = {0};
    for (int at = 0; at < count; at++) {
        Operand x = operand_of(frame, operands[at]);
        EACH_VECTOR(v) top[v] = greater(top[v], x.size * load(x.terms->size + v * WIDTH));
    }
    EACH_VECTOR(v) save(tops + v * WIDTH, top[v]);
}

// The usual cut has a loop that stays in registers.
static void add_truncated(Frame frame, const int32_t *operands, int count, const double *scales,
                          double *sums) {
    Vector sum[LANES / WIDTH];
    EACH_VECTOR(v) sum[v] = load(sums + v * WIDTH);
    for (int at = 0; at < count; at++) {
        Operand x = operand_of(frame, operands[at]);
        EACH_VECTOR(v)
        sum[v] += truncated(x.value * load(x.terms->value + v * WIDTH) * load(scales + v * WIDTH));
    }
    EACH_VECTOR(v) save(sums + v * WIDTH, sum[v]);
}

// The operands are the total, and then `count` parts.
static void add_aligned(const Adder *adder, Frame frame, const int32_t *operands, int count,
                        Terms *restrict result) {
    _Alignas(64) double top[LANES], units[LANES], scales[LANES], sum[LANES], cut[LANES];
    find_tops(frame, operands, count + 1, top);
    // The sum counts units of the parts. The total may have a coarser or a finer one.
    Operand total = operand_of(frame, operands[0]);
    double least = larger(adder->least_top, LEAST), ratio = adder->align_total / adder->align,
           per_ratio = 1 / ratio;
    EACH_LANE(lane) {
        double own = size_of(top[lane], least), value = total.value * total.terms->value[lane];
        bool is_dropped =
            (total.size * total.terms->size[lane] < own * adder->drop_total) & (fabs(value) < INFINITY);
        result->size[lane] = top[lane] == 0 ? 0 : own;
        scales[lane] = inverse(units[lane] = own * adder->align);
        cut[lane] = is_dropped ? 0 : value * scales[lane] * per_ratio;
    }
    make_whole(cut, adder->cut);
    EACH_LANE(lane) sum[lane] = cut[lane] * ratio + 0.0;
    if (adder->cut == TOWARD_ZERO) {
        add_truncated(frame, operands + 1, count, scales, sum);
    } else {
        for (int at = 1; at <= count; at++) {
            Operand x = operand_of(frame, operands[at]);
            EACH_LANE(lane) cut[lane] = x.value * x.terms->value[lane] * scales[lane];
            make_whole(cut, adder->cut);
            EACH_LANE(lane) sum[lane] += cut[lane];
        }
    }
    EACH_LANE(lane) result->value[lane] = sum[lane] * units[lane];
    if (!adder->result.epsilon) return;
    if (adder->guard) keep_bits(result->value, adder->guard, adder->result.smallest_normal, adder->cut);
    store(result, &adder->result);
}

// Each step is done for all the rows before the next, so that its columns stay in the cache.
static void run_program(const UnitJob *job, Frame frame, ptrdiff_t rows) {
    for (const int32_t *step = job->program; step < job->program + job->program_length;
         step += STEP_HEAD + step[2]) {
        for (frame.row = 0; frame.row < rows; frame.row++) {
            Frame own = {frame.rows, frame.columns, frame.registers + frame.row, frame.row};
            Terms *result = &own.registers[(ptrdiff_t)step[1] * LANES];
            if (step[0] == PRODUCT)
                round_product(job, operand_of(own, step[3]), result);
            else if (job->adders[step[0]].align)
                add_aligned(&job->adders[step[0]], own, step + 3, step[2], result);
            else
                add_exactly(&job->adders[step[0]], operand_of(own, step[3]), operand_of(own, step[4]),
                            result);
        }
    }
}

// The totals of up to LANES rows and columns. The block's lists are the rows, and its places the columns.
static void run_block(const UnitJob *job, Frame frame, Block block, double *totals) {
    for (ptrdiff_t row = 0; row < block.lists; row++) {
        Terms *start = &frame.registers[START_REGISTER * LANES + row];
        EACH_LANE(lane) start->value[lane] = job->start, start->size[lane] = 0;
        if (job->has_addend) {
            float read[LANES] = {0};
            AT_LEVEL(read_block)(&job->addend.source,
                                 (Block){block.batch, block.list + row, 1, block.place, block.places}, read,
                                 0, 1);
            take(&frame.registers[ADDEND_REGISTER * LANES + row], read, &job->addend);
        }
    }
    run_program(job, frame, block.lists);
    for (ptrdiff_t row = 0; row < block.lists; row++) {
        Operand x = operand_of((Frame){frame.rows, frame.columns, frame.registers + row, row}, job->result);
        double *out =
            totals + (block.batch * job->shape.rows + block.list + row) * job->shape.columns + block.place;
        for (ptrdiff_t lane = 0; lane < block.places; lane++) out[lane] = x.value * x.terms->value[lane];
    }
}

bool AT_LEVEL(unit_totals)(const UnitJob *job, double *totals) {
    Shape shape = job->shape;
    ptrdiff_t high = (shape.rows + LANES - 1) / LANES;
    Terms *rows = aligned_alloc(
        64, (size_t)((high + 1) * shape.length + (ptrdiff_t)job->registers * LANES) * sizeof(Terms));
    if (!rows) return false;
    Terms *columns = rows + high * shape.length, *registers = columns + shape.length;
    for (ptrdiff_t batch = 0; batch < shape.batches; batch++) {
        for (ptrdiff_t i = 0; i < high; i++)
            read_side(job, false, batch, i * LANES, at_most(shape.rows - i * LANES, LANES),
                      rows + i * shape.length);
        for (ptrdiff_t column = 0; column < shape.columns; column += LANES) {
            ptrdiff_t wide = at_most(shape.columns - column, LANES);
            read_side(job, true, batch, column, wide, columns);
            for (ptrdiff_t i = 0; i < high; i++) {
                Block block = {batch, i * LANES, at_most(shape.rows - i * LANES, LANES), column, wide};
                run_block(job, (Frame){rows + i * shape.length, columns, registers, 0}, block, totals);
            }
        }
    }
    free(rows);
    return true;
}
