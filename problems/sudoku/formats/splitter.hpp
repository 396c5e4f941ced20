#pragma once

#include <backtrack/problems/line_reader.hpp>

#include "lists.hpp"
#include "tags.hpp"

namespace backtrack::sudoku::detail {

/// The first stage. It splits the input into lines of cells, and holds those that have been looked
/// at but not yet used. Input is read only on demand.
class Splitter {
 public:
  /// How far ahead one can look, which bounds the memory. It is ample for a double-spaced 25x25.
  static constexpr size_t reach = 256;

  Splitter(std::istream& input, const ReadOptions& options)
      : source_(input, maxLineBytes), options_(options) {}

  /// The line so many places ahead. References last until that line is dropped.
  Line& operator[](size_t place) {
    while (place >= lines_.size() && place < reach && !ended_) add(source_.next());
    return place < lines_.size() && place < reach ? lines_[place] : end_;
  }
  bool endsAt(size_t place) { return (*this)[place].kind == Kind::end; }
  void drop(size_t used) { lines_.erase(lines_.begin(), lines_.begin() + std::ptrdiff_t(used)); }

  /// True when nothing read so far bears on the next line, which may then bypass the stages: take
  /// it from `source`, and give it back with `add` if it turns out to need more care.
  bool idle() const { return lines_.empty() && !lists_.active() && !tags_.active() && !skips_; }
  LineReader& source() { return source_; }
  const std::string& firstText() const { return firstText_; }

  void add(optional<Text> raw) {
    ended_ = !raw;
    if (ended_) return lists_.finish();
    const size_t first = lines_.size();
    const std::string text = plainText(*raw);
    if (firstText_.empty()) firstText_ = trimmed(text);
    const bool isTagged = TagScanner::startsTag(trimmed(text)) && !fillsGrid(text, options_);
    if (!lists_.active() && startsSection(trimmed(text))) {
      lines_.push_back({Kind::boundary});
    } else if (isTagged || (tags_.active() && !trimmed(text).empty())) {
      tags_.scan(text, [this](Text content) { addText(content); });
    } else if (!skips_) {
      addText(text);
    }
    for (size_t place = first; place < lines_.size(); ++place) {
      Line& line = lines_[place];
      if (line.number == 0) line.number = source_.lineNumber();
      if (line.key.column != 0) line.record = line.number;
    }
  }

 private:
  // In a file with a [Puzzle] section, the other sections hold a player's progress.
  bool startsSection(Text text) {
    if (text.size() < 5 || text.front() != '[' || text.back() != ']') return false;
    const std::string name = lowered(text.substr(1, text.size() - 2));
    const std::string word = name.substr(0, name.find(' '));
    const auto isInName = [](char c) { return isAlphanumeric(c) || c == ' '; };
    if (!all_of(name, isInName) || !isLetter(name[0]) || isCell(plainCell(word))) return false;
    hasSections_ = hasSections_ || name == "puzzle";
    skips_ = (hasSections_ && !name.starts_with("puzzle")) || name == "solution";
    return true;
  }

  // A '#' is a blank in a row or a puzzle that has no other blank and no word.
  size_t findComment(Text text) const {
    if (none_of(text, [](char c) { return c == '#' || c == '/' || c == '%'; })) return npos;
    const Text content = trimmed(text).substr(text.starts_with('"') ? 1 : 0);
    const Text field = content.substr(0, content.find_first_of(",;\t"));
    const auto holds = [&](Text error) { return contains(text, error) && !contains(text, "# "); };
    if (any_of(Words{",#", "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"}, holds)) return npos;
    const bool hasHashesForBlanks =
        text.find_first_not_of("#123456789 \t,;|") == npos &&
        (usualBox(classify(text, options_).width()) || fillsGrid(field, options_));
    if (hasHashesForBlanks || (field.size() >= 81 && fillsGrid(field, options_))) return npos;
    if (field.starts_with('#') || field.starts_with("//") || field.starts_with("% ")) return 0;
    const size_t start = std::min({text.find(" #"), text.find("\t#"), text.find(" //")});
    // In "Puzzle #3: 4.....8.5" the puzzle is yet to come.
    return start < 15 && isLetter(text[0]) && numberIn(text.substr(start + 2, 1)) ? npos : start;
  }

  // As in "solution: 7821...", from YAML or an INI file.
  static bool isLabelledSolution(Text text) {
    const size_t sign = text.substr(0, 20).find_first_of(":=");
    if (sign == npos || !namesSolution(text.substr(0, sign))) return false;
    const Text value = trimmed(unquoted(text.substr(sign + 1)));
    return value.size() >= 16 && value.find_first_not_of(digits) == npos;
  }

  void addText(Text text) {
    const auto isBare = [&] { return text.size() >= 81 && fillsGrid(text, options_); };
    if ((lists_.active() || !isBare()) && lists_.scan(text, source_.lineNumber())) return;
    const size_t comment = isBare() ? npos : findComment(text);
    if (comment == 0) return lines_.push_back({Kind::comment});
    text = text.substr(0, comment);
    if (isBare()) return lines_.push_back(puzzleIn(text, options_));
    const Text word = trimmed(text);
    const bool holdsPlace = word == "none" || word == "invalid" || word == "null";
    if (holdsPlace) return lines_.push_back(missingPuzzle(word));
    if (isLabelledSolution(word)) return lines_.push_back({Kind::comment});
    // 81 cells may come in three groups, each of which is as long as a damaged puzzle.
    const bool isInThirds = word.size() > 81 && word.size() < 90 && word.find_first_of(" |") == 27;
    if (isInThirds || !table_.scan(text)) lines_.push_back(classify(text, options_));
  }

  LineReader source_;
  const ReadOptions& options_;
  Lines lines_;
  Line end_;
  TableScanner table_{lines_, options_};
  ListScanner lists_{lines_, options_};
  TagScanner tags_{lines_, options_};
  std::string firstText_;
  bool ended_ = false;
  bool hasSections_ = false;
  bool skips_ = false;  // the present section
};

}  // namespace backtrack::sudoku::detail
