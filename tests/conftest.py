import signal

import pytest
from benchmarks.avx2 import hold_to_avx2
from hypothesis import settings

from longest import is_longest

hold_to_avx2()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

# A shell starts a background job with SIGINT ignored, and the programs that we interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if hasattr(item, "callspec") and is_longest(item.originalname, item.callspec.id):
            item.add_marker(pytest.mark.longest)
