"""Puts the compiled core into the wheel. Without a working compiler, the wheel is pure Python."""

import runpy
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CoreHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = Path(tempfile.mkdtemp())
        compile_core = runpy.run_path(f"{self.root}/core/compile.py")["compile_core"]
        try:
            library = compile_core(self._folder)
        except (OSError, subprocess.CalledProcessError) as error:
            self.app.display_warning(
                f"dtypespec's core was not compiled, so it will use NumPy alone: {error}"
            )
            return
        build_data["force_include"][str(library)] = library.name
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._folder)
