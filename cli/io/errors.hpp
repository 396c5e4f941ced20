#pragma once

#include <backtrack/limits.hpp>
#include <backtrack/printing.hpp>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace backtrack::cli::detail {

using printing::concat;
using Clock = std::chrono::steady_clock;

enum ExitStatus : int { answered = 0, noSolution = 1, failure = 2, stopped = 3, signalBase = 128 };

/// Ends the command with status 2 and this message.
template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw std::runtime_error(concat(parts...));
}

/// The same, followed by the system's words for `errno`.
template <class... Parts>
[[noreturn]] void failWithErrno(const Parts&... parts) {
  const int code = errno;
  fail(parts..., ": ", std::generic_category().message(code));
}

/// The reader of the output has gone, which ends the program quietly.
struct ClosedPipe {};

/// A signal or the timeout ended a phase other than the search.
struct Stopped {};

}  // namespace backtrack::cli::detail
