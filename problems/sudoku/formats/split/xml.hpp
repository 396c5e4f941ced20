#pragma once

#include <backtrack/problems/sudoku/text.hpp>
#include <functional>

#include "../line.hpp"
#include "xml_parser.hpp"

namespace backtrack::sudoku::detail {

/// Turns XML into lines: the text of each element, and the value of each attribute.
class XmlScanner : private XmlParser::Listener {
 public:
  /// Takes a line of text that is not the whole of an element, and adds its lines.
  using TextScanner = std::function<void(Text)>;

  XmlScanner(Lines& lines, const ReadOptions& options, TextScanner scanText)
      : lines_(lines), options_(options), scanText_(std::move(scanText)) {}

  bool active() const { return !elements_.empty() || parser_.inTag(); }

  void scan(Text line, size_t number) { parser_.parse(line, number); }
  void finish();

 private:
  struct Element {
    std::string key;
    size_t record;  // that of the values inside it
  };

  void startElement(Text name, const XmlParser::Attributes& attributes) override;
  void endElement(XmlParser::Ending ending) override;
  void addText(Text text) override;
  void loseTag(Text cause) override;

  Line valueOf(Text content) const;
  void flushText();
  void label(Line& line) const;

  Lines& lines_;
  const ReadOptions& options_;
  TextScanner scanText_;
  XmlParser parser_{*this};
  std::vector<Element> elements_;
  std::string text_;         // since the last tag or line end
  bool justOpened_ = false;  // that was the start of an element
  size_t attributes_ = 0;    // of the element that opened last
  size_t records_ = 0;
};

}  // namespace backtrack::sudoku::detail
