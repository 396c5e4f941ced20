#pragma once

#include <backtrack/detail/concat.hpp>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace backtrack::cli::detail {

using backtrack::detail::concat;

namespace exit_status {
inline constexpr int answered = 0;
inline constexpr int noSolution = 1;
inline constexpr int error = 2;
inline constexpr int stopped = 3;
inline constexpr int signalBase = 128;
}  // namespace exit_status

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

/// A signal or the timeout came while the program waited for input.
struct InputAbandoned {};

}  // namespace backtrack::cli::detail
