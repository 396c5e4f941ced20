find_package(Threads REQUIRED)
find_package(range-v3 CONFIG REQUIRED)
# Asking find_package for a version of this one would refuse later ones.
if(range-v3_VERSION VERSION_LESS 0.12)
  message(FATAL_ERROR "Backtrack needs range-v3 0.12 or later, and found ${range-v3_VERSION}")
endif()

# The page and the single header are made while configuring, so the library needs no build step.
set(made ${CMAKE_CURRENT_BINARY_DIR}/include)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS page/* include/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

set(PAGE ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(HEADER ${made}/backtrack/detail/page.hpp)
include(${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/single_header.cmake)
backtrack_write_single_header(${made}/backtrack/single.hpp ${CMAKE_CURRENT_SOURCE_DIR}/include ${made})

add_library(backtrack_framework INTERFACE)
target_compile_features(backtrack_framework INTERFACE cxx_std_20)
target_link_libraries(backtrack_framework INTERFACE range-v3::range-v3 Threads::Threads)
backtrack_publish(framework INTERFACE include ${made})
