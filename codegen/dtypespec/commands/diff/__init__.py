"""Compares two profiles, cell by cell."""
