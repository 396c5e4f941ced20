#pragma once

#include <backtrack/problems/line_reader.hpp>

#include "code.hpp"
#include "json.hpp"
#include "lists.hpp"
#include "remarks.hpp"
#include "table.hpp"
#include "xml.hpp"
#include "yaml.hpp"

namespace backtrack::sudoku::detail {

/// The first stage. It splits the input into lines of cells, and holds those that have been looked
/// at but not yet used. Input is read only on demand.
class Splitter {
 public:
  /// How far ahead one can look, which bounds the memory. It is ample for a double-spaced 25x25.
  static constexpr size_t reach = 256;

  Splitter(std::istream& input, const ReadOptions& options);

  /// The line so many places ahead. References last until that line is dropped.
  Line& operator[](size_t place) {
    while (place >= lines_.size() && place < reach && !ended_) readMore();
    return place < lines_.size() && place < reach ? lines_[place] : end_;
  }
  bool endsAt(size_t place) { return (*this)[place].kind == Kind::end; }
  void drop(size_t used) { lines_.erase(lines_.begin(), lines_.begin() + std::ptrdiff_t(used)); }

  /// True when nothing read so far bears on the next line, which may then bypass the stages: take
  /// it from `source`, and give it back with `add` if it turns out to need more care.
  bool idle() const;
  LineReader& source() { return source_; }
  /// Takes the source's next line, or its end.
  void add(optional<Text> line);

  const std::string& firstText() const { return firstText_; }

 private:
  void readMore();
  void resumeJson();
  void scanLine(Text line, bool mayBeJson);
  void scanText(Text text);
  void scanAfterList(Text text);
  void scanPlainText(Text text);
  bool isBarePuzzle(Text text) const;
  void numberFrom(size_t first);

  LineReader source_;
  const ReadOptions& options_;
  Lines lines_;
  Line end_;
  Sections sections_;
  TableScanner table_{lines_, options_};
  ListBuilder lists_{lines_, source_, options_};
  CodeScanner code_{lists_, options_};
  JsonScanner json_{source_, lines_, lists_, code_};
  YamlScanner yaml_{lists_, code_};
  XmlScanner xml_;
  std::string firstText_;
  bool ended_ = false;
};

}  // namespace backtrack::sudoku::detail
