"""Compares profiles with each other (diff), with a black box (probe), and along a model (audit)."""
