#pragma once

#include "code.hpp"
#include "lists.hpp"

namespace backtrack::sudoku::detail {

/// Reads a JSON value with nlohmann_json's SAX parser, a few lines at a time, so that the memory
/// does not grow with the value.
class JsonScanner {
 public:
  JsonScanner(LineReader& source, const Lines& lines, ListBuilder& lists, CodeScanner& code)
      : source_(source), lines_(lines), lists_(lists), code_(code) {}

  /// What the parser did not take: the rest of a line after the value, or from where it is not
  /// JSON.
  struct Rest {
    Text text;
    bool isWholeLine;
    bool followsCut;  // the value was cut short before it, so it may start another
  };

  static bool startsValue(Text line);
  bool active() const { return active_; }

  /// Starts on the line that the source gave last.
  void start(Text line);

  /// Reads on until there are new lines. Gives a rest when it is no longer active.
  optional<Rest> resume();

 private:
  class Characters;
  class Events;

  bool moveToNextLine();

  LineReader& source_;
  const Lines& lines_;
  ListBuilder& lists_;
  CodeScanner& code_;
  bool active_ = false;
  bool isCut_ = false;   // the value ends before this line, or with the input
  std::string context_;  // what the parser must read before it goes on in the line
  Text line_;
  size_t read_ = 0;      // characters of the line that the parser has read, with its end
  size_t accepted_ = 0;  // those that it has made into events
};

}  // namespace backtrack::sudoku::detail
