"""Runs cases on a real system, judges the results and reports them."""
