"""YAML, through the schema, to a frozen typed model in which every node knows its file, line and column."""

from .files import find_spec
from .loader import load_spec
from .model import Spec
from .problems import Problem, SpecError

__all__ = ["Problem", "Spec", "SpecError", "find_spec", "load_spec"]
