import signal

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

# A shell starts a background job with SIGINT ignored, and the programs that we interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
