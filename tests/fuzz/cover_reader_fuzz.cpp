// Any bytes give an instance or an InputError. An instance survives being written and read, and
// both representations search it alike.

#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/text.hpp>
#include <cstdlib>
#include <sstream>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace backtrack;
  std::istringstream in(std::string(data, data + size));
  cover::Instance instance;
  try {
    instance = cover::read(in);
  } catch (const InputError&) {
    return 0;
  }

  // A name may hold the bytes of a byte-order mark or a Ctrl-Z, which mean more at a line's edge,
  // and a matrix's heading may hold what starts a comment.
  // A matrix's row of zeros is an empty option, which Knuth's format cannot write.
  const std::string text = cover::toText(instance);
  if (text.find_first_of("\xEF\xFE\xFF\x1A#/\\") == std::string::npos &&
      text.find("\n\n") == std::string::npos) {
    std::istringstream written(text);
    if (cover::toText(cover::read(written)) != text) std::abort();
  }

  if (instance.itemCount() > 256) return 0;
  const auto search = [&](cover::Representation representation) {
    return count(ExactCover(instance, representation), Limits{.nodes = 200}).stats;
  };
  if (search(cover::Representation::bitsets) != search(cover::Representation::sparseSets))
    std::abort();
  return 0;
}
