"""A file that is replaced is never left half written."""

import resource
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from dtypespec.saving import replace_file


def test_a_write_that_runs_out_of_room_keeps_the_old_file(tmp_path):
    path = tmp_path / "known.yaml"
    path.write_text("old")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match=r"known\.yaml"):
            replace_file(path, "new" * 1000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_stays_a_link_and_the_mode_is_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    replace_file(link, "né")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"n\xc3\xa9", 0o640)


def test_writers_at_the_same_time_leave_one_whole_file(tmp_path):
    contents = [bytes([number]) * 200_000 for number in range(16)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda content: replace_file(tmp_path / "file", content, sync=False), contents))
    assert [path.read_bytes() in contents for path in tmp_path.iterdir()] == [True]
