#include "module.h"

int add_programs(PyObject *Py_UNUSED(module)) { return 0; }
