include(CMakeFindDependencyMacro)

find_dependency(Threads)
find_dependency(range-v3 CONFIG)
find_dependency(Boost 1.74 CONFIG COMPONENTS program_options)
find_dependency(hwy CONFIG)

foreach(part IN ITEMS framework problems cli)
  include("${CMAKE_CURRENT_LIST_DIR}/${part}-targets.cmake")
endforeach()

# Only a project that asks for the component needs MPI.
if("mpi" IN_LIST backtrack_FIND_COMPONENTS)
  if(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/mpi-targets.cmake")
    set(backtrack_FOUND FALSE)
    set(backtrack_NOT_FOUND_MESSAGE "this backtrack was built without MPI")
    return()
  endif()
  find_dependency(MPI COMPONENTS CXX)
  include("${CMAKE_CURRENT_LIST_DIR}/mpi-targets.cmake")
endif()
