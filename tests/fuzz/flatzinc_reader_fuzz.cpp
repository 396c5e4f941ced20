// Any bytes give an instance or an Error, and an instance can be searched and printed.

#include <backtrack/csp/solve.hpp>

#include "cli/minizinc/instance.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace backtrack;
  const std::string text(data, data + size);
  try {
    const flatzinc::Instance instance(text);
    const auto found = csp::solve(instance.model(), instance.strategy().value_or(csp::Strategy{}),
                                  Limits{.nodes = 50, .time = Seconds(0.05)});
    std::string out;
    if (found.value) instance.append(out, *found.value);
  } catch (const flatzinc::Error&) {
    return 0;
  }
  return 0;
}
