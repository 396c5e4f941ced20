// fzn-backtrack, the program that MiniZinc runs.

#include <array>
#include <cstdio>
#include <iostream>
#include <system_error>

#include "run.hpp"
#include "watchdog.hpp"

namespace backtrack::flatzinc {
namespace {

std::string contentsOf(const std::string& path) {
  constexpr std::size_t mostBytes = std::size_t{1} << 30;
  const auto refuse = [] {
    throw std::system_error(errno, std::generic_category(), "cannot read it");
  };
  if (path != "-" && std::freopen(path.c_str(), "rb", stdin) == nullptr) refuse();
  std::string text;
  std::array<char, 1 << 16> block{};
  while (const std::size_t bytes = std::fread(block.data(), 1, block.size(), stdin)) {
    if (text.size() >= mostBytes) throw std::runtime_error("the file is larger than 1 GiB");
    text.append(block.data(), bytes);
  }
  if (std::ferror(stdin) != 0) refuse();
  return text;
}

[[noreturn]] void solve(const Flags& flags) {
  Report report(flags);
  try {
    const std::stop_token stop = startWatchdog(report, flags.timeLimit);
    const std::string text = contentsOf(flags.file);
    report.log(concat("read ", text.size(), " bytes"));
    const Instance instance(text);
    for (const std::string& warning : instance.warnings()) Report::warn(warning);
    run(instance, flags, stop, report);
  } catch (...) {
    report.failWithCurrentException();
  }
}

}  // namespace
}  // namespace backtrack::flatzinc

int main(int argc, char** argv) {
  using namespace backtrack::flatzinc;
  try {
    if (const auto flags = parseFlags(argc, argv)) solve(*flags);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "fzn-backtrack: " << error.what() << '\n';
    return errorStatus;
  }
}
