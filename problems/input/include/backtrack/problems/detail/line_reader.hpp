#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::input::detail {

/// Splits a stream into UTF-8 lines, in constant memory.
///
/// The stream may be UTF-8 or UTF-16, with or without a byte-order mark, and its lines may end in
/// LF, CRLF or CR. The reader takes whatever input is ready, but never waits for more than the
/// current line needs, so it suits pipes and terminals.
class LineReader {
 public:
  LineReader(std::istream& input, std::size_t maxLineBytes);

  /// The next line without its ending, valid until the next call. Throws InputError for a line
  /// past the limit and for a failed read.
  std::optional<std::string_view> next();

  /// The number, from 1, of the line that `next` gave last.
  std::size_t lineNumber() const { return lineNumber_; }

 private:
  enum class Encoding { unknown, utf8, utf16Little, utf16Big };

  std::size_t findLineEnd();
  std::string_view takeLine(std::size_t end);
  void refill();
  bool readReadyBytes();
  void detectEncoding();
  void decodeUtf16();
  [[noreturn]] void refuseLongLine() const;

  std::istream* input_;
  std::size_t maxLineBytes_;
  Encoding encoding_ = Encoding::unknown;
  std::string bytes_;           // read, but not yet decoded
  std::string text_;            // decoded
  std::size_t start_ = 0;       // where the next line starts in text_
  std::size_t searched_ = 0;    // no line ends between start_ and here
  std::size_t nextReturn_ = 0;  // no CR lies between start_ and here
  std::size_t nextFeed_ = 0;    // likewise for LF
  std::size_t lineNumber_ = 0;
  bool afterReturn_ = false;  // an LF that comes next belongs to the previous line
  bool midLine_ = false;      // the previous line was cut short by a byte-order mark
  bool mayHoldMark_ = false;
  bool ended_ = false;
};

}  // namespace backtrack::input::detail
