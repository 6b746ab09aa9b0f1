import math

import gfloat
import numpy as np
import pytest
from gfloat.formats import format_info_p3109

from dtypespec import UsageError, explain, generate, init, validate
from support import ROOT, run_python, write


def test_init_writes_an_overlay_that_works_and_never_overwrites(tmp_path, monkeypatch):
    files = init(tmp_path / "spec")
    for path in files:
        hint = path.read_text().splitlines()[0].partition("$schema=")[2]
        assert (path.parent / hint).is_file()
    monkeypatch.chdir(tmp_path)
    assert validate(ops="cast,add,relu6", profiles=["mychip"]) == []
    # The largest chip_float8 is 112, and its smallest normal is 2^-8.
    assert [explain("cast", x, to="chip_float8", profile="mychip").result for x in (1e9, 2**-9)] == [0x7E, 0]
    write(files[0], "mine")
    with pytest.raises(UsageError, match="exists already"):
        init("spec")
    assert files[0].read_text() == "mine"


@pytest.mark.slow
def test_p3109_formats_agree_with_gfloat_on_every_code(tmp_path):
    generate(tmp_path, spec=ROOT / "examples/p3109")
    for precision in (3, 4):
        name, info = f"binary8p{precision}", format_info_p3109(8, precision)
        values = np.array([gfloat.decode_float(info, code).fval for code in range(256)])
        finite = np.sort(values[np.isfinite(values)])
        ties = np.append((finite[1:] + finite[:-1]) / 2, finite[-1] * 1.5 - finite[-2] / 2)
        wide = np.concatenate([values, ties, np.nextafter(ties, math.inf), np.nextafter(ties, -math.inf)])
        np.save(tmp_path / "python/wide.npy", wide)
        program = f"""
            import numpy as np, p3109_kernels as k
            np.save("decoded.npy", k.cast(np.arange(256, dtype=np.uint8), "float64", in_dtype="{name}"))
            np.save("encoded.npy", k.cast(np.load("wide.npy"), "{name}"))
        """
        run_python(program, tmp_path / "python")
        np.testing.assert_array_equal(np.load(tmp_path / "python/decoded.npy"), values, strict=True)
        expected = [gfloat.encode_float(info, gfloat.round_float(info, value)) for value in wide.tolist()]
        assert np.load(tmp_path / "python/encoded.npy").tolist() == expected
