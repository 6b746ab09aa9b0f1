"""Runs every input of an op on a real system, and judges the results in bulk.

columns, sets   the rows and what they allow, for whole arrays
shortcuts       two ways to spare most inputs the rows
bounds          a third, for float32 results within a bound in ULPs
judge, tally    results against those sets, and the sums that come of it
shard           one stretch of inputs through a target, with failures narrowed to their inputs
region          the inputs to take, all or a range
forms           the forms of `check`, for faults that one long array cannot show
verdicts        each fault's class, and whether a known deviation excuses it
tasks           what was asked for, as text that any process can turn back into rules
hosts, pools    the processes that run shards, here or on a Dask cluster
resume, report  what is kept, and what is shown
api             `sweep`
"""
