"""The benchmarks behind docs/speed.md. Both sides of a race get one thread."""

import os

os.environ.update(DTYPESPEC_THREADS="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
