#pragma once

#include <backtrack/problems/input_error.hpp>
#include <cstddef>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack {

namespace input::detail {
class Decoder;
}

/// Splits text into lines, however it was saved, in constant memory:
///
///     LineReader lines(text);
///     while (const auto line = lines.next()) std::cout << lines.lineNumber() << ' ' << *line;
///
/// Lines may end in LF, CRLF or CR. Text with the byte-order mark of UTF-16 or UTF-32 is converted
/// to UTF-8. Any other is taken for UTF-8, and its bytes are passed on as they are.
class LineReader {
 public:
  static constexpr std::size_t defaultMaxLineBytes = std::size_t{32} << 20;

  /// Never waits for more than the current line needs, so it suits pipes and terminals.
  explicit LineReader(std::istream& input, std::size_t maxLineBytes = defaultMaxLineBytes);
  explicit LineReader(std::string text, std::size_t maxLineBytes = defaultMaxLineBytes);

  LineReader(LineReader&& other) noexcept;
  LineReader& operator=(LineReader&& other) noexcept;
  ~LineReader();

  /// The next line without its ending, valid until the next call; nothing at the end. Throws
  /// InputError for a line past the limit, a failed read, and bytes that cannot be decoded.
  std::optional<std::string_view> next();

  /// The number, from 1, of the line that `next` gave last.
  std::size_t lineNumber() const { return lineNumber_; }

 private:
  std::size_t findLineEnd();
  std::string_view takeLine(std::size_t end);
  void refill();
  bool readReadyBytes();
  [[noreturn]] void refuse(const std::string& cause) const;
  [[noreturn]] void refuseLongLine() const;

  std::unique_ptr<std::istream> owned_;
  std::istream* input_;
  std::size_t maxLineBytes_;
  std::unique_ptr<input::detail::Decoder> decoder_;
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

}  // namespace backtrack
