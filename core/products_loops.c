// Correctly rounded matrix products. The product of two float32 is exact in float64, so only the additions
// err. A float64 product of matrices with a bound on its error settles nearly all results. The others are
// summed exactly.
#include "products_lists.h"

// The sums that stay in registers. A tile of one row has all the lanes.
enum { TILE_ROWS = 4, TILE_VECTORS = WIDTH == 8 ? 4 : 2, ROW_VECTORS = LANES / WIDTH };

enum { DEPTH = 64 };  // places in a panel, so that two panels fit the first cache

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

static void read_panel(const Source *source, Block block, Panel *restrict panel,
                       Measures *restrict measures) {
    _Alignas(64) float read[DEPTH * LANES];
    if (block.lists < LANES) memset(read, 0, (size_t)block.places * LANES * sizeof *read);
    AT_LEVEL(read_block)(source, block, read, 1, LANES);
    for (int lane = 0; !block.place && lane < LANES; lane++)
        measures->squares[lane] = 0, measures->grains[lane] = INFINITY;
    Vector squares[ROW_VECTORS] = {0};
    for (ptrdiff_t at = 0; at < block.places; at++) {
        UNROLLED(int v = 0; v < ROW_VECTORS; v++) {
            Vector x = widened(read + at * LANES + v * WIDTH);
            save(panel->numbers[at] + v * WIDTH, x);
            squares[v] += x * x;
        }
    }
    UNROLLED(int v = 0; v < ROW_VECTORS; v++)
    save(measures->squares + v * WIDTH, load(measures->squares + v * WIDTH) + squares[v]);
    for (ptrdiff_t at = 0; at < block.places; at++) {
        EACH_LANE(lane) {
            float grain = grain_of(read[at * LANES + lane]);
            measures->grains[lane] = grain < measures->grains[lane] ? grain : measures->grains[lane];
        }
    }
}

// The sums of LANES rows with LANES columns.
typedef struct {
    _Alignas(64) double sums[LANES][LANES];
} Square;

// Adds the products of `high` rows from `top` with `wide` vectors of columns from `first`. Both counts are
// constants.
static inline __attribute__((always_inline)) void multiply_tile(const Panel *x, const Panel *y,
                                                                ptrdiff_t places, ptrdiff_t top, int high,
                                                                int first, int wide,
                                                                Square *restrict square) {
    Vector tile[TILE_ROWS][ROW_VECTORS] = {0};
    for (ptrdiff_t at = 0; at < places; at++) {
        UNROLLED(int row = 0; row < high; row++) {
            UNROLLED(int v = 0; v < wide; v++)
            tile[row][v] = multiply_add(x->numbers[at][top + row], load(&y->numbers[at][first + v * WIDTH]),
                                        tile[row][v]);
        }
    }
    UNROLLED(int row = 0; row < high; row++) {
        UNROLLED(int v = 0; v < wide; v++) {
            double *sums = &square->sums[top + row][first + v * WIDTH];
            save(sums, load(sums) + tile[row][v]);
        }
    }
}

static void multiply_panels(const Panel *x, const Panel *y, ptrdiff_t rows, ptrdiff_t places,
                            Square *restrict square) {
    ptrdiff_t top = 0;
    for (; top + TILE_ROWS <= rows; top += TILE_ROWS) {
        for (int first = 0; first < LANES; first += TILE_VECTORS * WIDTH)
            multiply_tile(x, y, places, top, TILE_ROWS, first, TILE_VECTORS, square);
    }
    for (; top < rows; top++) multiply_tile(x, y, places, top, 1, 0, ROW_VECTORS, square);
}

// What is known of LANES lists of one side. A result in doubt needs their numbers, and one that is left their
// boxes.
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
    for (ptrdiff_t at = 0; at < group->block.lists; at++)
        memset(group->numbers + at * pitch + length, 0, WAYS * sizeof(float));
    AT_LEVEL(read_block)(&side->source, group->block, group->numbers, pitch, 1);
    return group->has_numbers = true;
}

static bool fit_rows(const Side *side, Group *group) {
    ptrdiff_t length = group->block.places, pitch = pitch_of(length);
    if (group->has_fits || !read_numbers(side, group)) return group->has_fits;
    for (ptrdiff_t at = 0; at < group->block.lists; at++)
        AT_LEVEL(fit_boxes)(side, group->numbers + at * pitch, length, group->fits + at * pitch);
    return group->has_fits = true;
}

static bool fit_columns(const Side *side, Group *group) {
    if (group->has_fits || !has_room(group)) return group->has_fits;
    _Alignas(64) float read[DEPTH * LANES] = {0};
    for (Block block = group->block; block.place < group->block.places; block.place += DEPTH) {
        block.places = at_most(group->block.places - block.place, DEPTH);
        AT_LEVEL(read_block)(&side->source, block, read, 1, LANES);
        AT_LEVEL(fit_boxes)(side, read, block.places * LANES, group->fits + block.place * LANES);
    }
    return group->has_fits = true;
}

