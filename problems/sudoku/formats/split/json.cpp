#include "json.hpp"

#include <iterator>
#include <nlohmann/json.hpp>

namespace backtrack::sudoku::detail {
namespace {

// The parser cannot pause. So it is stopped after a value, and a new one starts with a text that
// leaves it in the same state, such as [{"":[null for a list in an object in a list.
std::string contextFor(Text brackets) {
  std::string context;
  for (const char bracket : brackets) context += bracket == '{' ? "{\"\":" : "[";
  return context + "null";
}

bool isJsonSeparator(char c) { return c == ',' || c == ':' || isSpace(c); }
bool endsJsonWord(char c) { return c == ',' || c == ']' || c == '}' || isSpace(c); }

}  // namespace

// The input of the parser: the context, and then the lines. It reads no line before it must.
class JsonScanner::Characters {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  Characters(JsonScanner& scanner, Text context) : scanner_(&scanner), context_(context) {}

  char operator*() const {
    if (!context_.empty()) return context_[0];
    return scanner_->read_ < scanner_->line_.size() ? scanner_->line_[scanner_->read_] : '\n';
  }

  Characters& operator++() {
    if (context_.empty()) {
      ++scanner_->read_;
    } else {
      context_.remove_prefix(1);
    }
    return *this;
  }

  // The parser compares only with the end.
  bool operator==(const Characters& /*end*/) const {
    const bool isLineUsed = context_.empty() && scanner_->read_ > scanner_->line_.size();
    return isLineUsed && !scanner_->moveToNextLine();
  }

 private:
  JsonScanner* scanner_;
  Text context_;
};

// Passes on what the parser finds. Returning false stops it.
class JsonScanner::Events final : public nlohmann::json::json_sax_t {
 public:
  explicit Events(JsonScanner& scanner)
      : scanner_(scanner),
        lists_(scanner.lists_),
        linesBefore_(scanner.lines_.size()),
        inContext_(!scanner.context_.empty()) {}

  bool isPaused() const { return isPaused_; }

  bool start_array(size_t /*size*/) override { return open('['); }
  bool start_object(size_t /*size*/) override { return open('{'); }
  bool end_array() override { return close(); }
  bool end_object() override { return close(); }

  bool key(string_t& name) override {
    if (inContext_) return true;
    if (!trimmed(unread()).starts_with(':')) return false;  // as in C's {"1..4", ".4.."}
    lists_.setKey(plainText(name));
    scanner_.accepted_ = scanner_.read_;
    return true;
  }

  bool string(string_t& value) override {
    std::string text = plainText(value);
    // The rows of a grid are read as one line, with bars between them.
    std::ranges::replace_if(
        text, [](char c) { return c == '\n' || c == '\r'; }, '|');
    lists_.addValue(text);
    return endValue(scanner_.read_);
  }

  bool null() override {
    if (std::exchange(inContext_, false)) return true;
    if (!endsWord(scanner_.read_)) return false;
    lists_.addNull();
    return endValue(scanner_.read_);
  }

  bool boolean(bool /*value*/) override { return word(scanner_.read_); }
  bool number_integer(number_integer_t /*value*/) override { return number(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return number(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return number();
  }
  bool binary(binary_t& /*value*/) override { return false; }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  Text unread() const { return scanner_.line_.substr(scanner_.read_); }

  bool open(char bracket) {
    if (inContext_) return true;
    if (lists_.brackets().size() == deepestNesting) return false;
    lists_.open(bracket);
    scanner_.accepted_ = scanner_.read_;
    return true;
  }

  bool close() {
    lists_.close();
    return endValue(scanner_.read_);
  }

  // The parser has read one character past a number.
  bool number() { return word(scanner_.read_ - 1); }

  // The parser takes the 0 of 0400 for a number, and only then fails.
  bool endsWord(size_t end) const {
    return end == scanner_.line_.size() || endsJsonWord(scanner_.line_[end]);
  }

  // A number is passed on as it is written, since its 81 digits may be a puzzle.
  bool word(size_t end) {
    if (!endsWord(end)) return false;
    size_t start = scanner_.accepted_;
    while (isJsonSeparator(scanner_.line_[start])) ++start;
    lists_.addValue(scanner_.line_.substr(start, end - start));
    return endValue(end);
  }

  // Pauses at the end of a line, once there is something new for the next stage.
  bool endValue(size_t end) {
    scanner_.accepted_ = end;
    if (!lists_.inBrackets()) return false;
    const bool hasNews = scanner_.lines_.size() > linesBefore_;
    isPaused_ = hasNews && scanner_.line_.find_first_not_of(", \t", end) == npos;
    return !isPaused_;
  }

  JsonScanner& scanner_;
  ListBuilder& lists_;
  size_t linesBefore_;
  bool inContext_;
  bool isPaused_ = false;
};

bool JsonScanner::startsValue(Text line) {
  line = trimmed(line);
  return !line.starts_with('(') && CodeScanner::startsList(line);
}

void JsonScanner::start(Text line) {
  active_ = true;
  isCut_ = false;
  context_.clear();
  line_ = line;
  read_ = accepted_ = 0;
}

optional<JsonScanner::Rest> JsonScanner::resume() {
  Events events(*this);
  nlohmann::json::sax_parse(Characters(*this, context_), Characters(*this, ""), &events);
  if (events.isPaused()) {
    context_ = contextFor(lists_.brackets());
    read_ = accepted_;
    return nullopt;
  }
  active_ = false;
  const bool isWholeLine = accepted_ == 0;
  if (!isWholeLine) code_.noteEnd(line_.substr(0, accepted_));
  return Rest{line_.substr(accepted_), isWholeLine, isCut_};
}

bool JsonScanner::moveToNextLine() {
  if (isCut_) return false;
  code_.noteEnd(line_);
  const optional<Text> line = source_.next();
  line_ = line.value_or("");
  accepted_ = 0;
  isCut_ = !line || code_.startsAnew(line_);
  read_ = isCut_ ? line_.size() + 1 : 0;
  return !isCut_;
}

}  // namespace backtrack::sudoku::detail
