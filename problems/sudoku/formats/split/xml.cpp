#include "xml.hpp"

#include <utility>

#include "../sizes.hpp"
#include "values.hpp"

namespace backtrack::sudoku::detail {

void XmlScanner::finish() {
  parser_.finish();
  flushText();
}

void XmlScanner::startElement(Text name, const XmlParser::Attributes& attributes) {
  flushText();
  const std::string key = nested(elements_.empty() ? "" : elements_.back().key, name);
  elements_.push_back({key, ++records_});
  for (const auto& [attribute, value] : attributes) {
    Line& line = lines_.emplace_back(puzzleIn(plainText(value), options_));
    line.number = parser_.lineNumber();
    line.key.name = nested(key, attribute);
    line.record = records_;
    // As in <grid type="solution">.
    const bool marksSolution = value.size() < smallestCells && namesSolution(value);
    if (marksSolution) elements_.back().key = nested(key, value);
  }
  attributes_ = attributes.size();
  justOpened_ = true;
}

void XmlScanner::endElement(XmlParser::Ending ending) {
  using enum XmlParser::Ending;
  const bool holdsValue =
      justOpened_ && (ending == endTag || (ending == emptyTag && attributes_ == 0));
  Line line = holdsValue ? valueOf(plainText(std::exchange(text_, {}))) : Line{Kind::boundary};
  flushText();
  // The attributes of a row would part it from the row before.
  if (line.kind < Kind::title) lines_.resize(lines_.size() - std::min(attributes_, lines_.size()));
  label(lines_.emplace_back(std::move(line)));
  elements_.pop_back();
}

void XmlScanner::addText(Text text) {
  for (size_t end = 0; (end = text.find('\n')) != npos; text.remove_prefix(end + 1)) {
    text_ += text.substr(0, end);
    flushText();
  }
  text_ += text;
}

void XmlScanner::loseTag(Text cause) {
  flushText();
  lines_.push_back(
      lostPuzzle(Role::lost, parser_.lineNumber(), concat("the XML is broken: ", cause)));
}

Line XmlScanner::valueOf(Text content) const {
  if (namesPuzzle(elements_.back().key)) return puzzleIn(content, options_);
  return rowOrPuzzleIn(content, options_);
}

void XmlScanner::flushText() {
  justOpened_ = false;
  const size_t first = lines_.size();
  if (!trimmed(text_).empty()) scanText_(plainText(text_));
  text_.clear();
  for (size_t index = first; index < lines_.size(); ++index) label(lines_[index]);
}

void XmlScanner::label(Line& line) const {
  if (line.number == 0) line.number = parser_.lineNumber();
  if (line.key.name.empty() && !elements_.empty()) line.key.name = elements_.back().key;
  if (elements_.size() > 1) line.record = elements_[elements_.size() - 2].record;
}

}  // namespace backtrack::sudoku::detail
