# Writes <backtrack/single.hpp>: the framework's headers in one file, each where it is first included.

function(backtrack_expand header folders)
  get_property(expanded GLOBAL PROPERTY backtrack_expanded)
  if(header IN_LIST expanded)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY backtrack_expanded ${header})
  foreach(folder IN LISTS folders)
    if(EXISTS ${folder}/${header})
      file(READ ${folder}/${header} rest)
    endif()
  endforeach()
  string(REGEX REPLACE "#pragma once\n+|#include <range/v3/[^\n]*\n" "" rest "${rest}")

  while(rest MATCHES "#include <(backtrack/[^>]+)>[^\n]*\n")
    set(included ${CMAKE_MATCH_1})
    string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
    string(LENGTH "${CMAKE_MATCH_0}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    set_property(GLOBAL APPEND_STRING PROPERTY backtrack_single "${before}")
    backtrack_expand(${included} "${folders}")
  endwhile()
  set_property(GLOBAL APPEND_STRING PROPERTY backtrack_single "${rest}\n")
endfunction()

function(backtrack_write_single_header output)
  foreach(header IN ITEMS portability backtrack observers)
    backtrack_expand(backtrack/${header}.hpp "${ARGN}")
  endforeach()
  get_property(code GLOBAL PROPERTY backtrack_single)
  # A plain function instantiates all that it uses even if it is never called. A template does not.
  string(REGEX REPLACE "([^>]\n)(inline [^\n(=]+\\()" "\\1template <int = 0>\n\\2" code "${code}")
  file(READ ${PROJECT_SOURCE_DIR}/LICENSE license)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#pragma once

// Backtrack @PROJECT_VERSION@ in one file, made by its build. It needs only the C++20 standard library.

/*
@license@*/

@code@]])
endfunction()
