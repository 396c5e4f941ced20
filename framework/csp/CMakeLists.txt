add_library(backtrack_csp STATIC)
target_link_libraries(backtrack_csp PUBLIC backtrack::framework)
target_include_directories(backtrack_csp PRIVATE src)
backtrack_publish(csp PUBLIC include)

# In position-independent code, g++ inlines a function only if it is told that nobody replaces it.
target_compile_options(backtrack_csp PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

backtrack_unite(backtrack_csp search src/core/*.cpp src/search/*.cpp src/problem.cpp)
# The propagators stand apart, so that an edit to one rebuilds quickly.
foreach(folder IN ITEMS constraints graphs schedules)
  backtrack_unite(backtrack_csp ${folder} src/${folder}/*.cpp)
endforeach()
backtrack_unite(backtrack_csp translation src/statement/*.cpp src/translation/*.cpp src/presolve/*.cpp
                src/counting/*.cpp src/own/*.cpp src/digest.cpp OPTIMIZE 2)
backtrack_unite(backtrack_csp policies src/solver/*.cpp src/questions/*.cpp src/show/*.cpp OPTIMIZE 1)

# Unoptimised, the solver is too slow for its tests under a sanitizer.
target_compile_options(backtrack_csp PRIVATE $<$<CONFIG:Sanitized>:-O1>)
