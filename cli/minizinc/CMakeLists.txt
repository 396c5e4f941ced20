# The program's own files deal with the process. The rest is a library, which the fuzzer links too.
set(program main.cpp flags.cpp report.cpp run.cpp watchdog.cpp)
add_library(backtrack_flatzinc STATIC)
target_link_libraries(backtrack_flatzinc PUBLIC backtrack::csp)
backtrack_unite(backtrack_flatzinc flatzinc *.cpp EXCEPT ${program})

add_executable(fzn-backtrack)
backtrack_unite(fzn-backtrack fzn_backtrack ${program})
target_link_libraries(fzn-backtrack PRIVATE backtrack_flatzinc Boost::program_options)
target_compile_definitions(fzn-backtrack PRIVATE BACKTRACK_VERSION="${PROJECT_VERSION}")

# The configuration's paths are relative to it, so an installation can be moved.
set(shared ${CMAKE_INSTALL_DATADIR}/minizinc)
file(RELATIVE_PATH programs ${CMAKE_INSTALL_FULL_DATADIR}/minizinc/solvers ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(backtrack.msc.in backtrack.msc @ONLY)
install(TARGETS fzn-backtrack)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/backtrack.msc DESTINATION ${shared}/solvers)
install(DIRECTORY library/ DESTINATION ${shared}/backtrack)
