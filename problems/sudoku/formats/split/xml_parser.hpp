#pragma once

#include <memory>
#include <utility>

#include "../vocabulary.hpp"

namespace backtrack::sudoku::detail {

/// Feeds lines to Expat, and starts it anew after an error, so that a broken tag costs only itself.
///
/// The lines are parsed as the content of one outer element. So documents may follow each other,
/// and a declaration is an error that is passed over. Hence no entity is ever defined or loaded.
class XmlParser {
 public:
  using Attributes = std::vector<std::pair<Text, Text>>;

  /// How an element ends: with </a>, as <a/>, or with no tag of its own.
  enum class Ending { endTag, emptyTag, unclosed };

  class Listener {
   public:
    virtual void startElement(Text name, const Attributes& attributes) = 0;
    virtual void endElement(Ending ending) = 0;
    /// Any piece of the text between tags, with its line ends.
    virtual void addText(Text text) = 0;
    /// A tag that may have held a puzzle cannot be read.
    virtual void loseTag(Text cause) = 0;

   protected:
    ~Listener() = default;
  };

  explicit XmlParser(Listener& listener);
  ~XmlParser();

  static bool startsTag(Text text);

  void parse(Text line, size_t number);
  void finish();

  /// Whether the last line ended within a tag or a comment.
  bool inTag() const { return used_ < text_.size(); }
  /// Where the present event starts.
  size_t lineNumber() const { return lineNumber_; }

 private:
  struct Expat;

  void restart();
  void feed(bool isAtEnd);
  void recover();
  void startElement(Text name, const Attributes& attributes);
  void endElement(Ending ending);
  void useUpTo(size_t end);

  Listener& listener_;
  std::unique_ptr<Expat> expat_;   // none until it is needed, or after an error
  std::vector<std::string> open_;  // the names of the open elements
  std::string text_;
  size_t used_ = 0;  // of the text, by events
  size_t fed_ = 0;   // of the text, to Expat
  size_t lineNumber_ = 0;
};

}  // namespace backtrack::sudoku::detail
