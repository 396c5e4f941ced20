// In every genre, any bytes give a sheet or an InputError. A sheet survives being written and read.

#include <backtrack/problems/pencil/notations.hpp>
#include <cstdint>
#include <cstdlib>

namespace {

using namespace backtrack::pencil;

void readBack(const std::string& text, const Notation& notation) {
  Sheet sheet;
  try {
    sheet = readSheet(text, notation);
  } catch (const backtrack::InputError&) {
    return;
  }
  const int cells = sheet.rows * sheet.columns;
  if (std::ssize(sheet.cells) != cells) std::abort();
  if (readSheet(toText(sheet, notation), notation) != sheet) std::abort();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace notations;
  const std::string text(data, data + size);
  for (const Notation& notation :
       {slitherlink(), masyu(), nurikabe(), hitori(), hashi(), starbattle(), fillomino()}) {
    readBack(text, notation);
    // Random bytes would seldom find their way into an address.
    const std::string address = "puzz.link/p?" + std::string(notation.names.front()) + "/";
    for (const std::string& start : {address, address + "3/3/"}) readBack(start + text, notation);
  }
  return 0;
}
