#pragma once

#include <backtrack/cli.hpp>
#include <stdexcept>

namespace backtrack::commands {

using cli::Command;
using cli::Printer;
using cli::Run;
using cli::Uses;
using printing::concat;

// Each takes the arguments from its own name on, and gives the exit status.
int queensCommand(int argc, const char* const* argv);
int sudokuCommand(int argc, const char* const* argv);
int permutationsCommand(int argc, const char* const* argv);
int pencilCommand(int argc, const char* const* argv);
int coverCommand(int argc, const char* const* argv);

/// Ends the command with status 2 and this message.
template <printing::Printable... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw std::runtime_error(concat(parts...));
}

}  // namespace backtrack::commands
