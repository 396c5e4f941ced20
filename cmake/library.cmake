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

# Compiles the given sources of a target as one file, which saves parsing the same headers again.
function(backtrack_unite target group)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${group})
endfunction()
