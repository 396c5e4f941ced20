// Any bytes give an InputError, or a position that keeps the rules.

#include <backtrack/problems/queens/text.hpp>
#include <cstdint>
#include <sstream>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace backtrack;
  std::istringstream in(std::string(data, data + size));
  try {
    const auto [n, rules] = queens::readPosition(in);
    queens::validated(n, rules);  // what this throws is no InputError, and so ends the run
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
