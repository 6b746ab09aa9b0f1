// Reads the lists of a product, sums one pair of them, and rounds totals.
#include "products_lists.h"

static __attribute__((noinline)) void read_run(const Source *source, const char *from, ptrdiff_t stride,
                                               ptrdiff_t count, float *restrict out, ptrdiff_t step) {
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

void AT_LEVEL(read_block)(const Source *source, Block block, float *out, ptrdiff_t list_step,
                          ptrdiff_t place_step) {
    ptrdiff_t list_stride = source->list_stride, place_stride = source->place_stride;
    const char *from = source->data + block.batch * source->batch_stride + block.list * list_stride +
                       block.place * place_stride;
    if (block.lists == 1 || lies_along_lists(source)) {
        for (ptrdiff_t at = 0; at < block.lists; at++)
            read_run(source, from + at * list_stride, place_stride, block.places, out + at * list_step,
                     place_step);
    } else {
        for (ptrdiff_t at = 0; at < block.places; at++) {
            // The processor does not foresee that the next block starts where this one ends, at each place.
            uintptr_t next = (uintptr_t)(from + at * place_stride) + (uintptr_t)(block.lists * list_stride);
            __builtin_prefetch((void *)next), __builtin_prefetch((void *)(next + 64));
            read_run(source, from + at * place_stride, list_stride, block.lists, out + at * place_step,
                     list_step);
        }
    }
}

ptrdiff_t AT_LEVEL(round_totals)(const Target *given, const double *restrict totals, ptrdiff_t count,
                                 u32 *restrict bits, u8 *restrict left) {
    const Target target = *given;
    int shift = 52 - target.mantissa_bits;
    u64 under_half = (1ull << (shift - 1)) - 1, rebias = (u64)(1023 - target.bias) << 52;
    ptrdiff_t left_count = 0;
    for (ptrdiff_t at = 0; at < count; at++) {
        u64 size = bits_of(fabs(totals[at])) - rebias,
            code = (size + under_half + (size >> shift & 1)) >> shift;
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
    UNROLLED(int at = 1; at < WAYS / WIDTH; at++) sum += ways[at];
    double even = sum[0], odd = sum[1];
    UNROLLED(int at = 2; at < WIDTH; at += 2) even += sum[at], odd += sum[at + 1];
    return even + odd;
}

// Adds up to RUN finite products exactly. Zeros must follow them, to fill the ways.
// Each round takes from every term its multiple of a unit so coarse that these add up exactly, and leaves the
// rest.
static void add_run(Expansion *sum, const float *x, const float *y, ptrdiff_t count) {
    _Alignas(64) double terms[RUN];
    Vector sizes[WAYS / WIDTH] = {0};
    for (ptrdiff_t start = 0; start < count; start += WAYS) {
        UNROLLED(int way = 0; way < WAYS / WIDTH; way++) {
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
            UNROLLED(int way = 0; way < WAYS / WIDTH; way++) {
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

void AT_LEVEL(fit_boxes)(const Side *side, const float *restrict x, ptrdiff_t count, u16 *restrict fits) {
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
    for (ptrdiff_t at = 0; at < count; at++) found |= (u16)(x[at] & y[at] & -(x[at] & y[at]));
    return found;
}

// Adds up to RUN products to `total` in float64, and their sizes to `size`.
static void estimate_run(const float *x, const float *y, ptrdiff_t count, double *total, double *size) {
    Vector sums[WAYS / WIDTH] = {0}, sizes[WAYS / WIDTH] = {0};
    for (ptrdiff_t start = 0; start < count; start += WAYS) {
        UNROLLED(int way = 0; way < WAYS / WIDTH; way++) {
            Vector term = widened(x + start + way * WIDTH) * widened(y + start + way * WIDTH);
            sums[way] += term;
            sizes[way] += magnitudes(term);
        }
    }
    *total += joined(sums), *size += joined(sizes);
}

// One list of a source, a run at a time.
typedef struct {
    _Alignas(64) float room[RUN];
    const Source *source;
    const char *start;
} Reader;

static void open_list(Reader *reader, const Source *source, ptrdiff_t batch, ptrdiff_t list) {
    reader->source = source,
    reader->start = source->data + batch * source->batch_stride + list * source->list_stride;
}

// Up to RUN places, and zeros to fill the ways. They stay where they are if they can.
static const float *run_at(Reader *reader, ptrdiff_t place, ptrdiff_t count) {
    const Source *source = reader->source;
    const char *from = reader->start + place * source->place_stride;
    bool is_plain = source->width == 4 && source->place_stride == 4 && (uintptr_t)from % 4 == 0;
    if (is_plain && count % WAYS == 0) return (const float *)from;
    memset(reader->room + (count - 1) / WAYS * WAYS, 0, WAYS * sizeof(float));
    read_run(source, from, source->place_stride, count, reader->room, 1);
    return reader->room;
}

void AT_LEVEL(sum_alone)(const ExactJob *job, ptrdiff_t batch, ptrdiff_t row, ptrdiff_t column, double *found,
                         u16 *boxes) {
    Reader x, y;
    open_list(&x, &job->addend, batch, row);
    double addend = *run_at(&x, column, 1), total = addend, size = fabs(addend);
    open_list(&x, &job->x.source, batch, row);
    open_list(&y, &job->y.source, batch, column);
    ptrdiff_t length = job->shape.length;
    for (ptrdiff_t place = 0; place < length && isfinite(total); place += RUN) {
        ptrdiff_t count = at_most(length - place, RUN);
        estimate_run(run_at(&x, place, count), run_at(&y, place, count), count, &total, &size);
    }
    if (isfinite(total) && doubt_of(&job->target, total, size * slack_of(RUN / WAYS + WAYS + length / RUN))) {
        Expansion sum;
        sum.count = 0;
        grow(&sum, addend);
        for (ptrdiff_t place = 0; place < length; place += RUN) {
            ptrdiff_t count = at_most(length - place, RUN);
            add_run(&sum, run_at(&x, place, count), run_at(&y, place, count), count);
        }
        total = rounded_to_odd(&sum);
    }
    *found = total, *boxes = 0;
    for (ptrdiff_t place = 0; place < length && !is_rounded_here(&job->target, total); place += RUN) {
        _Alignas(64) u16 x_fits[RUN], y_fits[RUN];
        ptrdiff_t count = at_most(length - place, RUN);
        AT_LEVEL(fit_boxes)(&job->x, run_at(&x, place, count), count, x_fits);
        AT_LEVEL(fit_boxes)(&job->y, run_at(&y, place, count), count, y_fits);
        *boxes |= first_boxes(x_fits, y_fits, count);
    }
}

double AT_LEVEL(exact_total)(const float *x, const float *y, ptrdiff_t length, double addend) {
    Expansion sum;
    sum.count = 0;
    grow(&sum, addend);
    for (ptrdiff_t place = 0; place < length; place += RUN)
        add_run(&sum, x + place, y + place, at_most(length - place, RUN));
    return rounded_to_odd(&sum);
}
