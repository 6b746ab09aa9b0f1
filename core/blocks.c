#include "module.h"

int add_blocks(PyObject *Py_UNUSED(module)) { return 0; }
