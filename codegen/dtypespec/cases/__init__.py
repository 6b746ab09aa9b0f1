"""Chooses inputs, and attaches what each allows."""

from dtypespec.cases.batches import (
    DEPTHS,
    Batch,
    Case,
    Depth,
    Selection,
    batches,
    cases_for,
    left_out,
    plain_input,
)

__all__ = ["DEPTHS", "Batch", "Case", "Depth", "Selection", "batches", "cases_for", "left_out", "plain_input"]
