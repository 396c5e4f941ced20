#pragma once

#include "table.hpp"

namespace backtrack::sudoku::detail {

/// Turns XML into lines: the text of each element, and the value of each attribute.
class TagScanner {
 public:
  TagScanner(Lines& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  bool active() const { return !elements_.empty() || !tag_.empty(); }
  static bool startsTag(Text text) {
    return text.size() > 1 && text[0] == '<' && (isLetter(text[1]) || isOneOf(text[1], "/?!"));
  }

  /// `addText` is for text that is not the whole of an element.
  void scan(Text text, const auto& addText) {
    // A tag that was cut short ends where a line starts the next.
    if (tag_.size() > 1 && tag_[1] != '!' && startsTag(trimmed(text))) scan("/>", addText);
    bool justOpened = false;
    do {
      const Text content = text.substr(0, tag_.empty() ? text.find('<') : 0);
      text.remove_prefix(content.size());
      const bool isWhole = justOpened && text.starts_with("</");
      const size_t first = lines_.size();
      if (!isWhole && !trimmed(content).empty()) addText(content);
      for (size_t index = first; index < lines_.size(); ++index) label(lines_[index]);
      const Text closer = (tag_.empty() ? text : tag_).starts_with("<!--") ? "-->" : ">";
      const size_t end = text.find(closer);
      if (!text.empty() && tag_.size() < maxLineBytes) tag_.append(text.substr(0, end)).append(" ");
      if (end == npos) return;
      text.remove_prefix(end + closer.size());
      const std::string tag = std::exchange(tag_, {});
      if (tag.starts_with("<![CDATA[")) addText(tag.substr(9, tag.rfind("]]") - 9));
      if (tag[1] == '/') close(isWhole ? valueOf(content) : Line{Kind::boundary});
      justOpened = isLetter(tag[1]) && open(tag);
    } while (!text.empty());
  }

 private:
  struct Element {
    std::string key;
    size_t record;  // that of the values inside it
  };

  Line valueOf(Text content) const {
    return (namesPuzzle(elements_.back().key) ? puzzleIn : rowOrPuzzleIn)(content, options_);
  }

  bool open(Text tag) {
    const bool isEmpty = tag.ends_with("/ ");
    if (elements_.size() == 64) elements_.pop_back();  // HTML leaves some unclosed
    const Text name = tag.substr(1, tag.find_first_of(" \t/") - 1);
    const std::string key = nested(elements_.empty() ? "" : elements_.back().key, name);
    elements_.push_back({key, ++records_});
    attributes_ = 0;
    for (size_t start = 0; (start = tag.find_first_of("\"'")) != npos; ++attributes_) {
      const size_t end = std::min(tag.find(tag[start], start + 1), tag.size() - 1);
      const Text value = tag.substr(start + 1, end - start - 1);
      const Words before = wordsAroundPuzzle(tag.substr(0, start));
      Line& line = lines_.emplace_back(puzzleIn(value, options_));
      line.key.name = nested(key, before.empty() ? "" : before.back());
      line.record = records_;
      if (value.size() < 16 && namesSolution(value)) elements_.back().key = nested(key, value);
      tag.remove_prefix(end + 1);
    }
    if (isEmpty) close(attributes_ == 0 ? missingPuzzle("") : Line{Kind::boundary});
    return !isEmpty;
  }

  void close(Line line) {
    if (elements_.empty()) return;
    // The attributes of a row would part it from the row before.
    if (line.kind < Kind::title)
      lines_.resize(lines_.size() - std::min(attributes_, lines_.size()));
    label(lines_.emplace_back(std::move(line)));
    elements_.pop_back();
  }

  void label(Line& line) const {
    if (line.key.name.empty() && !elements_.empty()) line.key.name = elements_.back().key;
    if (elements_.size() > 1) line.record = elements_[elements_.size() - 2].record;
  }

  Lines& lines_;
  const ReadOptions& options_;
  std::vector<Element> elements_;
  std::string tag_;        // the part of a tag that has been read
  size_t attributes_ = 0;  // of the element that opened last
  size_t records_ = 0;
};

}  // namespace backtrack::sudoku::detail
