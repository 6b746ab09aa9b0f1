"""Runs cases on a real system, judges the results and reports them.

worker       the system, in a process of its own
forms        the same inputs as a vector's body, its tail, a constant and so on
observe      what the system does with each case, with failures narrowed to their inputs
             (`sum_observe` and `block_observe` for lists and for whole blocks)
judge        those results against what is allowed
checking     cases from any source to a report; `suites` is the usual source
api          `check`

The worker's process imports this package too, so it imports nothing.
"""
