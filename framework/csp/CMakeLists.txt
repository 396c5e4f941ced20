add_library(backtrack_csp STATIC)
target_link_libraries(backtrack_csp PUBLIC backtrack::framework)
target_include_directories(backtrack_csp PRIVATE src)
backtrack_publish(csp PUBLIC include)

function(backtrack_csp_part part)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  target_sources(backtrack_csp PRIVATE ${sources})
  backtrack_unite(backtrack_csp ${part} ${sources})
endfunction()

# As one file, the search gets the store's small functions inlined into its propagators. In
# position-independent code, g++ does that only if it is told that nobody replaces them.
backtrack_csp_part(search src/core src/search src/constraints)
target_compile_options(backtrack_csp PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
backtrack_csp_part(graphs src/graphs)
backtrack_csp_part(schedules src/schedules)
backtrack_csp_part(statement src src/statement src/own)
backtrack_csp_part(translation src/translation src/presolve)
backtrack_csp_part(solver src/solver)
backtrack_csp_part(questions src/questions)
backtrack_csp_part(counting src/counting)

# Unoptimised, the solver is too slow for its tests under a sanitizer.
target_compile_options(backtrack_csp PRIVATE $<$<CONFIG:Sanitized>:-O1>)
