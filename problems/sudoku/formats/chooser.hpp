#pragma once

#include <map>

#include "finder.hpp"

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

  bool idle() const { return waiting_.empty(); }
  /// Where the last puzzle stood.
  const optional<Key>& lastKey() const { return lastKey_; }
  /// What an input holds in place of puzzles, as the end of a message.
  std::string describeContent() const {
    if (!names_.empty()) return "; it has values under" + names_ + "; --field names one to read";
    return lines_.firstText().empty() ? "" : "; its text starts with " + quote(lines_.firstText());
  }

  /// Takes one step, and gives a puzzle if that leads to one.
  optional<Line> step() {
    if (waiting_.empty()) {
      // What stands under a key that was passed over need not be made into a grid.
      const Key& key = lines_[0].key;
      const bool isPassedOver = lastKey_ && !key.name.empty() && isKnown(key) && !isWanted(key);
      if (isPassedOver) lines_.drop(1);
      auto value = isPassedOver ? nullopt : finder_.step();
      if (!value) return nullopt;
      if (isSolutionAlone(*value)) {
        value->fault = emptyPlace;
        return value;
      }
      if (!options_.field.empty() || isKnown(value->key)) return ifWanted(std::move(*value));
      waiting_.push_back(std::move(*value));
      decide();
    }
    auto value = ifWanted(std::move(waiting_.front()));
    waiting_.pop_front();
    return value;
  }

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
  };

  bool isKnown(const Key& key) const { return key.name.empty() || holdsPuzzles_.contains(key); }

  bool isWanted(const Key& key) const {
    if (options_.field.empty()) return key.name.empty() || (isKnown(key) && holdsPuzzles_.at(key));
    const std::string number = key.column != 0 ? concat(key.column, ".") : "";
    const std::string path = concat(".", key.name.empty() ? "1" : key.name, ".", number);
    return contains(lowered(path), lowered("." + options_.field + "."));
  }

  // In a table, a row that ends after its solution has lost its puzzle.
  bool isSolutionAlone(const Line& value) const {
    Entry entry;
    const bool isInTable = sawSolutions_ && lastKey_ && lastKey_->column > 1;
    return isInTable && value.key.name.empty() && decode(value, options_, entry) == Likeness::full;
  }

  optional<Line> ifWanted(Line&& value) {
    if (isWanted(value.key)) {
      lastKey_ = value.key;
      return std::move(value);
    }
    if (lastKey_ || value.key.name.empty() || names_.size() > 80) return nullopt;
    if (!contains(names_, quote(value.key.name))) names_ += " " + quote(value.key.name);
    return nullopt;
  }

  void examine(const Line& value, Survey& survey) const {
    Entry entry;
    const Likeness likeness = decode(value, options_, entry);
    const bool isLost = survey.isNamed && value.fault == emptyPlace;
    survey.isUnsolved = isLost || (likeness > Likeness::scrap && likeness != Likeness::full);
    if (survey.line == 0 || (survey.best <= Likeness::scrap && likeness > Likeness::scrap)) {
      std::tie(survey.line, survey.record) = std::pair(value.number, value.record);
      survey.clues = entry.grid.cells;
    }
    survey.best = std::max(survey.best, likeness);
  }

  // Reads to the end of the line or the document; and further, until there is an unsolved grid.
  std::vector<Survey> survey() {
    std::vector<Survey> keys;
    bool isEnough = lastKey_.has_value();
    for (size_t index = 0; index < mostValuesSurveyed; ++index) {
      while (index == waiting_.size()) {
        if ((isEnough && lines_.idle()) || lines_.endsAt(0)) return keys;
        if (auto value = finder_.step()) waiting_.push_back(std::move(*value));
      }
      const Key& key = waiting_[index].key;
      isEnough = isEnough || key.name.empty();
      if (key.name.empty() || (isKnown(key) && !isWanted(key))) continue;
      const bool isUsual = lastKey_ && key.column == std::max<size_t>(lastKey_->column, 1);
      const bool isNamed = isUsual || isKnown(key) || namesPuzzle(key.name);
      auto found = std::ranges::find(keys, key, &Survey::key);
      if (found == keys.end()) found = keys.insert(found, {key, isNamed, isKnown(key)});
      if (!found->isUnsolved) examine(waiting_[index], *found);
      isEnough = isEnough || found->isUnsolved;
    }
    return keys;
  }

  // Two keys of one record may hold different puzzles. Otherwise a name must tell which is meant.
  static void settle(Survey& one, Survey& other) {
    const auto keeps = [](int clue, int value) { return clue == 0 || clue == value; };
    const bool areValid = !one.clues.empty() && !other.clues.empty();
    const bool areVersions = std::ranges::equal(one.clues, other.clues, keeps) ||
                             std::ranges::equal(other.clues, one.clues, keeps);
    const bool inTable = one.key.column != 0;
    if (!inTable && areValid && !areVersions) return;
    if (one.isNamed != other.isNamed) {
      (one.isNamed ? other : one).isChosen = false;
    } else if (one.clues != other.clues && (inTable ? !other.clues.empty() : areValid)) {
      const std::string both = quote(one.key.name) + " or under " + quote(other.key.name);
      throw Refusal(one.line, "the puzzles may be under " + both + "; choose with --field");
    } else if (inTable) {
      other.isChosen = false;
    }
  }

  void decide() {
    if (holdsPuzzles_.size() > 10 * mostValuesSurveyed) holdsPuzzles_.clear();  // to bound memory
    std::vector<Survey> keys = survey();
    const bool hasGrid = any_of(keys, [](const Survey& key) { return key.best > Likeness::scrap; });
    for (Survey& each : keys) each.isChosen |= each.isUnsolved && !namesSolution(each.key.name);
    const bool isSettled = any_of(keys, &Survey::isChosen);
    // Failing that: an open grid of any name, a puzzle's name, or a full grid that solves nothing.
    for (Survey& each : keys) {
      const bool isLikely = each.isNamed ? hasGrid : each.best == Likeness::full && !sawSolutions_;
      const bool isOnlyPuzzle = each.best == Likeness::open && !lastKey_;
      if (!isSettled) each.isChosen = isOnlyPuzzle || (isLikely && !namesSolution(each.key.name));
    }
    for (auto one = keys.begin(); one != keys.end(); ++one) {
      for (auto other = one + 1; other != keys.end() && one->isChosen; ++other) {
        if (other->isChosen && one->record == other->record) settle(*one, *other);
      }
      // A grid may yet come under a key that has had none, but a table has only one such column.
      const bool isFinal = one->isChosen || one->best > Likeness::scrap;
      if (isFinal || (one->key.column != 0 && hasGrid)) holdsPuzzles_[one->key] = one->isChosen;
      sawSolutions_ = sawSolutions_ || (!one->isChosen && one->best == Likeness::full);
    }
  }

  static constexpr size_t mostValuesSurveyed = 1000;
  Splitter& lines_;
  Finder& finder_;
  const ReadOptions& options_;
  Lines waiting_;
  std::map<Key, bool> holdsPuzzles_;
  optional<Key> lastKey_;
  std::string names_;
  bool sawSolutions_ = false;
};

}  // namespace backtrack::sudoku::detail
