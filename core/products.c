// Sums of products, for arrays/products.py and arrays/unit_programs.py. products.h explains the arguments.
#include "module.h"
#include "products.h"

static int refuse(const char *why) {
    PyErr_SetString(PyExc_ValueError, why);
    return 0;
}

static bool is_plain(PyArrayObject *array, int type) {
    return PyArray_TYPE(array) == type && PyArray_ISCARRAY_RO(array);
}

// Each `parse_` function reads one tuple, and returns 0 on an error.
static int parse_tuple(PyObject *tuple, const char *format, ...) {
    if (!PyTuple_Check(tuple)) return refuse("a tuple is needed");
    va_list outputs;
    va_start(outputs, format);
    int is_read = PyArg_VaParse(tuple, format, outputs);
    va_end(outputs);
    return is_read;
}

static int parse_shape(PyObject *tuple, Shape *shape) {
    if (!parse_tuple(tuple, "nnnn", &shape->batches, &shape->rows, &shape->columns, &shape->length)) return 0;
    // Broadcast arrays can be of any size. With this limit, no count of bytes overflows.
    double lists = (double)shape->rows + (double)shape->columns + LANES;
    bool is_positive = shape->batches > 0 && shape->rows > 0 && shape->columns > 0 && shape->length > 0;
    return (is_positive && lists * (lists + (double)shape->length) < 0x1p56) ||
           refuse("the shape is empty or too large");
}

// The bits, and the values of their codes or None.
static int parse_source(PyObject *tuple, npy_intp batches, npy_intp lists, npy_intp places, Source *source) {
    PyArrayObject *bits;
    PyObject *values;
    if (!parse_tuple(tuple, "O!O", &PyArray_Type, &bits, &values)) return 0;
    if (PyArray_NDIM(bits) != 3 || !PyArray_ISUNSIGNED(bits) || !PyArray_ISNOTSWAPPED(bits) ||
        PyArray_ITEMSIZE(bits) > 4)
        return refuse("bits need three axes, and a native unsigned dtype of 32 bits at most");
    npy_intp wanted[] = {batches, lists, places}, strides[3];
    for (int axis = 0; axis < 3; axis++) {
        npy_intp size = PyArray_DIM(bits, axis);
        if (size != 1 && size != wanted[axis]) return refuse("bits do not broadcast to the shape");
        strides[axis] = size == 1 ? 0 : PyArray_STRIDE(bits, axis);
    }
    *source =
        (Source){PyArray_DATA(bits), strides[0], strides[1], strides[2], (int)PyArray_ITEMSIZE(bits), NULL};
    if (source->width == 4) return 1;
    PyArrayObject *table = (PyArrayObject *)values;
    if (!PyArray_Check(values) || !is_plain(table, NPY_FLOAT32) ||
        PyArray_SIZE(table) != 1 << 8 * source->width)
        return refuse("narrow bits need a float32 for each code");
    source->values = PyArray_DATA(table);
    return 1;
}

static int parse_target(PyObject *tuple, Target *target) {
    if (!parse_tuple(tuple, "iiiIdd", &target->mantissa_bits, &target->bias, &target->padding,
                     &target->sign_bit, &target->low, &target->high))
        return 0;
    bool fits = (unsigned)target->mantissa_bits < 32 && (unsigned)target->padding < 32 &&
                target->bias > -1023 && target->bias < 1023;
    return fits || refuse("the target is too wide");
}

static int parse_side(PyObject *tuple, Shape shape, npy_intp lists, Side *side) {
    PyObject *source;
    u16 *plus = side->boxes[0], *minus = side->boxes[1];
    return parse_tuple(tuple, "O(HHHH)(HHHH)", &source, plus, plus + 1, plus + 2, plus + 3, minus, minus + 1,
                       minus + 2, minus + 3) &&
           parse_source(source, shape.batches, lists, shape.length, &side->source);
}

