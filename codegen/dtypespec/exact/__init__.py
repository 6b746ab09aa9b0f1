"""Evaluates one input exactly. Every expected value comes from here."""
