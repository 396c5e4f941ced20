#pragma once

#include <backtrack/problems/detail/line_reader.hpp>

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "line.hpp"
#include "lists.hpp"
#include "plain_text.hpp"
#include "symbols.hpp"

namespace backtrack::sudoku::detail {

/// The classified lines that have been looked at but not yet used. Input is read only on demand.
class Window {
 public:
  /// How far ahead one can look, which bounds the memory. It is ample for a double-spaced 25x25.
  static constexpr std::size_t reach = 256;

  Window(std::istream& input, const ReadOptions& options)
      : source_(input, maxLineBytes), options_(&options), lists_(options, lines_) {}
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// The line so many places ahead. References last until that line is dropped.
  Line& operator[](std::size_t index) {
    while (index < reach && index >= lines_.size() && !ended_) {
      if (const auto text = nextText()) add(*text);
    }
    return index < reach && index < lines_.size() ? lines_[index] : end_;
  }

  bool is(std::size_t index, LineKind kind) { return (*this)[index].kind == kind; }

  void drop(std::size_t count) {
    for (; count > 0; --count) lines_.pop_front();
  }

  /// True when nothing read so far bears on the next line, which may then bypass the window:
  /// take it with `nextText`, and give it back with `add` if it turns out to need more care.
  bool idle() const { return lines_.empty() && !lists_.active() && !skippingSection_ && !ended_; }
  std::size_t lineNumber() const { return source_.lineNumber(); }

  std::optional<std::string_view> nextText() {
    const auto text = source_.next();
    if (!text) {
      lists_.finish();
      ended_ = true;
    }
    return text;
  }

  void add(std::string_view text) {
    const std::string plain = plainText(text);
    const std::string_view content = trimmed(plain);
    if (isSpacing(isEmptyLine(plain))) return;
    if (!lists_.active() && startsSection(content)) {
      lines_.push_back({.kind = LineKind::boundary, .number = lineNumber()});
    } else if (skippingSection_ || lists_.scan(plain, lineNumber())) {
      return;
    } else if (content.starts_with('<') && content.ends_with('>')) {
      addElements(content);
    } else {
      lines_.push_back(classifyLine(plain, *options_));
      lines_.back().number = lineNumber();
    }
  }

  /// Leaves out so many empty lines after each line from `index` on, until one has fewer.
  void undoSpacing(std::size_t index, std::size_t emptyLines) {
    spacing_ = emptyLines;
    spacingDue_ = 0;
    std::deque<Line> rest(lines_.begin() + static_cast<std::ptrdiff_t>(index), lines_.end());
    lines_.resize(index);
    for (Line& line : rest) {
      if (!isSpacing(line.kind == LineKind::empty)) lines_.push_back(std::move(line));
    }
  }
  bool undoesSpacing() const { return spacing_ > 0; }

 private:
  bool isSpacing(bool isEmpty) {
    if (isEmpty) return spacingDue_ > 0 && spacingDue_-- > 0;
    if (spacingDue_ > 0) spacing_ = 0;
    spacingDue_ = spacing_;
    return false;
  }

  // In a file with a [Puzzle] section, the other sections hold a player's progress.
  bool startsSection(std::string_view text) {
    if (text.size() < 5 || text.front() != '[' || text.back() != ']') return false;
    const std::string name = lowered(text.substr(1, text.size() - 2));
    const auto isInName = [](char c) { return isAlphanumeric(c) || c == ' '; };
    const bool isWord = countWhere(name.substr(0, 3), isLetter) == 3 && plainCell(name) != ".";
    if (!isWord || !std::ranges::all_of(name, isInName) || name.starts_with("nan ")) return false;
    sawPuzzleSection_ = sawPuzzleSection_ || name == "puzzle";
    skippingSection_ = sawPuzzleSection_ && !name.starts_with("puzzle");
    return true;
  }

  // One line of XML may hold many elements, each with a puzzle.
  void addElements(std::string_view text) {
    while (!text.empty()) {
      const std::string_view element = text.substr(0, text.find('<', 1));
      text.remove_prefix(element.size());
      Line line = classifyLine(element, *options_);
      line.number = lineNumber();
      if (line.kind == LineKind::puzzle && !element.starts_with("<solution")) {
        lines_.push_back(std::move(line));
      }
    }
  }

  backtrack::input::detail::LineReader source_;
  const ReadOptions* options_;
  std::deque<Line> lines_;
  ListScanner lists_;
  Line end_;
  bool ended_ = false;
  std::size_t spacing_ = 0;
  std::size_t spacingDue_ = 0;
  bool sawPuzzleSection_ = false;
  bool skippingSection_ = false;
};

}  // namespace backtrack::sudoku::detail
