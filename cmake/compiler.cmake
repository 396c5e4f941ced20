# Older compilers fail deep inside <ranges>, so they are refused here.
set(backtrack_least_GNU 12)
set(backtrack_least_Clang 16)
set(backtrack_least_AppleClang 15)
set(backtrack_least ${backtrack_least_${CMAKE_CXX_COMPILER_ID}})
if(backtrack_least AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS backtrack_least)
  message(FATAL_ERROR "Backtrack needs ${CMAKE_CXX_COMPILER_ID} ${backtrack_least} or later, and "
                      "${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

if(MSVC)
  add_compile_options(/utf-8 /bigobj)
elseif(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
endif()
if(BACKTRACK_WERROR AND PROJECT_IS_TOP_LEVEL)
  add_compile_options($<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
endif()

# GCC 12 warns falsely about `"text" + string` (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
# An ordinary object file of Windows has room for too few functions.
if(MINGW)
  add_compile_options(-Wa,-mbig-obj)
endif()
