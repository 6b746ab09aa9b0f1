"""Helpers that tests share."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def _missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must not skip")
    pytest.skip(f"{what} is not installed", allow_module_level=True)


def require_program(name):
    return shutil.which(name) or _missing(name)


def require_module(name):
    if importlib.util.find_spec(name) is None:
        _missing(name)
