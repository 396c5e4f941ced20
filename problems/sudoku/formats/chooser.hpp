#pragma once

#include <cstdint>
#include <map>

#include "find/finder.hpp"

namespace backtrack::sudoku::detail {

/// Thrown where the input as a whole cannot be read.
struct Refusal : InputError {
  using InputError::InputError;
};

/// The third stage. It decides once, for each column, key or tag, whether it holds puzzles.
class Chooser {
 public:
  Chooser(Splitter& lines, Finder& finder, const ReadOptions& options)
      : lines_(lines), finder_(finder), options_(options) {}

  /// Takes one step, and gives a puzzle if that leads to one.
  optional<Line> step();

  bool idle() const { return waiting_.empty(); }
  /// Where the last puzzle stood.
  const optional<Key>& lastKey() const { return lastKey_; }
  /// What an input holds in place of puzzles, as the end of a message.
  std::string describeContent() const;

 private:
  // What the first values under a key show.
  struct Survey {
    Key key;
    bool isNamed;  // its name, or an earlier decision, says that it holds puzzles
    bool isChosen;
    size_t line = 0;  // of the first value that is a grid, if any is
    size_t record = 0;
    std::vector<std::uint8_t> clues{};  // of that grid, if it is valid
    Likeness best = Likeness::missing;
    bool isUnsolved = false;

    bool hasGrid() const { return best > Likeness::scrap; }
  };

  bool isKnown(const Key& key) const { return key.name.empty() || holdsPuzzles_.contains(key); }
  bool isWanted(const Key& key) const;
  bool isPassedOver(const Key& key) const;
  bool isSolutionAlone(const Line& value) const;
  optional<Line> ifWanted(Line value);

  void decide();
  std::vector<Survey> survey();
  Survey& surveyOf(const Key& key, std::vector<Survey>& surveys) const;
  void examine(const Line& value, Survey& survey) const;
  void choose(std::vector<Survey>& surveys) const;
  static void settle(Survey& one, Survey& other);

  Splitter& lines_;
  Finder& finder_;
  const ReadOptions& options_;
  Lines waiting_;
  std::map<Key, bool> holdsPuzzles_;
  optional<Key> lastKey_;
  std::string names_;  // of the keys that were passed over before any puzzle
  bool sawSolutions_ = false;
};

}  // namespace backtrack::sudoku::detail