static int parse_rounder(PyObject *tuple, Rounder *rounder) {
    return parse_tuple(tuple, "ippddd", &rounder->mode, &rounder->flush, &rounder->positive_zero,
                       &rounder->epsilon, &rounder->smallest_normal, &rounder->max);
}

static int parse_adder(PyObject *tuple, Adder *adder) {
    return parse_tuple(tuple, "O&iddddd", parse_rounder, &adder->result, &adder->cut, &adder->align,
                       &adder->align_total, &adder->least_top, &adder->drop_total, &adder->guard);
}

static int parse_factor(PyObject *tuple, Shape shape, bool is_addend, Factor *factor) {
    PyObject *source;
    if (!parse_tuple(tuple, "OppdpO&d", &source, &factor->on_columns, &factor->aligns, &factor->flush_below,
                     &factor->flush_signed, parse_rounder, &factor->rounder, &factor->least_size))
        return 0;
    npy_intp lists = factor->on_columns && !is_addend ? shape.columns : shape.rows;
    return parse_source(source, shape.batches, lists, is_addend ? shape.columns : shape.length,
                        &factor->source);
}

static bool is_operand(const UnitJob *job, int32_t index) {
    return index < 0 ? ~index < job->registers : index < job->shape.length;
}

static bool is_program(const UnitJob *job, Py_ssize_t adders) {
    if (job->registers < FIXED_REGISTERS || !is_operand(job, job->result)) return false;
    for (ptrdiff_t at = 0; at < job->program_length; at += (ptrdiff_t)STEP_HEAD + job->program[at + 2]) {
        const int32_t *step = job->program + at;
        ptrdiff_t room = job->program_length - at - STEP_HEAD;
        if (room < 0 || step[2] < 0 || step[2] > room) return false;
        if (step[0] < PRODUCT || step[0] >= adders || step[1] < FIXED_REGISTERS || step[1] >= job->registers)
            return false;
        if (step[0] != PRODUCT && !job->adders[step[0]].align && step[2] != 1) return false;
        for (ptrdiff_t part = 0; part <= step[2]; part++) {
            if (!is_operand(job, step[3 + part]) || step[3 + part] == ~step[1]) return false;
        }
    }
    return true;
}

static PyArrayObject *new_results(Shape shape, int type) {
    return (PyArrayObject *)PyArray_SimpleNew(3, ((npy_intp[]){shape.batches, shape.rows, shape.columns}),
                                              type);
}

#define WITHOUT_GIL(statement)                     \
    Py_BEGIN_ALLOW_THREADS;                        \
    float_state before = enter_float_state(false); \
    statement;                                     \
    leave_float_state(before);                     \
    Py_END_ALLOW_THREADS

static PyObject *exact_totals(PyObject *Py_UNUSED(module), PyObject *args) {
    ExactJob job;
    PyObject *x, *y, *addend;
    if (!PyArg_ParseTuple(args, "O&OOOO&", parse_shape, &job.shape, &x, &y, &addend, parse_target,
                          &job.target) ||
        !parse_side(x, job.shape, job.shape.rows, &job.x) ||
        !parse_side(y, job.shape, job.shape.columns, &job.y) ||
        !parse_source(addend, job.shape.batches, job.shape.rows, job.shape.columns, &job.addend))
        return NULL;
    PyArrayObject *totals = new_results(job.shape, NPY_FLOAT64),
                  *boxes = totals ? new_results(job.shape, NPY_UINT16) : NULL;
    bool is_done = false;
    if (boxes) {
        WITHOUT_GIL(is_done = IN_USE(exact_totals)(&job, PyArray_DATA(totals), PyArray_DATA(boxes)));
    }
    if (is_done) return Py_BuildValue("NN", totals, boxes);
    Py_XDECREF(totals);
    Py_XDECREF(boxes);
    return PyErr_Occurred() ? NULL : PyErr_NoMemory();
}

