// The module dtypespec_core: loops that know no op. codegen/dtypespec/arrays/core.py loads it.
#define IMPORTS_NUMPY
#include "module.h"

#include <string.h>

// A copied kernel folder may meet the core of another release. Raise this, here and in core.py, with any
// change to what a function takes or gives.
#define INTERFACE 1

static const char *const LEVELS[] = {"baseline", "avx2", "avx512"};

enum level level_in_use = BASELINE;

static enum level widest_level(void) {
#ifdef __x86_64__
#define HAS __builtin_cpu_supports
    if (HAS("avx2") && HAS("fma") && HAS("bmi2"))
        return HAS("avx512f") && HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl") && HAS("avx512cd")
                   ? AVX512
                   : AVX2;
#endif
    return BASELINE;
}

static PyObject *limit_level(PyObject *Py_UNUSED(module), PyObject *name) {
    const char *text = PyUnicode_AsUTF8(name);
    if (!text) return NULL;
    for (enum level level = BASELINE; level <= AVX512; level++) {
        if (strcmp(text, LEVELS[level]) == 0) {
            level_in_use = level < widest_level() ? level : widest_level();
            Py_RETURN_NONE;
        }
    }
    return PyErr_Format(PyExc_ValueError, "there is no level %R", name);
}

static PyObject *level(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    return PyUnicode_FromString(LEVELS[level_in_use]);
}

static PyMethodDef FUNCTIONS[] = {
    {"limit_level", limit_level, METH_O,
     "Uses the widest level that the processor has, up to the named one."},
    {"level", level, METH_NOARGS, "The name of the level in use."},
    {0},
};

static struct PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, .m_name = "dtypespec_core", .m_size = -1,
                                    .m_methods = FUNCTIONS};

static int (*const PARTS[])(PyObject *) = {
    add_programs,

    add_products,

    add_reductions,

    add_blocks,
};

PyMODINIT_FUNC PyInit_dtypespec_core(void) {
    import_array();
    level_in_use = widest_level();
    PyObject *module = PyModule_Create(&MODULE);
    if (!module) return NULL;
    int failed = PyModule_AddIntConstant(module, "INTERFACE", INTERFACE);
    for (size_t at = 0; !failed && at < sizeof PARTS / sizeof *PARTS; at++) failed = PARTS[at](module);
    if (failed) Py_CLEAR(module);
    return module;
}
