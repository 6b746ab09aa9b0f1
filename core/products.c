#include "module.h"

int add_products(PyObject *Py_UNUSED(module)) { return 0; }
