// fzn-backtrack, the program that MiniZinc runs.

#include <cstdio>
#include <filesystem>
#include <iostream>
#include <system_error>

#include "run.hpp"
#include "watchdog.hpp"

namespace backtrack::flatzinc {
namespace {

Source sourceOf(const std::string& path, const Report& report) {
  const auto refuse = [] {
    throw std::system_error(errno, std::generic_category(), "cannot read it");
  };
  const auto checkSize = [](std::uintmax_t bytes) {
    if (bytes > std::uintmax_t{1} << 30) throw std::runtime_error("the file is larger than 1 GiB");
  };
  if (path != "-" && std::freopen(path.c_str(), "rb", stdin) == nullptr) refuse();
  // The size of a pipe shows only as it is read.
  if (path != "-" && std::filesystem::is_regular_file(path))
    checkSize(std::filesystem::file_size(path));
  return [refuse, checkSize, &report, total = std::size_t{0}]() mutable {
    std::string block(std::size_t{1} << 16, '\0');
    block.resize(std::fread(block.data(), 1, block.size(), stdin));
    if (std::ferror(stdin) != 0) refuse();
    checkSize(total += block.size());
    if (block.empty()) report.log(concat("read ", total, " bytes"));
    return block;
  };
}

[[noreturn]] void solve(const Flags& flags) {
  Report report(flags);
  try {
    const StopToken stop = startWatchdog(report, flags.timeLimit);
    const Instance instance(sourceOf(flags.file, report));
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
