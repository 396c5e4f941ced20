# An outside project. It says nothing of C++20 or of Backtrack's own dependencies.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(DEFINED GIT_URL)
  include(FetchContent)
  FetchContent_Declare(backtrack GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(backtrack)
elseif(DEFINED FOLDER)
  add_subdirectory(${FOLDER} backtrack)
else()
  find_package(backtrack CONFIG REQUIRED)
endif()

if(FRAMEWORK_ONLY)
  add_executable(framework_only ../../../examples/first_model.cpp)
  target_link_libraries(framework_only PRIVATE backtrack::framework)
  add_executable(constraints_only constraints_only.cpp)
  target_link_libraries(constraints_only PRIVATE backtrack::csp)
  return()
endif()

# The README's programs, which the test copies out of it.
file(GLOB programs ${PROJECT_BINARY_DIR}/readme/*.cpp)
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE backtrack::cli)
endforeach()

# Only an installation has the reference model's headers beside the engine's.
add_executable(header_only header_only.cpp)
target_link_libraries(header_only PRIVATE backtrack::framework $<$<BOOL:${GIT_URL}>:backtrack::problems>)

add_executable(solver solver.cpp)
target_link_libraries(solver PRIVATE backtrack::problems backtrack::cli)
