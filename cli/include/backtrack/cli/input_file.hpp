#pragma once

#include <backtrack/limits.hpp>
#include <cstdint>
#include <istream>
#include <streambuf>
#include <string>

#include "file.hpp"

namespace backtrack::cli::detail {

/// A file, a pipe or a text as a stream. Waiting for it ends, with InputAbandoned, on a signal or
/// the timeout.
class Input : private std::streambuf {
 public:
  Input(File file, Limits limits);
  Input(std::string name, std::string text);

  std::istream& stream() { return stream_; }
  const std::string& name() const { return name_; }

  /// Whether more can be read, or the end seen, within that time.
  bool isReady(Seconds patience = {});
  /// How much of a regular file has been read, from 0 to 1.
  std::optional<double> share() const;

  /// All that is left; more than 256 MiB is refused.
  std::string readAll();

 private:
  int_type underflow() override;

  File file_;
  std::string name_;
  Limits limits_;
  backtrack::detail::Clock::time_point opened_ = backtrack::detail::Clock::now();
  std::string buffer_;
  std::uint64_t size_ = 0;  // 0 unless the file is regular
  std::uint64_t consumed_ = 0;
  bool ready_ = false;
  std::istream stream_{this};
};

}  // namespace backtrack::cli::detail
