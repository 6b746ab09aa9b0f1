// What the files that speak to Python share. Those named *_loops.c know nothing of Python.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL dtypespec_core_numpy
#ifndef IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#include "float_state.h"
#include "levels.h"

// Each adds its functions or types to the module, and returns -1 on an error.
int add_programs(PyObject *module);

int add_products(PyObject *module);

int add_reductions(PyObject *module);

int add_blocks(PyObject *module);
