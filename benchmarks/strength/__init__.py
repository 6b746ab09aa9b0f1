"""How strong are the vectors? Run `python -m benchmarks.strength`."""
