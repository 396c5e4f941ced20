add_library(backtrack_cli STATIC)
target_link_libraries(backtrack_cli PUBLIC backtrack::csp
                      PRIVATE Boost::program_options $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(backtrack_cli PRIVATE .)
target_compile_definitions(backtrack_cli PRIVATE BACKTRACK_VERSION="${PROJECT_VERSION}")
backtrack_unite(backtrack_cli driver options/*.cpp io/*.cpp run/*.cpp puzzle/*.cpp OPTIMIZE 1)
backtrack_publish(cli PUBLIC include)

if(BACKTRACK_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(BACKTRACK_MPI AND MPI_CXX_FOUND)
  # No program calls this file, so a linker would leave it out of a static library.
  add_library(backtrack_cluster OBJECT mpi/mpi_cluster.cpp)
  target_include_directories(backtrack_cluster PRIVATE .)
  target_link_libraries(backtrack_cluster PUBLIC backtrack::cli
                        PRIVATE MPI::MPI_CXX $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  set_target_properties(backtrack_cluster PROPERTIES POSITION_INDEPENDENT_CODE ON)
  install(TARGETS backtrack_cluster EXPORT backtrack_mpi OBJECTS DESTINATION ${CMAKE_INSTALL_LIBDIR}/backtrack)

  add_library(backtrack_mpi INTERFACE)
  target_link_libraries(backtrack_mpi INTERFACE backtrack_cluster $<TARGET_OBJECTS:$<TARGET_NAME:backtrack_cluster>>)
  backtrack_publish(mpi INTERFACE)
endif()

add_subdirectory(minizinc)

if(NOT backtrack_has_problems)
  return()
endif()
add_library(backtrack_commands OBJECT)
target_link_libraries(backtrack_commands PUBLIC backtrack::cli backtrack::problems)
backtrack_unite(backtrack_commands commands commands/*.cpp OPTIMIZE 2)

add_executable(backtrack)
target_link_libraries(backtrack PRIVATE backtrack_commands)
install(TARGETS backtrack)
if(TARGET backtrack_mpi)
  add_executable(backtrack-mpi)
  target_link_libraries(backtrack-mpi PRIVATE backtrack_commands backtrack::mpi)
  install(TARGETS backtrack-mpi)
endif()
