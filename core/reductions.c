#include "module.h"

int add_reductions(PyObject *Py_UNUSED(module)) { return 0; }
