// Loops along lists, as generalised ufuncs. NumPy checks their arguments, walks any layout and releases the GIL.
#include "module.h"

#include <numpy/ufuncobject.h>

#include "reductions.h"

#define LOOP(name)                                                                                  \
    static void name(char **data, const npy_intp *sizes, const npy_intp *steps, void *Py_UNUSED(own)) { \
        IN_USE(name)(data, sizes, steps);                                                           \
    }
#define WIDTHS(name)                                                  \
    LOOP(name##_8) LOOP(name##_16) LOOP(name##_32) LOOP(name##_64) \
    static PyUFuncGenericFunction name##_loops[] = {name##_8, name##_16, name##_32, name##_64};
#define FOR_WIDTHS(TYPES) {TYPES(NPY_UINT8), TYPES(NPY_UINT16), TYPES(NPY_UINT32), TYPES(NPY_UINT64)}

WIDTHS(ends)
#define ENDS(U) U, U, U, U, U
static const char ends_types[] = FOR_WIDTHS(ENDS);

WIDTHS(place_of)
#define PLACE_OF(U) U, U, U, U, NPY_BOOL, NPY_INT64
static const char place_of_types[] = FOR_WIDTHS(PLACE_OF);

static const struct {
    const char *name;
    PyUFuncGenericFunction *loops;
    const char *types;
    int count, inputs, outputs;
    const char *signature, *about;
} UFUNCS[] = {
#define UFUNC(name) #name, name##_loops, name##_types, sizeof name##_loops / sizeof *name##_loops
    {UFUNC(ends), 1, 4, "(n)->(),(),(),()", "The least and the greatest bits, as unsigned and then as signed."},
    {UFUNC(place_of), 5, 1, "(n),(),(),(),()->()",
     "place_of(bits, mask, low, span, last): where bits & mask is first or last from low to low + span, or 0."},
};

int add_reductions(PyObject *module) {
    static void *no_data[4];
    if (PyUFunc_ImportUFuncAPI() < 0) return -1;
    for (size_t at = 0; at < sizeof UFUNCS / sizeof *UFUNCS; at++) {
        PyObject *ufunc = PyUFunc_FromFuncAndDataAndSignature(
            UFUNCS[at].loops, no_data, UFUNCS[at].types, UFUNCS[at].count, UFUNCS[at].inputs, UFUNCS[at].outputs,
            PyUFunc_None, UFUNCS[at].name, UFUNCS[at].about, 0, UFUNCS[at].signature);
        int failed = PyModule_AddObjectRef(module, UFUNCS[at].name, ufunc);
        Py_XDECREF(ufunc);
        if (failed) return -1;
    }
    return 0;
}
