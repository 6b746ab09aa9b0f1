"""Writes headers and builds programs against them."""

import subprocess

from support import require_program

STRICT = ["-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]


def write(folder, files):
    for file in files:
        path = folder / file.path
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_text() != file.text:  # so that a second build is short
            path.write_text(file.text)
    return folder


def run(*command, status=0):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600)
    assert done.returncode == status, (done.stdout + done.stderr)[-4000:]
    return done.stdout


def build(folder, source, *flags, compiler="g++"):
    program = folder / f"{source.stem}-{compiler}"
    run(require_program(compiler), *STRICT, "-I", folder / "include", source, *flags, "-o", program)
    return program


def cmake_build(source, folder, **settings):
    cmake = require_program("cmake")
    settings["CMAKE_CXX_FLAGS"] = " ".join(STRICT[1:])
    run(cmake, "-S", source, "-B", folder, *(f"-D{name}={value}" for name, value in settings.items()))
    run(cmake, "--build", folder)
