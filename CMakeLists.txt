# Lets FetchContent and `cmake --install` start at the repository's root. See docs/cpp.md.
cmake_minimum_required(VERSION 3.16)
project(dtypespec LANGUAGES NONE)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" is_top_level)
option(DTYPESPEC_INSTALL "Install the headers and the package dtypespec" ${is_top_level})
add_subdirectory(generated/cpp)
