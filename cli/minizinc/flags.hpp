#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace backtrack::flatzinc {

/// The command line, whose flags the FlatZinc specification lays down.
struct Flags {
  std::string file;
  bool all = false;
  bool intermediate = false;
  bool free = false;
  bool statistics = false;
  bool verbose = false;
  std::optional<std::uint64_t> solutions;
  std::optional<std::chrono::milliseconds> timeLimit;
  int threads = 1;
  std::uint64_t seed = 0;
};

/// Gives nothing once it has printed the help or the version. Throws for a bad command line.
std::optional<Flags> parseFlags(int argc, const char* const* argv);

}  // namespace backtrack::flatzinc
