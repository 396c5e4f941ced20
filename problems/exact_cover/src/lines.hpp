#pragma once

#include <backtrack/problems/exact_cover/text.hpp>
#include <backtrack/problems/line_reader.hpp>
#include <deque>

namespace backtrack::cover::reading {

/// The lines of a file, which can be read again from the start until `commit` is called.
class Lines {
 public:
  explicit Lines(std::istream& in) : reader_(in, longestLine) {}

  /// Valid until the next call.
  std::optional<std::string_view> next() {
    if (place_ < kept_.size()) {
      number_ = kept_[place_].first;
      return kept_[place_++].second;
    }
    const auto line = reader_.next();
    number_ = reader_.lineNumber();
    if (line && line->find('\0') != std::string_view::npos && !isBarComment(*line)) {
      throw InputError(number_, "a zero byte: this is not a text file");
    }
    if (line && keeps_) {
      kept_.emplace_back(number_, *line);
      ++place_;
    }
    return line;
  }

  std::size_t number() const { return number_; }
  void rewind() { place_ = 0; }
  void commit() { keeps_ = false; }

 private:
  static bool isBarComment(std::string_view line) {
    const std::size_t start = line.find_first_not_of(" \t\v\f\xC2\xA0");
    return start != std::string_view::npos && line[start] == '|';
  }

  LineReader reader_;
  std::deque<std::pair<std::size_t, std::string>> kept_;
  std::size_t place_ = 0;
  std::size_t number_ = 0;
  bool keeps_ = true;
};

}  // namespace backtrack::cover::reading
