# Joins framework/page into one document, and writes it as a header in two halves, between which
# writeHtml puts the recording. Run as: cmake -DPAGE=<folder> -DHEADER=<file> -P embed_page.cmake

file(READ "${PAGE}/page.html" page)

string(REGEX MATCHALL "<link rel=\"stylesheet\" href=\"[^\"]+\">" links "${page}")
foreach(link IN LISTS links)
  string(REGEX REPLACE ".*href=\"([^\"]+)\".*" "\\1" name "${link}")
  file(READ "${PAGE}/${name}" text)
  string(REPLACE "${link}" "<style>\n${text}</style>" page "${page}")
endforeach()

string(REGEX MATCHALL "<script src=\"[^\"]+\"></script>" scripts "${page}")
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*src=\"([^\"]+)\".*" "\\1" name "${script}")
  file(READ "${PAGE}/${name}" text)
  string(REPLACE "${script}" "<script>\n${text}</script>" page "${page}")
endforeach()

string(REPLACE "\"RECORDING\"" ")page\";\ninline constexpr std::string_view pageAfterRecording = R\"page("
       page "${page}")
file(CONFIGURE OUTPUT "${HEADER}" @ONLY CONTENT [[
#pragma once
// Made by the build from framework/page.
#include <string_view>
namespace backtrack::detail {
inline constexpr std::string_view pageBeforeRecording = R"page(@page@)page";
}
]])
