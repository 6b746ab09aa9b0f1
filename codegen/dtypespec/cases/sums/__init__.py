"""The lists that a sum is tried on, and what each allows."""
