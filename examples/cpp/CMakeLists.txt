cmake_minimum_required(VERSION 3.16)
project(cast_example LANGUAGES CXX)

set(DTYPESPEC_CPP "${CMAKE_CURRENT_SOURCE_DIR}/../../generated/cpp" CACHE PATH
    "The generated headers, or the output of `dtypespec vectors --format cpp`")
add_subdirectory("${DTYPESPEC_CPP}" dtypespec)

# Shows what this machine does with casts that C++ leaves undefined. It needs no test framework.
add_executable(plain_casts plain_casts.cpp)
target_link_libraries(plain_casts PRIVATE dtypespec::vectors)

find_package(GTest)
if(GTest_FOUND)
  add_executable(cast_test cast_test.cpp)
  target_link_libraries(cast_test PRIVATE dtypespec::vectors GTest::gtest_main)
  enable_testing()
  include(GoogleTest)
  gtest_discover_tests(cast_test)
endif()
