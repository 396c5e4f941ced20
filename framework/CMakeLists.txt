find_package(Threads REQUIRED)
find_package(range-v3 CONFIG REQUIRED)

# The page is embedded while configuring, so that the library needs no build step.
set(PAGE ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(HEADER ${CMAKE_CURRENT_BINARY_DIR}/include/backtrack/detail/page.hpp)
file(GLOB page_files CONFIGURE_DEPENDS page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
include(${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake)

add_library(backtrack_framework INTERFACE)
target_compile_features(backtrack_framework INTERFACE cxx_std_20)
target_link_libraries(backtrack_framework INTERFACE range-v3::range-v3 Threads::Threads)
backtrack_publish(framework INTERFACE include ${CMAKE_CURRENT_BINARY_DIR}/include)