static PyObject *unit_totals(PyObject *Py_UNUSED(module), PyObject *args) {
    UnitJob job;
    PyObject *factors, *addend, *adders;
    PyArrayObject *program;
    if (!PyArg_ParseTuple(args, "O&O!OO!O&ddpO!ii", parse_shape, &job.shape, &PyTuple_Type, &factors, &addend,
                          &PyTuple_Type, &adders, parse_rounder, &job.products, &job.product_limit,
                          &job.start, &job.aligns_by_product, &PyArray_Type, &program, &job.registers,
                          &job.result))
        return NULL;
    if (PyTuple_GET_SIZE(factors) > MAX_FACTORS || PyTuple_GET_SIZE(adders) > MAX_ADDERS ||
        !is_plain(program, NPY_INT32))
        return PyErr_Format(PyExc_ValueError,
                            "a unit has at most %d factors and %d adders, and a program of int32",
                            MAX_FACTORS, MAX_ADDERS);
    job.factor_count = (int)PyTuple_GET_SIZE(factors), job.has_addend = addend != Py_None;
    job.program = PyArray_DATA(program), job.program_length = PyArray_SIZE(program);
    for (int at = 0; at < job.factor_count; at++) {
        if (!parse_factor(PyTuple_GET_ITEM(factors, at), job.shape, false, &job.factors[at])) return NULL;
    }
    for (Py_ssize_t at = 0; at < PyTuple_GET_SIZE(adders); at++) {
        if (!parse_adder(PyTuple_GET_ITEM(adders, at), &job.adders[at])) return NULL;
    }
    if (job.has_addend && !parse_factor(addend, job.shape, true, &job.addend)) return NULL;
    if (!is_program(&job, PyTuple_GET_SIZE(adders)))
        return PyErr_Format(PyExc_ValueError, "the program is not valid");
    PyArrayObject *totals = new_results(job.shape, NPY_FLOAT64);
    if (!totals) return NULL;
    bool is_done;
    WITHOUT_GIL(is_done = IN_USE(unit_totals)(&job, PyArray_DATA(totals)));
    if (is_done) return (PyObject *)totals;
    Py_DECREF(totals);
    return PyErr_NoMemory();
}

static PyObject *round_totals(PyObject *Py_UNUSED(module), PyObject *args) {
    PyArrayObject *totals;
    Target target;
    if (!PyArg_ParseTuple(args, "O!O&", &PyArray_Type, &totals, parse_target, &target)) return NULL;
    if (!is_plain(totals, NPY_FLOAT64))
        return PyErr_Format(PyExc_ValueError, "totals must be contiguous float64");
    npy_intp count = PyArray_SIZE(totals), left_count;
    PyArrayObject *bits = (PyArrayObject *)PyArray_SimpleNew(1, &count, NPY_UINT32);
    PyArrayObject *left = bits ? (PyArrayObject *)PyArray_SimpleNew(1, &count, NPY_BOOL) : NULL;
    if (!left) {
        Py_XDECREF(bits);
        return NULL;
    }
    WITHOUT_GIL(left_count = IN_USE(round_totals)(&target, PyArray_DATA(totals), count, PyArray_DATA(bits),
                                                  PyArray_DATA(left)));
    return Py_BuildValue("NNn", bits, left, left_count);
}

static PyMethodDef FUNCTIONS[] = {
    {"exact_totals", exact_totals, METH_VARARGS,
     "(shape, x, y, addend, target) -> the totals, and the boxes of those left"},
    {"unit_totals", unit_totals, METH_VARARGS,
     "(shape, factors, addend, adders, products, product_limit, start, aligns_by_product, program, "
     "registers, result) "
     "-> the totals"},
    {"round_totals", round_totals, METH_VARARGS,
     "(totals, target) -> flat bits, a mask of the totals left, and their count"},
    {0},
};

int add_products(PyObject *module) { return PyModule_AddFunctions(module, FUNCTIONS); }
