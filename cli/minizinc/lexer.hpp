#pragma once

#include <algorithm>
#include <charconv>
#include <deque>
#include <utility>

#include "reader.hpp"

namespace backtrack::flatzinc {

/// Cuts FlatZinc into tokens, and stands on one of them.
class Lexer {
 public:
  enum class Kind { end, word, integer, real, string, symbol };

  explicit Lexer(Source source) : source_(std::move(source)) {
    readLines();
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
    next();
  }

  Kind kind() const { return kind_; }
  std::string_view token() const { return token_; }
  std::size_t line() const { return line_; }

  /// Lets go of the text before the current token. Until then, all tokens stay valid.
  void forgetEarlierTokens() {
    while (lines_.size() > 1) lines_.pop_front();
  }

  /// Gives the current token, and moves on.
  std::string_view next() {
    skipBlanks();
    const std::string_view token = std::exchange(token_, rest_.substr(0, scan()));
    rest_.remove_prefix(token_.size());
    return token;
  }

  bool accept(std::string_view token) {
    if (token_ != token) return false;
    next();
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) expected(concat("'", token, "'"));
  }

  std::string_view word() {
    if (kind_ != Kind::word) expected("a name");
    return next();
  }

  std::int64_t integer() {
    if (kind_ != Kind::integer) expected("an integer");
    std::string_view digits = token_.substr(token_[0] == '-' ? 1 : 0);
    int base = 10;
    if (digits.starts_with("0x") || digits.starts_with("0o")) base = digits[1] == 'x' ? 16 : 8;
    if (base != 10) digits.remove_prefix(2);
    const bool isNegative = token_[0] == '-';
    std::uint64_t size = 0;
    const auto [end, fault] = std::from_chars(digits.begin(), digits.end(), size, base);
    constexpr std::uint64_t largest = infinity;
    if (fault != std::errc() || end != digits.end() || size > largest + (isNegative ? 1 : 0))
      expected("an integer of 64 bits");
    next();
    const auto value = static_cast<std::int64_t>(std::min(size, largest));
    return isNegative ? -value : value;
  }

  [[noreturn]] void expected(const std::string& what) const {
    std::string found(token_.substr(0, 40));
    std::ranges::replace_if(
        found, [](char c) { return c < ' ' || c > '~'; }, '?');
    throw Error(line_,
                concat("expected ", what, ", but found ",
                       kind_ == Kind::end ? "the end of the file" : concat("'", found, "'")));
  }

 private:
  static bool isDigit(char c) { return c >= '0' && c <= '9'; }
  static bool isOfWord(char c) {
    return isDigit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
  }
  char at(std::size_t place) const { return place < rest_.size() ? rest_[place] : '\0'; }

  /// Takes some whole lines, since no token or comment goes past the end of one. Says whether there
  /// were any.
  bool readLines() {
    std::string text = std::exchange(unfinishedLine_, {});
    while (!isAtEnd_) {
      const std::string block = source_();
      isAtEnd_ = block.empty();
      const std::size_t lastBreak = block.rfind('\n');
      text.append(block, 0, lastBreak == std::string::npos ? block.size() : lastBreak + 1);
      if (lastBreak == std::string::npos) continue;
      unfinishedLine_ = block.substr(lastBreak + 1);
      break;
    }
    if (text.empty()) return false;
    rest_ = lines_.emplace_back(std::move(text));
    return true;
  }

  void skipBlanks() {
    bool endsLine = false;
    for (bool inComment = false; !rest_.empty() || readLines(); rest_.remove_prefix(1)) {
      // The break after the last line starts no other.
      line_ += endsLine ? 1 : 0;
      const char c = rest_[0];
      endsLine = c == '\n' || (c == '\r' && at(1) != '\n');
      inComment = !endsLine && (inComment || c == '%');
      if (!inComment && !endsLine && c != ' ' && c != '\t' && c != '\r') return;
    }
  }

  std::size_t endOfWord(std::size_t place) const {
    while (isOfWord(at(place))) ++place;
    return place;
  }

  std::size_t scanNumber() {
    std::size_t end = endOfWord(1);
    if (at(end) == '.' && isDigit(at(end + 1))) end = endOfWord(end + 1);
    const std::string_view text = rest_.substr(0, end);
    const auto isOfReal = [](char c) { return c == '.' || c == 'e' || c == 'E'; };
    const bool isReal =
        std::ranges::any_of(text, isOfReal) && text.find('x') == std::string_view::npos;
    kind_ = isReal ? Kind::real : Kind::integer;
    return isReal && (at(end) == '-' || at(end) == '+') ? endOfWord(end + 1) : end;
  }

  std::size_t scanString() {
    kind_ = Kind::string;
    for (std::size_t end = 1; end < rest_.size() && at(end) != '\n';
         end += at(end) == '\\' ? 2 : 1) {
      if (at(end) == '"') return end + 1;
    }
    throw Error(line_, "a string is not closed");
  }

  /// Notes the next token's kind, and gives its length.
  std::size_t scan() {
    const char c = at(0);
    if (isDigit(c) || (c == '-' && isDigit(at(1)))) return scanNumber();
    if (c == '"') return scanString();
    kind_ = isOfWord(c) ? Kind::word : Kind::symbol;
    if (rest_.empty()) kind_ = Kind::end;
    if (kind_ == Kind::word) return endOfWord(1);
    return (c == ':' || c == '.') && at(1) == c ? 2 : 1;
  }

  Source source_;
  bool isAtEnd_ = false;  // of the source
  std::deque<std::string> lines_;
  std::string unfinishedLine_;
  std::string_view rest_;  // of the last lines
  std::string_view token_;
  Kind kind_ = Kind::end;
  std::size_t line_ = 1;
};

}  // namespace backtrack::flatzinc
