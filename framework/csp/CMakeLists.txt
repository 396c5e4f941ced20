file(GLOB solver CONFIGURE_DEPENDS src/core/*.cpp src/search/*.cpp src/constraints/*.cpp)
file(GLOB interface CONFIGURE_DEPENDS src/*.cpp src/counting/*.cpp src/own/*.cpp src/presolve/*.cpp src/solver/*.cpp src/translation/*.cpp src/statement/*.cpp)
add_library(backtrack_csp STATIC ${solver} ${interface})
target_link_libraries(backtrack_csp PUBLIC backtrack::framework)
target_include_directories(backtrack_csp PRIVATE src)
# As one file, the solver gets the store's small functions inlined into its propagators. In
# position-independent code, g++ does that only if it is told that nobody replaces them.
target_compile_options(backtrack_csp PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
backtrack_unite(backtrack_csp solver ${solver})
backtrack_unite(backtrack_csp interface ${interface})
backtrack_publish(csp PUBLIC include)
