import signal

from benchmarks.avx2 import hold_to_avx2
from hypothesis import settings

hold_to_avx2()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

# A shell starts a background job with SIGINT ignored, and the programs that we interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
