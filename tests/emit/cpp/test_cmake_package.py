"""The ways in which a CMake project gets the headers: an installed package, and FetchContent."""

import shutil

import pytest

import dtypespec
from emit.cpp.cpp_support import cmake_build, run
from support import ROOT, require_program, write

pytestmark = pytest.mark.slow

CONSUMER = """
    #include <cmath>
    #include <iostream>
    #include <dtypespec/check.hpp>
    #include <dtypespec/default/isnan.hpp>
    namespace ds = dtypespec;
    int main() {
      const auto verdict = ds::check(ds::select(ds::default_::isnan::suites).from("float32"),
                                     [](ds::Bits x) { return std::isnan(ds::from_bits<float>(x)); });
      std::cout << verdict;
      return verdict.ok() ? 0 : 1;
    }
"""


def generated(folder, settings=""):
    spec, wanted = folder / "spec", "{outputs: [cpp], profiles: [default], vectors: [default]}"
    write(spec / "dtypespec.yaml", f"format: 1\nextends: shipped\ngenerate: {wanted}\n{settings}")
    dtypespec.generate(folder / "generated", spec=spec, ops="isnan")
    return folder / "generated/cpp"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """Our root, with fresh headers for one op."""
    folder, git = tmp_path_factory.mktemp("a clone"), require_program("git")
    generated(folder)
    shutil.copy(ROOT / "CMakeLists.txt", folder)
    run(git, "init", "--quiet", "--initial-branch=main", folder)
    run(git, "-C", folder, "add", ".")
    run(
        git,
        "-C",
        folder,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "-m",
        "Start",
    )
    return folder


def installed(source, folder, *settings):
    """The files that configuring and installing a project leave in `folder / "prefix"`."""
    cmake, prefix = require_program("cmake"), folder / "prefix"
    run(cmake, "-Werror=dev", "-S", source, "-B", folder / "build", *settings)
    run(cmake, "--install", folder / "build", "--prefix", prefix)
    return {path.relative_to(prefix).as_posix() for path in prefix.rglob("*") if path.is_file()}


def user(folder, lines, target="dtypespec::vectors"):
    """A project that compiles nothing, and writes the target's include folder to `build/found`."""
    write(
        folder / "user/CMakeLists.txt",
        f"cmake_minimum_required(VERSION 3.16)\nproject(user LANGUAGES NONE)\n{lines}\n"
        f'file(GENERATE OUTPUT found CONTENT "$<TARGET_PROPERTY:{target},INTERFACE_INCLUDE_DIRECTORIES>")\n',
    )
    return folder / "user"


def fetching(where):
    declared = f"FetchContent_Declare(dtypespec {where})"
    return f"include(FetchContent)\n{declared}\nFetchContent_MakeAvailable(dtypespec)"


def test_an_installed_package_can_be_moved_and_then_found(repository, tmp_path):
    assert "include/dtypespec/default/isnan.hpp" in installed(repository, tmp_path)
    moved = (tmp_path / "prefix").rename(tmp_path / "moved")
    assert not [path for path in moved.rglob("*.cmake") if str(repository) in path.read_text()]
    write(tmp_path / "user/main.cpp", CONSUMER)
    write(
        tmp_path / "user/CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.16)
        project(user LANGUAGES CXX)
        set(CMAKE_CXX_STANDARD 11)  # the target raises it
        find_package(dtypespec 0.1 REQUIRED)
        add_executable(user main.cpp)
        target_link_libraries(user PRIVATE dtypespec::vectors)
        """,
    )
    cmake_build(tmp_path / "user", tmp_path / "user/build", CMAKE_PREFIX_PATH=moved)
    assert "passed, 0 failed" in run(tmp_path / "user/build/user")


@pytest.mark.parametrize(
    "where",
    ['GIT_REPOSITORY "file://{}" GIT_TAG main', 'SOURCE_DIR "{}"', 'SOURCE_DIR "{}/generated/cpp"'],
    ids=["git", "root", "generated"],
)
def test_fetch_content_gives_the_target_and_installs_nothing(repository, tmp_path, where):
    assert installed(user(tmp_path, fetching(where.format(repository))), tmp_path) == set()
    assert (tmp_path / (tmp_path / "build/found").read_text() / "dtypespec/default/isnan.hpp").is_file()


def test_a_project_may_ask_to_install_what_it_fetched(repository, tmp_path):
    source = user(tmp_path, fetching(f'SOURCE_DIR "{repository}"'))
    assert "share/cmake/dtypespec/dtypespecConfig.cmake" in installed(
        source, tmp_path, "-DDTYPESPEC_INSTALL=ON"
    )


def test_a_namespace_names_the_package_and_its_target(tmp_path):
    assert "include/mychip/check.hpp" in installed(
        generated(tmp_path, "namespace: mychip"), tmp_path / "ours"
    )
    source, prefix = (
        user(tmp_path, "find_package(mychip REQUIRED)", "mychip::vectors"),
        tmp_path / "ours/prefix",
    )
    installed(source, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert (tmp_path / "build/found").read_text() == str(prefix / "include")
