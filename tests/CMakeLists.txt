find_package(GTest 1.12 CONFIG REQUIRED)
include(GoogleTest)

# The tests instantiate the engine hundreds of times, and take longer to optimise than to run.
if(NOT MSVC)
  add_compile_options(-O0)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

function(backtrack_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name})
  target_include_directories(${name} PRIVATE . ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE GTest::gmock_main ${TEST_LINK})
  backtrack_unite(${name} ${name} ${TEST_SOURCES})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

backtrack_test(framework_tests SOURCES framework/*_test.cpp LINK backtrack::framework Boost::headers)
if(MINGW) # whose object files have no room for a section for each of so many templates
  target_compile_options(framework_tests PRIVATE -fwhole-program)
endif()
# The reference model is all in its headers.
target_include_directories(framework_tests PRIVATE ${PROJECT_SOURCE_DIR}/problems/queens/include)
backtrack_test(scheduler_tests SOURCES framework/schedule/*_test.cpp LINK backtrack::csp)
backtrack_test(csp_tests SOURCES csp/*_test.cpp LINK backtrack::csp Boost::headers)
target_include_directories(csp_tests PRIVATE ${PROJECT_SOURCE_DIR}/framework/csp/src)
if(BACKTRACK_CORE_ONLY)
  return()
endif()

find_package(rapidcheck CONFIG REQUIRED)
backtrack_test(allocation_tests SOURCES framework/allocation/*_test.cpp LINK backtrack::problems)
backtrack_test(problems_tests SOURCES problems/*.cpp LINK backtrack::problems hwy::hwy rapidcheck)
backtrack_test(cli_tests SOURCES cli/*_test.cpp LINK backtrack::cli backtrack::problems)

foreach(program IN ITEMS models puzzles)
  add_executable(page_${program} page/${program}.cpp)
  target_include_directories(page_${program} PRIVATE .)
  target_link_libraries(page_${program} PRIVATE backtrack::csp)
endforeach()

# A user's program, unchanged but for what it links.
if(TARGET backtrack_mpi)
  add_executable(own_solver_mpi package/consumer/solver.cpp)
  add_executable(two_commands_mpi cli/two_commands.cpp)
  add_executable(nonogram_mpi ${PROJECT_SOURCE_DIR}/examples/nonogram.cpp)
  foreach(program IN ITEMS own_solver_mpi two_commands_mpi nonogram_mpi)
    target_link_libraries(${program} PRIVATE backtrack::mpi backtrack::problems)
  endforeach()
endif()

file(GLOB docs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT snippets.cpp DEPENDS ${docs} docs/extract_snippets.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DDOCS=${docs}" -DOUTPUT=snippets.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/docs/extract_snippets.cmake)
backtrack_test(docs_tests SOURCES support/snippets.hpp LINK backtrack::cli backtrack::problems)
target_sources(docs_tests PRIVATE snippets.cpp)

add_test(NAME Errors.AMissingOperationIsNamed
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/framework/missing_operation.sh ${CMAKE_CXX_COMPILER}
                 "-I$<JOIN:$<TARGET_PROPERTY:backtrack_framework,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
         COMMAND_EXPAND_LISTS)
add_test(NAME Errors.AWrongCallOfTheSolverIsNamed
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/csp/refused_programs.sh ${CMAKE_CXX_COMPILER}
                 "-I$<JOIN:$<TARGET_PROPERTY:backtrack_csp,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
         COMMAND_EXPAND_LISTS)
add_test(NAME Errors.ACallThatCannotBeHonouredIsRefused
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/framework/refused_calls.sh ${CMAKE_CXX_COMPILER}
                 "-I$<JOIN:$<TARGET_PROPERTY:backtrack_framework,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
         COMMAND_EXPAND_LISTS)
add_test(NAME Layers.NamingAnothersDetailFails COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh)

foreach(platform IN ITEMS native libcxx old_standard)
  add_test(NAME SingleHeader.${platform} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/single/build_and_run.sh
                ${platform} ${PROJECT_BINARY_DIR}/framework/include/backtrack/single.hpp ${CMAKE_CXX_COMPILER})
  set_tests_properties(SingleHeader.${platform} PROPERTIES SKIP_RETURN_CODE 77 COST 50)
endforeach()

# Written against a release.
foreach(program IN ITEMS library solver constraints)
  add_executable(released_${program} released/${program}.cpp)
  target_link_libraries(released_${program} PRIVATE backtrack::cli backtrack::problems)
  set_target_properties(released_${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endforeach()
add_test(NAME Released.ProgramsAndCommandLinesKeepTheirOutput
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/released/replay.sh ${PROJECT_BINARY_DIR}/bin)

foreach(way IN ITEMS installed framework_only)
  add_test(NAME Package.${way} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/package/outside_project.sh
                                       ${way} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
  set_tests_properties(Package.${way} PROPERTIES COST 100)
endforeach()

if(BACKTRACK_FUZZERS)
  target_compile_options(backtrack_problems PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(backtrack_flatzinc PRIVATE -fsanitize=fuzzer-no-link)
  foreach(reader IN ITEMS cover flatzinc pencil queens sudoku)
    add_executable(${reader}_reader_fuzz fuzz/${reader}_reader_fuzz.cpp)
    target_link_libraries(${reader}_reader_fuzz PRIVATE backtrack::problems backtrack_flatzinc)
    target_include_directories(${reader}_reader_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_options(${reader}_reader_fuzz PRIVATE -fsanitize=fuzzer)
    add_test(NAME Fuzz.${reader} COMMAND ${reader}_reader_fuzz -seed=1 -runs=5000)
    set_tests_properties(Fuzz.${reader} PROPERTIES LABELS fuzzers)
  endforeach()
  add_test(NAME Fuzz.flatzinc_from_a_model COMMAND flatzinc_reader_fuzz -seed=1 -runs=10000
           -seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/cli/minizinc/grammar.fzn)
  set_tests_properties(Fuzz.flatzinc_from_a_model PROPERTIES LABELS fuzzers)
endif()
