file(GLOB driver CONFIGURE_DEPENDS options/*.cpp io/*.cpp run/*.cpp)
file(GLOB puzzle CONFIGURE_DEPENDS puzzle/*.cpp)
add_library(backtrack_cli STATIC ${driver} ${puzzle})
target_link_libraries(backtrack_cli PUBLIC backtrack::csp
                      PRIVATE Boost::program_options $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(backtrack_cli PRIVATE .)
target_compile_definitions(backtrack_cli PRIVATE BACKTRACK_VERSION="${PROJECT_VERSION}")
backtrack_unite(backtrack_cli driver ${driver})
backtrack_unite(backtrack_cli puzzle ${puzzle}) # apart, so that only those who call it link it
backtrack_publish(cli PUBLIC include)

if(BACKTRACK_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(BACKTRACK_MPI AND MPI_CXX_FOUND)
  add_library(backtrack_mpi STATIC mpi/mpi_cluster.cpp)
  target_include_directories(backtrack_mpi PRIVATE .)
  target_link_libraries(backtrack_mpi PUBLIC backtrack::cli
                        PRIVATE MPI::MPI_CXX $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  target_link_options(backtrack_mpi INTERFACE LINKER:-u,backtrackUsesMpi)
  backtrack_publish(mpi PUBLIC)
endif()

add_subdirectory(minizinc)

if(NOT backtrack_has_problems)
  return()
endif()
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_library(backtrack_commands OBJECT ${commands})
target_link_libraries(backtrack_commands PUBLIC backtrack::cli backtrack::problems)
# Only a debug build calls into libhwy.so, which is slow to load.
target_link_options(backtrack_commands INTERFACE LINKER:--as-needed)
# The ladder of N-Queens methods is half of the work, and compiles beside the rest.
list(FILTER commands EXCLUDE REGEX "queens_methods\\.cpp$")
backtrack_unite(backtrack_commands commands ${commands})

add_executable(backtrack)
target_link_libraries(backtrack PRIVATE backtrack_commands)
install(TARGETS backtrack)
if(TARGET backtrack_mpi)
  add_executable(backtrack-mpi)
  target_link_libraries(backtrack-mpi PRIVATE backtrack_commands backtrack::mpi)
  install(TARGETS backtrack-mpi)
endif()
