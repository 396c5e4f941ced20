#include "splitter.hpp"

#include "../sizes.hpp"
#include "../symbols.hpp"
#include "classify.hpp"
#include "values.hpp"

namespace backtrack::sudoku::detail {
namespace {

// What the command prints for a puzzle that has no solution to show.
bool holdsPlaceOfPuzzle(Text word) { return word == "none" || word == "invalid" || word == "null"; }

}  // namespace

Splitter::Splitter(std::istream& input, const ReadOptions& options)
    : source_(input, maxLineBytes),
      options_(options),
      xml_(lines_, options, [this](Text text) { scanText(text); }) {}

bool Splitter::idle() const {
  const bool isInValue = !lists_.brackets().empty() || json_.active() || xml_.active();
  return lines_.empty() && !isInValue && !sections_.skips();
}

void Splitter::readMore() {
  if (json_.active()) {
    const size_t first = lines_.size();
    resumeJson();
    numberFrom(first);
  } else {
    add(source_.next());
  }
}

void Splitter::add(optional<Text> line) {
  const size_t first = lines_.size();
  ended_ = !line;
  if (ended_) {
    xml_.finish();
    lists_.closeCutLists();
    yaml_.finish();
  } else {
    scanLine(*line, true);
  }
  numberFrom(first);
}

// Hands the line to the scanner of its language.
void Splitter::scanLine(Text line, bool mayBeJson) {
  const std::string text = plainText(line);
  const Text content = trimmed(text);
  if (firstText_.empty()) firstText_ = content;
  if (lists_.inBrackets() && code_.startsAnew(text)) lists_.closeCutLists();
  const bool isFree = !lists_.inBrackets() && !xml_.active();
  if (isFree && !sections_.skips() && yaml_.scan(text)) return;
  const bool startsXml = XmlParser::startsTag(content) && !fillsGrid(text, options_);
  if (!lists_.inBrackets() && sections_.start(content)) {
    lines_.push_back({Kind::boundary});
  } else if (startsXml || (xml_.active() && !content.empty())) {
    xml_.scan(line, source_.lineNumber());
  } else if (sections_.skips()) {
    return;
  } else if (isFree && mayBeJson && JsonScanner::startsValue(line) && !isBarePuzzle(text)) {
    json_.start(line);
  } else {
    scanText(text);
  }
}

// What is no JSON is left to the scanner of code, which goes on in the same lists.
void Splitter::resumeJson() {
  const auto rest = json_.resume();
  if (!rest || rest->text.empty()) return;
  if (rest->isWholeLine) return scanLine(rest->text, rest->followsCut);
  const std::string text = plainText(rest->text);
  scanAfterList(code_.scan(text).value_or(text));
}

void Splitter::scanText(Text text) {
  if (!lists_.inBrackets() && isBarePuzzle(text)) {
    lines_.push_back(wholePuzzle(text));
  } else if (const auto rest = code_.scan(text)) {
    scanAfterList(*rest);
  } else {
    scanPlainText(text);
  }
}

// What follows a list on its line is code, unless it is one more puzzle.
void Splitter::scanAfterList(Text text) {
  if (text.size() < classicCells) return;
  Line puzzle = puzzleIn(text.substr(0, findComment(text, options_)), options_);
  if (any_of(puzzle.cells, isBlankCell)) lines_.push_back(std::move(puzzle));
}

void Splitter::scanPlainText(Text text) {
  const size_t comment = findComment(text, options_);
  text = text.substr(0, comment);
  const Text content = trimmed(text);
  if (isBarePuzzle(text)) {
    lines_.push_back(wholePuzzle(text));
  } else if (comment == 0 || isLabelledSolution(content)) {
    lines_.push_back({Kind::comment});
  } else if (holdsPlaceOfPuzzle(content)) {
    lines_.push_back(missingPuzzle(content));
  } else if (isWrittenInBands(content) || !table_.scan(text, source_.lineNumber())) {
    lines_.push_back(classify(text, options_));
  }
}

// A text as long as this is a puzzle even if one of its cells looks like a bracket or a comment.
bool Splitter::isBarePuzzle(Text text) const {
  return text.size() >= classicCells && fillsGrid(text, options_);
}

void Splitter::numberFrom(size_t first) {
  for (size_t place = first; place < lines_.size(); ++place) {
    Line& line = lines_[place];
    if (line.number == 0) line.number = source_.lineNumber();
    if (line.key.column != 0) line.record = line.number;
  }
}

}  // namespace backtrack::sudoku::detail
