"""Resolves a profile, proves it complete, and evaluates one input exactly."""

from .evaluate import Verdict, evaluate, preferred
from .rule import Rule
from .semantics import NotTaken, Semantics

__all__ = ["NotTaken", "Rule", "Semantics", "Verdict", "evaluate", "preferred"]
