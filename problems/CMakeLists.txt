add_library(backtrack_problems STATIC)
target_link_libraries(backtrack_problems PUBLIC backtrack::csp Boost::headers
                      PRIVATE EXPAT::EXPAT hwy::hwy Iconv::Iconv
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
backtrack_publish(problems PUBLIC
  combinatorics/include common/include exact_cover/include pencil/include permutations/include queens/include
  sudoku/include)

set(models common exact_cover permutations queens sudoku)
list(TRANSFORM models APPEND /src OUTPUT_VARIABLE folders)
list(TRANSFORM models APPEND /src/*.cpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
file(GLOB_RECURSE formats CONFIGURE_DEPENDS sudoku/formats/*.cpp)
file(GLOB_RECURSE pencil CONFIGURE_DEPENDS pencil/*.cpp)
target_sources(backtrack_problems PRIVATE ${sources} ${formats} ${pencil})
target_include_directories(backtrack_problems PRIVATE ${folders})
# A kernel includes itself once for each vector target, so it stays a file of its own.
list(FILTER sources EXCLUDE REGEX "kernel\\.cpp$")
backtrack_unite(backtrack_problems models ${sources})
backtrack_unite(backtrack_problems sudoku_formats ${formats})
backtrack_unite(backtrack_problems pencil ${pencil})
