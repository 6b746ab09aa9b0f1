"""YAML, through the schema, to a frozen typed model in which every node knows its file, line and column."""

from dtypespec.spec.files import find_spec
from dtypespec.spec.loader import load_spec
from dtypespec.spec.model import Spec
from dtypespec.spec.problems import Problem, SpecError

__all__ = ["Problem", "Spec", "SpecError", "find_spec", "load_spec"]
