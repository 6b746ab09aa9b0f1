"""The `rust` profile against `as`, compiled by rustc."""

import subprocess

import numpy as np
import pytest

from oracles.oracle_support import around, bits_of, compare, kernels, semantics
from support import require_program

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

PROGRAM = """
fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let (cast, bits) = line.split_once(' ').unwrap();
        let bits: u64 = bits.parse().unwrap();
        let result: u64 = match cast {
%s
            _ => unreachable!(),
        };
        println!("{result}");
    }
}
"""
TYPES = ["bool", "float32", "float64", *(f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64))]


def rust(name):
    return name if name == "bool" else name[0] + name.lstrip("abcdefghijklmnopqrstuvwxyz")


def arm(source, out):
    have, want = rust(source), rust(out)
    read = {"b": "(bits != 0)", "f": f"{have}::from_bits(bits as _)"}.get(have[0], f"(bits as {have})")
    return f'"{source}>{out}" => ({read} as {want}){".to_bits()" * (want[0] == "f")} as u64,'


def values(name):
    if name == "bool":
        return np.array([False, True])
    limits = [0, *(1 << bits for bits in (7, 8, 15, 16, 24, 31, 32, 53, 63, 64))]
    if "int" in name:
        # Beside a tie of float32, where a detour through float64 would show.
        sizes = [*limits, (1 << 24) + 2, (1 << 53) + 2, (1 << 60) + (1 << 36)]
        near = {sign * size + step for size in sizes for sign in (1, -1) for step in (-1, 0, 1)}
        return np.array(sorted(n for n in near if np.iinfo(name).min <= n <= np.iinfo(name).max), name)
    ties = [1 + 2.0**-24, 1 + 3 * 2.0**-24, 2.0**-150, 2.0**128 - 2.0**103]
    sizes = np.array([*limits, *ties, 0.5, 1, 1.5, 2.5, 128.5, 255.5, np.inf, np.nan], np.float64)
    return around(np.concatenate([sizes, -sizes]).astype(name))


def pairs():
    return [(inputs[0].name, out.name) for inputs, out in semantics("rust").signatures("cast")]


def rustc(folder, arms, *options):
    (folder / "casts.rs").write_text(PROGRAM % "\n".join(arms))
    command = [require_program("rustc"), "--edition=2021", "-Awarnings", *options, "casts.rs"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_every_cast_agrees(tmp_path):
    compiled = rustc(tmp_path, [arm(*pair) for pair in pairs()])
    assert compiled.returncode == 0, compiled.stderr
    lines = [f"{a}>{b} {bits}\n" for a, b in pairs() for bits in bits_of(values(a)).tolist()]
    ran = subprocess.run(tmp_path / "casts", input="".join(lines), capture_output=True, text=True, check=True)
    results = map(int, ran.stdout.split())
    for source, out in pairs():
        x = values(source)
        theirs = np.fromiter(results, np.uint64, len(x)).astype(f"u{np.dtype(out).itemsize}").view(out)
        assert compare("cast", [x], theirs, profile="rust") == [], (source, out)


def test_the_casts_that_the_profile_lacks_do_not_compile(tmp_path):
    missing = [(source, out) for source in TYPES for out in TYPES if (source, out) not in pairs()]
    errors = rustc(tmp_path, [arm(*pair) for pair in missing], "--emit=metadata").stderr
    assert errors.count("error[E0054]") + errors.count("error[E0606]") == len(missing) == 12


def test_limits_saturate_one_way_and_round_the_other():
    cast = kernels("rust").cast
    floats, ints = np.finfo(np.float32), np.iinfo(np.int32)
    assert cast(np.array([floats.min, floats.max]), "int32").tolist() == [-(2**31), 2**31 - 1]
    assert cast(np.array([ints.min, ints.max], np.int32), "float32").tolist() == [-(2.0**31), 2.0**31]
    odd = np.array([0x7F800001, 0xFFC12345, 0x80000000, 1], np.uint32)
    assert bits_of(cast(odd.view(np.float32), "float32")).tolist() == odd.tolist()
