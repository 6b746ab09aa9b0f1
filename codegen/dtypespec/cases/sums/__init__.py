"""The lists that a sum is tried on, and what each allows.

A range that holds for every order is wide, so most lists are exact in every order and allow one result.
Others put a sum, product or input that is kept in too few bits far outside the range.
"""
