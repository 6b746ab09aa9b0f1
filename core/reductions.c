// Loops along lists, as generalised ufuncs. NumPy checks their arguments, walks any layout and releases the
// GIL.
#include "module.h"

#include <numpy/ufuncobject.h>

#include "reductions.h"

#define LOOP(name)                                                                                      \
    static void name(char **data, const npy_intp *sizes, const npy_intp *steps, void *Py_UNUSED(own)) { \
        float_state before = enter_float_state(true);                                                   \
        IN_USE(name)(data, sizes, steps);                                                               \
        leave_float_state(before);                                                                      \
    }
#define WIDTHS(name)                                                                                 \
    LOOP(name##_8)                                                                                   \
    LOOP(name##_16) LOOP(name##_32) LOOP(name##_64) static PyUFuncGenericFunction name##_loops[] = { \
        name##_8, name##_16, name##_32, name##_64};
#define FOR_WIDTHS(TYPES) {TYPES(NPY_UINT8), TYPES(NPY_UINT16), TYPES(NPY_UINT32), TYPES(NPY_UINT64)}

WIDTHS(ends)
#define ENDS(U) U, U, U, U, U
static const char ends_types[] = FOR_WIDTHS(ENDS);

WIDTHS(place_of)
#define PLACE_OF(U) U, U, U, U, NPY_BOOL, NPY_INT64
static const char place_of_types[] = FOR_WIDTHS(PLACE_OF);

#define SINGLE(name, ...)                                  \
    LOOP(name)                                             \
    static PyUFuncGenericFunction name##_loops[] = {name}; \
    static const char name##_types[] = {__VA_ARGS__};

SINGLE(sum, NPY_FLOAT, NPY_DOUBLE, NPY_DOUBLE)
SINGLE(sum_of_sizes, NPY_FLOAT, NPY_DOUBLE, NPY_DOUBLE)
SINGLE(sum_of_squares, NPY_FLOAT, NPY_DOUBLE, NPY_DOUBLE)
SINGLE(extremes, NPY_FLOAT, NPY_DOUBLE, NPY_DOUBLE)
SINGLE(product_of_sizes, NPY_FLOAT, NPY_DOUBLE, NPY_DOUBLE)
SINGLE(sum_of_bounds, NPY_DOUBLE, NPY_DOUBLE, NPY_DOUBLE, NPY_DOUBLE, NPY_DOUBLE)
SINGLE(running_sum, NPY_DOUBLE, NPY_DOUBLE, NPY_DOUBLE, NPY_DOUBLE, NPY_DOUBLE, NPY_DOUBLE)
SINGLE(kinds, NPY_UINT32, NPY_UINT32, NPY_UINT32, NPY_UINT8)

static const struct {
    const char *name;
    PyUFuncGenericFunction *loops;
    const char *types;
    int count, inputs, outputs;
    const char *signature, *about;
} UFUNCS[] = {
#define UFUNC(name) #name, name##_loops, name##_types, sizeof name##_loops / sizeof *name##_loops
    {UFUNC(ends), 1, 4, "(n)->(),(),(),()",
     "The least and the greatest bits, as unsigned and then as signed."},
    {UFUNC(place_of), 5, 1, "(n),(),(),(),()->()",
     "place_of(bits, mask, low, span, last): where bits & mask is first or last from low to low + span, or "
     "0."},
    {UFUNC(sum), 1, 2, "(n)->(),()", "Bounds on the sum of the finite elements."},
    {UFUNC(sum_of_sizes), 1, 2, "(n)->(),()", "Bounds on the sum of the finite magnitudes."},
    {UFUNC(sum_of_squares), 1, 2, "(n)->(),()", "Bounds on the sum of the finite elements' squares."},
    {UFUNC(extremes), 1, 2, "(n)->(),()", "The lowest and the highest finite element."},
    {UFUNC(product_of_sizes), 1, 2, "(n)->(),()",
     "Bounds on the product of the finite magnitudes. Past 2**500 or its inverse, only the side is kept."},
    {UFUNC(sum_of_bounds), 2, 3, "(n),(n)->(),(),()",
     "sum_of_bounds(low, high): bounds on the sum of the terms that are not exactly 1, and how many are."},
    {UFUNC(running_sum), 3, 3, "(n),(n),(4)->(n),(n),(4)",
     "running_sum(low, high, state): bounds on each sum, and the next state. (-x, x, 0, 0) starts from x."},
    {UFUNC(kinds), 3, 1, "(n),(8),(8)->()",
     "kinds(bits, cuts, flags): the union of the elements' flags. Each has the xor of those of the cuts that "
     "it\n"
     "reaches. The first cut is taken to be 0, and all lanes share the first lane's cuts."},
};

int add_reductions(PyObject *module) {
    static void *no_data[4];
    if (PyUFunc_ImportUFuncAPI() < 0) return -1;
    for (size_t at = 0; at < sizeof UFUNCS / sizeof *UFUNCS; at++) {
        PyObject *ufunc = PyUFunc_FromFuncAndDataAndSignature(
            UFUNCS[at].loops, no_data, UFUNCS[at].types, UFUNCS[at].count, UFUNCS[at].inputs,
            UFUNCS[at].outputs, PyUFunc_None, UFUNCS[at].name, UFUNCS[at].about, 0, UFUNCS[at].signature);
        int failed = PyModule_AddObjectRef(module, UFUNCS[at].name, ufunc);
        Py_XDECREF(ufunc);
        if (failed) return -1;
    }
    return 0;
}
