"""The `rust` profile against `as` and the operators, compiled by rustc."""

import re
import subprocess

import numpy as np
import pytest

from dtypespec.cases import batches
from oracles.oracle_support import around, bits_of, compare, kernels, semantics
from support import require_program

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

PROGRAM = """
fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let (call, rest) = line.split_once(' ').unwrap();
        let bits: Vec<u64> = rest.split(' ').map(|word| word.parse().unwrap()).collect();
        let result = std::panic::catch_unwind(|| match call {
%s
            _ => std::process::exit(1),
        });
        result.map_or_else(|_| println!("panic"), |bits: u64| println!("{bits}"));
    }
}
"""
TYPES = ["bool", "float32", "float64", *(f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64))]

_SYMBOLS = """
    add + subtract - multiply * divide / trunc_divide / fmod % negative - equal == not_equal != less <
    less_equal <= greater > greater_equal >= bitwise_and & bitwise_or | bitwise_xor ^ bitwise_invert !
    bitwise_left_shift << bitwise_right_shift >> logical_and && logical_or || logical_xor ^ logical_not !
"""
OPERATORS = dict(re.findall(r"(\w+) (\S+)", _SYMBOLS))


def rust(name):
    return name if name == "bool" else name[0] + name.lstrip("abcdefghijklmnopqrstuvwxyz")


def operand(name, at=0):
    have, bits = rust(name), f"bits[{at}]"
    return {"b": f"({bits} != 0)", "f": f"{have}::from_bits({bits} as _)"}.get(have[0], f"({bits} as {have})")


def match_arm(key, expression, out):
    return f'"{key}" => ({expression}){".to_bits()" * out.startswith("float")} as u64,'


def arm(source, out):
    return match_arm(f"{source}>{out}", f"{operand(source)} as {rust(out)}", out)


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


@pytest.mark.slow
@pytest.mark.parametrize("checks", ["on", "off"])
def test_every_operator_agrees(tmp_path, checks):
    assert set(semantics("rust").ops()) == {"cast", *OPERATORS}
    found = [batch for op in OPERATORS for batch in batches(semantics("rust"), op)]
    arms = []
    for batch in found:
        *first, last = (operand(dtype.name, at) for at, dtype in enumerate(batch.rule.inputs))
        expression = " ".join([*first, OPERATORS[batch.rule.op.name], last])
        arms.append(match_arm(batch.id, expression, batch.rule.out.name))
    compiled = rustc(tmp_path, arms, f"-Coverflow-checks={checks}")
    assert compiled.returncode == 0, compiled.stderr
    cases = [(batch, case) for batch in found for case in batch.cases]
    lines = "".join(f"{batch.id} {' '.join(map(str, case.inputs))}\n" for batch, case in cases)
    ran = subprocess.run(tmp_path / "casts", input=lines, capture_output=True, text=True, check=True)
    for (batch, case), result in zip(cases, ran.stdout.split(), strict=True):
        allowed, codes = case.allowed, 1 << batch.rule.out.bits
        agrees = allowed.refusal if result == "panic" else allowed.admits(int(result) % codes)
        assert agrees or allowed.open, f"{batch.case_id(case)}: {result}"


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
