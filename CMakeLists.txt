cmake_minimum_required(VERSION 3.22)
project(backtrack VERSION 0.1.0 DESCRIPTION "A constraint-search framework" LANGUAGES CXX)

option(BACKTRACK_WERROR "Treat warnings as errors" OFF)
option(BACKTRACK_BENCHMARKS "Build the benchmarks" OFF)
option(BACKTRACK_FUZZERS "Build the libFuzzer targets; needs clang and a sanitizer" OFF)
option(BACKTRACK_MPI "Build backtrack-mpi where MPI is found" ON)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and the examples" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-overlength-strings # the embedded page
                      $<$<BOOL:${BACKTRACK_WERROR}>:-Werror>)
endif()

# GCC 12 warns falsely about `"text" + string` (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()

include(GNUInstallDirs)
include(cmake/library.cmake)

add_subdirectory(framework)
add_subdirectory(problems)
add_subdirectory(cli)
include(cmake/package.cmake)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(BACKTRACK_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
