add_library(backtrack_problems STATIC)
target_link_libraries(backtrack_problems PUBLIC backtrack::framework Boost::headers PRIVATE hwy::hwy)
backtrack_publish(problems PUBLIC
  input/include combinatorics/include exact_cover/include permutations/include queens/include
  sudoku/include)

foreach(model IN ITEMS common exact_cover input permutations queens sudoku)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${model}/src/*.cpp)
  target_sources(backtrack_problems PRIVATE ${sources})
  target_include_directories(backtrack_problems PRIVATE ${model}/src)
  # A kernel includes itself once for each vector target, so it stays a file of its own.
  list(FILTER sources EXCLUDE REGEX "kernel\\.cpp$")
  backtrack_unite(backtrack_problems ${model} ${sources})
endforeach()
