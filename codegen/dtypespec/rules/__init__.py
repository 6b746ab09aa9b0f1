"""Resolves a profile, proves it complete, and evaluates one input exactly."""

from dtypespec.rules.evaluate import Verdict, evaluate, preferred
from dtypespec.rules.rule import Rule
from dtypespec.rules.semantics import NotTaken, Semantics

__all__ = ["NotTaken", "Rule", "Semantics", "Verdict", "evaluate", "preferred"]
