#pragma once

#include <backtrack/path.hpp>
#include <stdexcept>
#include <string>
#include <utility>

namespace backtrack {

/// A model broke the Problem contract. The message names the mistake and the choices that show it.
class ModelError : public std::logic_error {
 public:
  ModelError(const std::string& message, Path path)
      : std::logic_error(message), path_(std::move(path)) {}

  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace backtrack
