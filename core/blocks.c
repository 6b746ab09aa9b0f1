// Functions on blocks of float32 bits. A block is a row of a matrix that is contiguous in C or in Fortran
// order.
#include "module.h"

#include "blocks.h"

static bool holds(PyArrayObject *array, int type, int dimensions) {
    return PyArray_EquivTypenums(PyArray_TYPE(array), type) && PyArray_NDIM(array) == dimensions &&
           PyArray_ISBEHAVED_RO(array) && PyArray_ISONESEGMENT(array);
}

static int as_blocks(PyObject *object, void *blocks) {
    PyArrayObject *array = (PyArrayObject *)object;
    if (!PyArray_Check(object) || !holds(array, NPY_UINT32, 2) || !PyArray_SIZE(array))
        return PyErr_SetString(PyExc_TypeError,
                               "blocks must be a contiguous matrix of uint32, and not empty"),
               0;
    *(struct blocks *)blocks =
        (struct blocks){PyArray_DATA(array), (size_t)PyArray_DIM(array, 0), (size_t)PyArray_DIM(array, 1),
                        !PyArray_IS_C_CONTIGUOUS(array)};
    return 1;
}

static void *data_of(PyObject *array) { return PyArray_DATA((PyArrayObject *)array); }

static PyObject *largest_magnitudes(PyObject *Py_UNUSED(module), PyObject *blocks) {
    struct blocks x;
    if (!as_blocks(blocks, &x)) return NULL;
    npy_intp count = (npy_intp)x.count;
    PyObject *largest = PyArray_SimpleNew(1, &count, NPY_UINT32);
    if (!largest) return NULL;
    Py_BEGIN_ALLOW_THREADS IN_USE(largest_magnitudes)(x, data_of(largest));
    Py_END_ALLOW_THREADS return largest;
}

static PyObject *scaled_elements(PyObject *Py_UNUSED(module), PyObject *arguments) {
    struct blocks x;
    PyArrayObject *reciprocals, *table;
    unsigned char shift, slack;
    if (!PyArg_ParseTuple(arguments, "O&O!O!bb", as_blocks, &x, &PyArray_Type, &reciprocals, &PyArray_Type,
                          &table, &shift, &slack))
        return NULL;
    if (!holds(reciprocals, NPY_FLOAT32, 1) || (size_t)PyArray_SIZE(reciprocals) != x.count)
        return PyErr_Format(PyExc_TypeError, "each block needs one reciprocal in float32");
    if (!holds(table, NPY_UINT8, 1) || shift > 30 || (u64)PyArray_SIZE(table) != (u64)1 << (32 - shift))
        return PyErr_Format(PyExc_TypeError, "the table needs a byte for each folded quotient");
    npy_intp shape[] = {(npy_intp)x.count, (npy_intp)x.width};
    PyObject *elements = PyArray_EMPTY(2, shape, NPY_UINT8, x.across);
    PyObject *doubts = elements ? PyArray_SimpleNew(1, shape, NPY_BOOL) : NULL;
    if (doubts) {
        struct lookup by = {PyArray_DATA(table), shift, slack};
        Py_BEGIN_ALLOW_THREADS float_state before = enter_float_state(false);
        IN_USE(scaled_elements)(x, PyArray_DATA(reciprocals), by, data_of(elements), data_of(doubts));
        leave_float_state(before);
        Py_END_ALLOW_THREADS
    }
    return Py_BuildValue("NN", elements, doubts);
}

static PyMethodDef FUNCTIONS[] = {
    {"largest_magnitudes", largest_magnitudes, METH_O,
     "For each block, the greatest bits without their sign."},
    {"scaled_elements", scaled_elements, METH_VARARGS,
     "scaled_elements(blocks, reciprocals, table, shift, slack): the elements, and which blocks are in "
     "doubt."},
    {0},
};

int add_blocks(PyObject *module) { return PyModule_AddFunctions(module, FUNCTIONS); }
