#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace backtrack {

/// A fault in a text that is being read. `what()` is "line N: cause".
class InputError : public std::runtime_error {
 public:
  InputError(std::size_t line, const std::string& cause)
      : std::runtime_error("line " + std::to_string(line) + ": " + cause),
        line_(line),
        cause_(cause) {}

  /// Counted from 1.
  std::size_t line() const { return line_; }
  const std::string& cause() const { return cause_; }

 private:
  std::size_t line_;
  std::string cause_;
};

}  // namespace backtrack
