#pragma once

#include <backtrack/limits.hpp>
#include <istream>
#include <optional>
#include <streambuf>
#include <string>

namespace backtrack::cli {

/// A file or a pipe that `Run::open` gave, or a text that stands for one. At a signal or the
/// timeout, reading throws something that is no std::exception: let it reach the driver.
class InputFile : protected std::streambuf {
 public:
  InputFile(std::string name, std::string text);

  std::istream& stream() { return stream_; }
  const std::string& name() const { return name_; }

  /// Whether more can be read, or the end seen, within that time.
  virtual bool isReady(Seconds /*patience*/) { return true; }
  /// How much has been read, from 0 to 1, if that can be told.
  virtual std::optional<double> share() const { return 1; }

  /// All that is left; more than 256 MiB is refused.
  std::string readAll();

 protected:
  std::string buffer_;

 private:
  std::string name_;
  std::istream stream_{this};
};

}  // namespace backtrack::cli
