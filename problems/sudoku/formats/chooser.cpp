#include "chooser.hpp"

#include "decode.hpp"
#include "split/values.hpp"

namespace backtrack::sudoku::detail {
namespace {

// These bound the memory, and the message that lists the names.
constexpr size_t mostValuesSurveyed = 1000;
constexpr size_t mostKeysRemembered = 10'000;
constexpr size_t longestListOfNames = 80;

// Whether one grid is the other with more cells filled.
bool areStatesOfOnePuzzle(const std::vector<std::uint8_t>& one,
                          const std::vector<std::uint8_t>& other) {
  const auto keeps = [](int clue, int value) { return clue == 0 || clue == value; };
  return std::ranges::equal(one, other, keeps) || std::ranges::equal(other, one, keeps);
}

}  // namespace

optional<Line> Chooser::step() {
  if (waiting_.empty()) {
    // What stands under a key that was passed over need not be made into a grid.
    if (lastKey_ && isPassedOver(lines_[0].key)) {
      lines_.drop(1);
      return nullopt;
    }
    auto value = finder_.step();
    if (!value || value->role != Role::value) return value;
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

std::string Chooser::describeContent() const {
  if (!names_.empty()) return "; it has values under" + names_ + "; --field names one to read";
  return lines_.firstText().empty() ? "" : "; its text starts with " + quote(lines_.firstText());
}

bool Chooser::isWanted(const Key& key) const {
  if (options_.field.empty()) return key.name.empty() || (isKnown(key) && holdsPuzzles_.at(key));
  const std::string number = key.column != 0 ? concat(key.column, ".") : "";
  const std::string path = concat(".", key.name.empty() ? "1" : key.name, ".", number);
  return contains(lowered(path), lowered("." + options_.field + "."));
}

bool Chooser::isPassedOver(const Key& key) const {
  return !key.name.empty() && isKnown(key) && !isWanted(key);
}

// In a table, a row that ends after its solution has lost its puzzle.
bool Chooser::isSolutionAlone(const Line& value) const {
  Entry entry;
  const bool isInTable = sawSolutions_ && lastKey_ && lastKey_->column > 1;
  return isInTable && value.key.name.empty() && decode(value, options_, entry) == Likeness::full;
}

optional<Line> Chooser::ifWanted(Line value) {
  if (value.role != Role::value) return value;
  if (isWanted(value.key)) {
    lastKey_ = value.key;
    return value;
  }
  if (lastKey_ || value.key.name.empty() || names_.size() > longestListOfNames) return nullopt;
  if (!contains(names_, quote(value.key.name))) names_ += " " + quote(value.key.name);
  return nullopt;
}

void Chooser::decide() {
  if (holdsPuzzles_.size() > mostKeysRemembered) holdsPuzzles_.clear();
  std::vector<Survey> surveys = survey();
  choose(surveys);
  const bool hasGrid = any_of(surveys, &Survey::hasGrid);
  for (auto one = surveys.begin(); one != surveys.end(); ++one) {
    for (auto other = one + 1; other != surveys.end() && one->isChosen; ++other) {
      if (other->isChosen && one->record == other->record) settle(*one, *other);
    }
    // A grid may yet come under a key that has had none, but a table has only one such column.
    const bool isFinal = one->isChosen || one->hasGrid() || (one->key.column != 0 && hasGrid);
    if (isFinal) holdsPuzzles_[one->key] = one->isChosen;
    sawSolutions_ = sawSolutions_ || (!one->isChosen && one->best == Likeness::full);
  }
}

// Reads to the end of the line or the document; and further, until there is an unsolved grid.
std::vector<Chooser::Survey> Chooser::survey() {
  std::vector<Survey> surveys;
  bool isEnough = lastKey_.has_value();
  for (size_t index = 0; index < mostValuesSurveyed; ++index) {
    while (index == waiting_.size()) {
      if ((isEnough && lines_.idle()) || lines_.endsAt(0)) return surveys;
      if (auto value = finder_.step()) waiting_.push_back(std::move(*value));
    }
    const Line& value = waiting_[index];
    if (value.role != Role::value) continue;
    isEnough = isEnough || value.key.name.empty();
    if (value.key.name.empty() || isPassedOver(value.key)) continue;
    Survey& survey = surveyOf(value.key, surveys);
    if (!survey.isUnsolved) examine(value, survey);
    isEnough = isEnough || survey.isUnsolved;
  }
  return surveys;
}

Chooser::Survey& Chooser::surveyOf(const Key& key, std::vector<Survey>& surveys) const {
  const auto found = std::ranges::find(surveys, key, &Survey::key);
  if (found != surveys.end()) return *found;
  const bool isUsualColumn = lastKey_ && key.column == std::max<size_t>(lastKey_->column, 1);
  const bool isNamed = isUsualColumn || isKnown(key) || namesPuzzle(key.name);
  surveys.push_back({key, isNamed, isKnown(key)});
  return surveys.back();
}

void Chooser::examine(const Line& value, Survey& survey) const {
  Entry entry;
  const Likeness likeness = decode(value, options_, entry);
  const bool isGrid = likeness > Likeness::scrap;
  const bool isLost = survey.isNamed && value.fault == emptyPlace;
  survey.isUnsolved = isLost || (isGrid && likeness != Likeness::full);
  if (survey.line == 0 || (isGrid && !survey.hasGrid())) {
    survey.line = value.number;
    survey.record = value.record;
    survey.clues = entry.grid.cells;
  }
  survey.best = std::max(survey.best, likeness);
}

// Chooses the keys with unsolved grids. Failing that: an open grid under any name, a grid under a
// puzzle's name, or a full grid that solves nothing.
void Chooser::choose(std::vector<Survey>& surveys) const {
  for (Survey& each : surveys) each.isChosen |= each.isUnsolved && !namesSolution(each.key.name);
  if (any_of(surveys, &Survey::isChosen)) return;
  const bool hasGrid = any_of(surveys, &Survey::hasGrid);
  for (Survey& each : surveys) {
    const bool isLikely = each.isNamed ? hasGrid : each.best == Likeness::full && !sawSolutions_;
    const bool isOnlyPuzzle = each.best == Likeness::open && !lastKey_;
    each.isChosen = isOnlyPuzzle || (isLikely && !namesSolution(each.key.name));
  }
}

// Two keys of one record may hold different puzzles. Otherwise a name must tell which is meant.
void Chooser::settle(Survey& one, Survey& other) {
  const bool areValid = !one.clues.empty() && !other.clues.empty();
  const bool inTable = one.key.column != 0;
  if (!inTable && areValid && !areStatesOfOnePuzzle(one.clues, other.clues)) return;
  if (one.isNamed != other.isNamed) {
    (one.isNamed ? other : one).isChosen = false;
  } else if (one.clues != other.clues && (inTable ? !other.clues.empty() : areValid)) {
    const std::string both = quote(one.key.name) + " or under " + quote(other.key.name);
    throw Refusal(one.line, "the puzzles may be under " + both + "; choose with --field");
  } else if (inTable) {
    other.isChosen = false;
  }
}

}  // namespace backtrack::sudoku::detail
