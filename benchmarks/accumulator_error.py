"""Draws docs/accumulator-error.svg: each accumulator's error against the length of a float8 product.

Usage: python -m benchmarks.accumulator_error
"""

import sys
from math import log2, log10
from pathlib import Path

import ml_dtypes
import numpy as np

from dtypespec.spec import load_spec

ROOT = Path(__file__).resolve().parents[1]
LENGTHS = [1 << power for power in range(5, 15)]
SIDE = 16  # of the square result
# Each of these holds the numbers exactly, so a unit gets the first that it takes.
DTYPES = ("float8_e4m3fn", "float8_e4m3fnuz", "bfloat16", "float16")
COLOURS = {"both signs": "#1f6fb5", "all positive": "#c2410c"}
FLOOR, COLUMNS, WIDTH, HEIGHT, LEFT, TOP = -9, 5, 170, 165, 44, 56


def errors(kernels, name: str, dtype: str, is_positive: bool) -> list[float]:
    """The root mean square of the error, over that of the exact result."""
    drawn = np.random.default_rng(0).standard_normal((2, SIDE, LENGTHS[-1]))
    x, y = (abs(drawn) if is_positive else drawn).astype(ml_dtypes.float8_e4m3fn).astype(np.float64)
    found = []
    for length in LENGTHS:
        a, b = x[:, :length], y[:, :length].T  # float64 holds every partial sum of these
        got = kernels.matmul(a.astype(dtype), b.astype(dtype), dtype="float32", accumulator=name)
        found.append(float(np.linalg.norm(got - a @ b) / np.linalg.norm(a @ b)))
    return found


def panel(place: int, title: str, lines: dict[str, list[float]]) -> str:
    def at(length: int, exponent: float) -> tuple[float, float]:
        return log2(length / LENGTHS[0]) * 15.5, max(exponent, FLOOR) * 110 / FLOOR

    parts = [f'<text y="-7" font-weight="bold">{title}</text>']
    for exponent in range(0, FLOOR - 1, -3):
        y, label = (
            at(LENGTHS[0], exponent)[1],
            "0" if exponent == FLOOR else f"1e{exponent}" if exponent else "1",
        )
        parts.append(f'<path d="M0 {y:.0f}h140" stroke="#ddd"/>')
        parts += [f'<text x="-5" y="{y + 4:.0f}" text-anchor="end">{label}</text>'] * (place % COLUMNS == 0)
    parts += (f'<text x="{at(n, 0)[0]:.0f}" y="125" text-anchor="middle">{n}</text>' for n in LENGTHS[::4])
    for kind, own in lines.items():
        points = (at(n, log10(error) if error else FLOOR) for n, error in zip(LENGTHS, own, strict=True))
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{COLOURS[kind]}" stroke-width="2"/>')
    corner = LEFT + place % COLUMNS * WIDTH, TOP + place // COLUMNS * HEIGHT
    return f'<g transform="translate{corner}">{"".join(parts)}</g>'


def main() -> None:
    sys.path.insert(0, str(ROOT / "generated/python"))
    import dtypespec_kernels

    spec, panels = load_spec(ROOT / "spec", ops=["matmul"], profiles=[]), []
    for name, accumulator in spec.accumulators.items():
        taken = (x for x in DTYPES for unit in accumulator.units if spec.dtype(x) in unit.dtypes["x"])
        if dtype := next(taken, None) if accumulator.units else DTYPES[0]:
            lines = {kind: errors(dtypespec_kernels, name, dtype, kind == "all positive") for kind in COLOURS}
            print(
                f"{name:20} {dtype:16}",
                *(f"{kind}: {own[LENGTHS.index(4096)]:.1e}" for kind, own in lines.items()),
            )
            panels.append(panel(len(panels), name + " *" * ("float8" not in dtype), lines))
    legend = "".join(
        f' <tspan fill="{colour}" font-weight="bold">{kind}.</tspan>' for kind, colour in COLOURS.items()
    )
    width, height = LEFT + COLUMNS * WIDTH, TOP + -(-len(panels) // COLUMNS) * HEIGHT - 25
    (ROOT / "docs/accumulator-error.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" '
        f'font-size="12" fill="#222">\n<rect width="100%" height="100%" fill="#fff"/>\n'
        f'<text x="{LEFT}" y="22" font-size="14">Relative error against length. Inputs:{legend}</text>\n'
        + "\n".join(panels)
        + "\n</svg>\n"
    )


if __name__ == "__main__":
    main()
