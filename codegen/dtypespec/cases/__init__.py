"""Chooses inputs, and attaches what each allows."""

from dtypespec.cases.batches import (
    DEPTHS,
    AnyBatch,
    Batch,
    Case,
    Depth,
    Selection,
    batches,
    cases_for,
    left_out,
    plain_input,
)

__all__ = [
    "DEPTHS",
    "AnyBatch",
    "Batch",
    "Case",
    "Depth",
    "Selection",
    "batches",
    "cases_for",
    "left_out",
    "plain_input",
]
