"""Runs a black box, and writes the profile that explains it.

questions   the inputs: a round to learn from, three to test on, and follow-ups that change one operand
learner     for each tuple of dtypes: conventions, then rows, then a detour through another dtype
api         a test round that fails joins the evidence, and up to five more are drawn if none is left
"""