// The first boxes of one row with each of LANES columns.
static void meet_columns(const u16 *row, const u16 *columns, ptrdiff_t length, u16 *boxes, ptrdiff_t count) {
    typedef u16 Boxes __attribute__((vector_size(sizeof(Vector))));
    enum { PARTS = LANES * sizeof(u16) / sizeof(Boxes) };
    Boxes found[PARTS] = {0}, both;
    for (ptrdiff_t at = 0; at < length; at++) {
        UNROLLED(int part = 0; part < PARTS; part++) {
            memcpy(&both, columns + at * LANES + part * (LANES / PARTS), sizeof both);
            both &= row[at];
            found[part] |= both & -both;
        }
    }
    memcpy(boxes, found, (size_t)count * sizeof *boxes);
}

// Turns the sums of a square into totals.
static bool settle(const ExactJob *job, const Square *square, Group *x, Group *y, double *totals,
                   u16 *boxes) {
    const Target target = job->target;
    ptrdiff_t length = job->shape.length, pitch = pitch_of(length), columns = y->block.lists;
    double slack = slack_of(at_most(length, DEPTH) + length / DEPTH), norms[LANES];
    float addends[LANES] = {0};
    for (int lane = 0; lane < LANES; lane++) norms[lane] = sqrt(y->measures.squares[lane]);
    for (ptrdiff_t row = 0; row < x->block.lists; row++) {
        if (!row || job->addend.list_stride)
            AT_LEVEL(read_block)(&job->addend,
                                 (Block){x->block.batch, x->block.list + row, 1, y->block.list, columns},
                                 addends, 0, 1);
        double norm = sqrt(x->measures.squares[row]), found[LANES];
        u64 doubts[LANES], has_doubt = 0, has_left = 0;
        for (int lane = 0; lane < LANES; lane++) {
            // By Cauchy and Schwarz, no partial sum is larger than `size`. All are multiples of the finer
            // grain.
            double total = found[lane] = square->sums[row][lane] + addends[lane];
            double size = norm * norms[lane] + fabs(addends[lane]);
            double grain = (double)x->measures.grains[row] * y->measures.grains[lane],
                   own = grain_of(addends[lane]);
            bool is_exact = size < 0x1p52 * (own < grain ? own : grain);
            u64 doubt = doubt_of(&target, total, size * slack);
            has_doubt |= doubts[lane] = (!is_exact & (fabs(total) < INFINITY)) ? doubt : 0;
        }
        for (ptrdiff_t lane = 0; has_doubt && lane < columns; lane++) {
            if (!doubts[lane]) continue;
            if (!read_numbers(&job->x, x) || !read_numbers(&job->y, y)) return false;
            found[lane] = AT_LEVEL(exact_total)(x->numbers + row * pitch, y->numbers + lane * pitch, length,
                                                addends[lane]);
        }
        ptrdiff_t start = (x->block.list + row) * job->shape.columns + y->block.list;
        for (ptrdiff_t lane = 0; lane < columns; lane++)
            has_left |= !is_rounded_here(&target, totals[start + lane] = found[lane]);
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
        xs[at].block = (Block){batch, list, at_most((is_row ? shape.rows : shape.columns) - list, LANES), 0,
                               shape.length};
        xs[at].has_numbers = xs[at].has_fits = false;
    }
    for (ptrdiff_t place = 0; place < shape.length; place += DEPTH) {
        ptrdiff_t places = at_most(shape.length - place, DEPTH);
        for (ptrdiff_t i = 0; i < room->high; i++)
            read_panel(&job->x.source, (Block){batch, i * LANES, xs[i].block.lists, place, places},
                       &room->panels[i], &xs[i].measures);
        for (ptrdiff_t j = 0; j < room->wide; j++) {
            Panel *panel = &room->panels[room->high];
            read_panel(&job->y.source, (Block){batch, j * LANES, ys[j].block.lists, place, places}, panel,
                       &ys[j].measures);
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
    // Panels pay only if each number is used several times, or if they spare reading a list with a stride.
    if (results < 8 || (shape.rows == 1 && shape.length >= RUN / 4 && lies_along_lists(&job->y.source))) {
        for (ptrdiff_t batch = 0; batch < shape.batches; batch++) {
            for (ptrdiff_t row = 0; row < shape.rows; row++) {
                for (ptrdiff_t column = 0; column < shape.columns; column++)
                    AT_LEVEL(sum_alone)(job, batch, row, column, totals++, boxes++);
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
