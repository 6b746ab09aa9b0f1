"""Reductions, sums, softmax and the norms of float32, against NumPy, SciPy or a short NumPy formula."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import dtypespec_kernels as k

from .races import Race, data

Peer = tuple[str, Callable[..., Any]]


def _rms_norm(x: Any, axis: int) -> Any:
    return x / np.sqrt((x * x).mean(axis, keepdims=True) + 1e-5)


def _scipy(name: str) -> Peer:
    from scipy import special

    return "SciPy", getattr(special, name)


_FOLDS: dict[str, Peer] = {
    **{f"reduce_{name}": ("NumPy", getattr(np, name)) for name in ("max", "min", "any", "all")},
    **{name: ("NumPy", getattr(np, name)) for name in ("argmax", "argmin")},
}
_FORMULAS: dict[str, Callable[..., Any]] = {
    "reduce_l1": lambda x, axis: np.abs(x).sum(axis),
    "reduce_l2": lambda x, axis: np.sqrt((x * x).sum(axis)),
    "reduce_sum_square": lambda x, axis: (x * x).sum(axis),
    "reduce_log_sum": lambda x, axis: np.log(x.sum(axis)),
    "layer_norm": lambda x, axis: _rms_norm(x - x.mean(axis, keepdims=True), axis),
    "rms_norm": _rms_norm,
}


def _along(name: str, peer: Peer) -> Iterator[Race]:
    x = data("float32")
    matrix, special = x.reshape(-1, 1024), data("float32", special=True).reshape(-1, 1024)
    for label, array, axis in (
        ("whole", x, 0),
        ("last axis", matrix, 1),
        ("first axis", matrix, 0),
        ("last axis, half special", special, 1),
    ):
        ours, theirs = (partial(each, array, axis=axis) for each in (getattr(k, name), peer[1]))
        yield Race(f"float32 {name}, {label}", peer[0], ours, np.errstate(all="ignore")(theirs))


def folds() -> Iterator[Race]:
    for name, peer in _FOLDS.items():
        yield from _along(name, peer)


def sums() -> Iterator[Race]:
    peers: dict[str, Peer] = {
        **{f"reduce_{name}": ("NumPy", getattr(np, name)) for name in ("sum", "mean", "prod")},
        "cumulative_sum": ("NumPy", np.cumsum),
        "reduce_logsumexp": _scipy("logsumexp"),
        **{name: _scipy(name) for name in ("softmax", "log_softmax")},
        **{name: ("NumPy formula", formula) for name, formula in _FORMULAS.items()},
    }
    for name, peer in peers.items():
        yield from _along(name, peer)
