"""Compares two profiles, cell by cell.

normal_forms   two rules with the same rows, rounding, flushing and steps are equal, and go no further
paths          otherwise each rule runs on sets of inputs, which gives cells with their results as formulas
candidates     the two rules' cells are intersected, and those whose formulas agree are dropped
examples       inputs are proposed for each cell that is left, and the exact evaluator confirms them
cells          a small cell that is still in doubt is evaluated in full

A cell stays in doubt mostly where only number theory would settle it, such as whether the cosine of some
float16 is exactly a float32, or where a later step may hide an earlier one's difference.
"""
