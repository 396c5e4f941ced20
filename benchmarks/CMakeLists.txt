find_package(benchmark CONFIG REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)

add_executable(workload workload.cpp)
target_include_directories(workload PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(workload PRIVATE backtrack::problems)

foreach(program IN ITEMS constraints counting questions)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE backtrack::problems)
endforeach()

add_executable(bench bench.cpp rows.cpp)
target_include_directories(bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(bench PRIVATE backtrack::problems benchmark::benchmark Boost::program_options)
target_compile_definitions(bench PRIVATE SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}/scratch"
                           SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}" COMPILER="${CMAKE_CXX_COMPILER}"
                           SINGLE_HEADER_DIR="${PROJECT_BINARY_DIR}/framework/include")
target_compile_options(bench PRIVATE -O0) # it only starts other programs
backtrack_unite(bench bench bench.cpp rows.cpp)
add_dependencies(bench backtrack constraints counting fzn-backtrack killer_sudoku questions workload)

find_library(GECODE_INT gecodeint)
if(GECODE_INT)
  add_executable(gecode_models gecode_models.cpp)
  target_link_libraries(gecode_models PRIVATE gecodeminimodel gecodeint gecodesearch gecodekernel gecodesupport)
  add_dependencies(bench gecode_models)
endif()
