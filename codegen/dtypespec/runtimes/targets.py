"""Finds the adapter for a target. No system is imported until a worker asks for its adapter."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

from dtypespec.errors import UsageError, unknown
from dtypespec.runtimes.base import Adapter

ENTRY_POINTS = "dtypespec.runtimes"

# Each name is also the extra that installs the system.
BUILT_IN = {
    "numpy": "dtypespec.runtimes.numpy_:NumPy",
    "torch": "dtypespec.runtimes.torch_:Torch",
    "torch-compile": "dtypespec.runtimes.torch_compile:TorchCompile",
    "jax": "dtypespec.runtimes.jax_:Jax",
    "onnxruntime": "dtypespec.runtimes.onnxruntime_:OnnxRuntime",
    "onnx-reference": "dtypespec.runtimes.onnx_reference:OnnxReference",
    "tvm": "dtypespec.runtimes.tvm_:Tvm",
    "executorch": "dtypespec.runtimes.executorch_:ExecuTorch",
    "executorch-xnnpack": "dtypespec.runtimes.executorch_xnnpack:Xnnpack",
    "openvino": "dtypespec.runtimes.openvino_:OpenVino",
    "wasmtime": "dtypespec.runtimes.wasmtime:WasmtimeAdapter",
}
_FILE = "dtypespec.runtimes.python_file:PythonFile"
_LIBRARY = "dtypespec.runtimes.library:SharedLibrary"
_RUNNER = "dtypespec.runtimes.runner:RunnerAdapter"


@dataclass(frozen=True)
class Target:
    """How to build an adapter: `factory` is "module:name", and is called with the options."""

    label: str
    factory: str
    options: Mapping[str, str] = field(default_factory=dict)

    @staticmethod
    def find(name: str | Path, /, **options: str) -> "Target":
        """A system's name, a name that another package registers, or the path of a .py file or a library."""
        name = str(name)
        if name.endswith(".py"):
            if not Path(name).is_file():
                raise UsageError(f"there is no file {name}")
            return Target(name, _FILE, {**options, "path": name})
        if name in BUILT_IN:
            return Target(name, BUILT_IN[name], options)
        registered = {each.name: each.value for each in entry_points(group=ENTRY_POINTS)}
        if name in registered:
            return Target(name, registered[name], options)
        if Path(name).is_file():
            return Target(name, _LIBRARY, {**options, "path": name})
        if re.search(r"/|\.so(\.\d+)*$", name):
            raise UsageError(f"there is no file {name}")
        known = [*BUILT_IN, *registered]
        raise UsageError(unknown("target", name, known) + " (or give a .py file or a shared library)")

    @staticmethod
    def runner(command: str, /, **options: str) -> "Target":
        """A program that speaks the line protocol."""
        return Target(command, _RUNNER, {**options, "command": command})

    @property
    def is_file(self) -> bool:
        return self.factory in (_FILE, _LIBRARY)

    @property
    def is_library(self) -> bool:
        return self.factory == _LIBRARY

    @property
    def is_runner(self) -> bool:
        return self.factory == _RUNNER

    def load(self) -> Callable[..., Adapter]:
        """Import the system without starting it."""
        try:
            factory: Callable[..., Adapter] = resolve_name(self.factory)
        except ImportError as error:
            raise self._missing(error) from error
        return factory

    def start(self) -> Adapter:
        factory = self.load()
        try:
            signature(factory).bind(**self.options)
        except TypeError as error:
            raise UsageError(f"wrong options for {self.label}: {error}") from error
        try:
            return factory(**self.options)
        except ImportError as error:
            raise self._missing(error) from error

    def _missing(self, error: ImportError) -> UsageError:
        repair = f"; install it with: pip install 'dtypespec[{self.label}]'" if self.label in BUILT_IN else ""
        return UsageError(f"cannot import {self.label}: {error}{repair}")
