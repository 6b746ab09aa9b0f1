"""The C++ comparer against the Python one, and the spelling of text and names."""

import math
from dataclasses import replace

import pytest

from dtypespec.emit.cpp_headers import library_files
from dtypespec.emit.cpp_syntax import allowances, braces, identifier, quoted
from dtypespec.numerics.allowed import Allowed, Span
from dtypespec.spec import load_spec
from emit.cpp.cpp_support import build, run, write

AWKWARD = 'a "quote" */ ??/ \n#error\r\t\x001 é {{ x }} \\'
TOLERANCE = 2
PROGRAM = """
#include <iostream>
#include <new/check.hpp>
using namespace new_;
using namespace new_::allow;

void probe(const DType& dtype, std::vector<Bits> codes, std::vector<std::vector<Allow>> sets) {
  for (const Bits bits : codes) {
    std::printf("%%s %%a ", dtype.name.data(), dtype.is_valid(bits) ? dtype.value(bits) : 0);
    for (const auto& set : sets) {
      bool met = false;
      for (const Allow& allow : set) met |= satisfies(allow, dtype, bits, Options{%d, false});
      std::printf("%%d", met);
    }
    std::puts("");
  }
}

int main() {
  const char text[] = %s;
  for (std::size_t i = 0; i + 1 < sizeof text; ++i) std::printf("%%02x", static_cast<unsigned char>(text[i]));
  std::puts("");
%s
}
"""


def codes(dtype):
    """Every byte, or the bits near each landmark of a wide dtype, with invalid ones among them."""
    if dtype.storage_bits == 8:
        return list(range(257))
    marks = {
        0,
        dtype.bits_of(1),
        dtype.bits_of(dtype.max),
        dtype.sign_bit - 1 >> dtype.padding << dtype.padding,
    }
    near = {
        mark + sign + (step << dtype.padding)
        for mark in marks
        for sign in (0, dtype.sign_bit)
        for step in range(-3, 4)
    }
    return sorted({bits % 2**64 for bits in near} | {1})


def allowed_sets(dtype):
    centres = [dtype.bits_of(value) for value in (dtype.min, dtype.smallest, dtype.max)] + [0]
    centres += [dtype.sign_bit] * dtype.has_negative_zero
    return [
        *(Allowed(dtype, nan=sign) for sign in ("any", "+", "-")[: 3 if dtype.has_signed_nan else 1]),
        *(
            Allowed(dtype, spans=(span,))
            for best in centres
            for span in (Span(best), Span.around(dtype, best, 1))
        ),
        Allowed(dtype, (0, centres[2]), refusal=True),
        Allowed(dtype, open="unspecified"),
    ]


@pytest.fixture(scope="module")
def spec():
    spec = load_spec(ops=[], profiles=[])
    return replace(spec, project=replace(spec.project, namespace="new"))  # a keyword


@pytest.fixture(scope="module")
def printed(spec, tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("cpp"), library_files(spec))
    calls = [
        f"probe(dtypes::{identifier(name)}, {braces(map(hex, codes(dtype)))}, "
        f"{braces('std::initializer_list<Allow>' + allowances(each) for each in allowed_sets(dtype))});"
        for name, dtype in spec.dtypes.items()
    ]
    (folder / "main.cpp").write_text(PROGRAM % (TOLERANCE, quoted(AWKWARD), "\n".join(calls)))
    return run(build(folder, folder / "main.cpp")).splitlines()


@pytest.mark.slow
def test_text_stays_text(printed):
    assert bytes.fromhex(printed[0]).decode() == AWKWARD


def test_both_comparers_read_and_judge_bits_alike(spec, printed):
    lines = iter(printed[1:])
    for dtype in spec.dtypes.values():
        sets = allowed_sets(dtype)
        for bits in codes(dtype):
            name, value, verdicts = next(lines).split()
            expected = "".join(str(int(each.admits(bits, TOLERANCE))) for each in sets)
            assert (name, verdicts) == (dtype.name, expected), hex(bits)
            if dtype.is_valid(bits):
                datum = dtype.decode(bits)
                assert math.isfinite(float.fromhex(value)) == (datum.kind == "finite")
                assert datum.kind != "finite" or float.fromhex(value) == float(datum.value)


def test_names_become_identifiers():
    names = ["default", "array-api", "onnx@21", "check", "cast"]
    assert list(map(identifier, names)) == ["default_", "array_api", "onnx_21", "check_", "cast"]
