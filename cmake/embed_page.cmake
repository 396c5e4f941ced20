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

string(REPLACE "\"RECORDING\"" ")page\";\ninline constexpr char pageAfterRecording[] = R\"page("
       page "${page}")
file(CONFIGURE OUTPUT "${HEADER}" @ONLY CONTENT [[
#pragma once
// Made by the build from framework/page.
namespace backtrack::detail {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
// NOLINTBEGIN(modernize-avoid-c-arrays): a string_view is slow to measure while compiling
inline constexpr char pageBeforeRecording[] = R"page(@page@)page";
// NOLINTEND(modernize-avoid-c-arrays)
#pragma GCC diagnostic pop
}
]])
