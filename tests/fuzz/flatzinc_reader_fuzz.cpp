// Any bytes give an instance or an Error, and an instance can be searched and printed.

#include <backtrack/csp/solve.hpp>

#include "cli/minizinc/instance.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace backtrack;
  // Small blocks end within tokens.
  const auto nextBlock = [&] {
    std::string block(data, data + std::min<std::size_t>(size, 7));
    data += block.size();
    size -= block.size();
    return block;
  };
  try {
    const flatzinc::Instance instance(nextBlock);
    const auto found = csp::solve(instance.model(), instance.strategy().value_or(csp::Strategy{}),
                                  Limits{.nodes = 50, .time = Seconds(0.05)});
    std::string out;
    if (found.value) instance.append(out, *found.value);
  } catch (const flatzinc::Error&) {
    return 0;
  }
  return 0;
}
