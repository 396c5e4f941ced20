add_library(backtrack_problems STATIC kernels.cpp)
target_link_libraries(backtrack_problems PUBLIC backtrack::csp Boost::headers
                      PRIVATE EXPAT::EXPAT Iconv::Iconv $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Only Highway's headers are used: see common/src/vector_targets.hpp.
target_include_directories(backtrack_problems SYSTEM
                           PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
backtrack_publish(problems PUBLIC
  combinatorics/include common/include exact_cover/include pencil/include permutations/include queens/include
  sudoku/include)

set(folders common/src exact_cover/src permutations/src queens/src sudoku/src)
target_include_directories(backtrack_problems PRIVATE . ${folders})
list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE models)
# Of the rest, these gain most by the highest level of optimisation.
set(tuned queens/src/any.cpp queens/src/fast_list.cpp sudoku/formats/plain_line.cpp)
backtrack_unite(backtrack_problems tuned ${tuned})
backtrack_unite(backtrack_problems models ${models} sudoku/src/plain/*.cpp
                sudoku/formats/*.cpp sudoku/formats/*/*.cpp EXCEPT _kernel.cpp ${tuned} OPTIMIZE 2)
backtrack_unite(backtrack_problems pencil pencil/*/*.cpp OPTIMIZE 1)
