# Publishes the target backtrack_<name> as backtrack::<name>, with its folders of public headers.
function(backtrack_publish name scope)
  add_library(backtrack::${name} ALIAS backtrack_${name})
  set_target_properties(backtrack_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  foreach(folder IN LISTS ARGN)
    get_filename_component(folder ${folder} ABSOLUTE)
    target_include_directories(backtrack_${name} ${scope} $<BUILD_INTERFACE:${folder}>)
    install(DIRECTORY ${folder}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  install(TARGETS backtrack_${name} EXPORT backtrack_${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT backtrack_${name} NAMESPACE backtrack:: FILE ${name}-targets.cmake
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/backtrack)
endfunction()

# Adds the files that match the patterns to a target as one source, so that their headers are parsed,
# and their templates instantiated, only once. OPTIMIZE lowers a release build's level from 3 for
# code that gains nothing by it: level 1 compiles in two thirds of the time.
function(backtrack_unite target group)
  cmake_parse_arguments(PARSE_ARGV 2 UNIT "" OPTIMIZE EXCEPT)
  file(GLOB sources CONFIGURE_DEPENDS ${UNIT_UNPARSED_ARGUMENTS})
  foreach(ending IN LISTS UNIT_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${ending}$")
  endforeach()
  list(JOIN sources "\"\n#include \"" includes)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/${group}_unit.cpp)
  file(CONFIGURE OUTPUT ${unit} CONTENT "#include \"@includes@\"\n" @ONLY)
  target_sources(${target} PRIVATE ${unit} ${sources})
  set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
  if(DEFINED UNIT_OPTIMIZE AND NOT MSVC)
    set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O${UNIT_OPTIMIZE}>)
  endif()
endfunction()
