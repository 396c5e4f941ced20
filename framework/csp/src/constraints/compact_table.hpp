#pragma once

#include <backtrack/csp/core.hpp>
#include <backtrack/set_bits.hpp>

namespace backtrack::csp::core {

/// The views take the values of one row. A bit for each row says whether it is still possible, as
/// in Compact-Table (Demeulenaere and others, 2016).
///
/// The views are of different variables, none is negated, and each holds only its column's values.
class CompactTable final : public Propagator {
 public:
  /// The rows are given end to end.
  CompactTable(const std::vector<View>& views, std::vector<Value> rows) : given_(std::move(rows)) {
    for (const View x : views) columns_.push_back({x});
  }

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    for (Column& column : columns_) numberValues(store, column);
    numberRows(store);
    const std::size_t rows = entries_.size() / columns_.size();
    rowWords_ = wordsFor(rows);
    live_ = store.addCells(rowWords_, -1);
    if (rows % 64 != 0)
      store.setBitsIn(live_ + rowWords_ - 1, lowBits(static_cast<Value>(rows % 64)));
    kept_ = store.addScratch<Word>(rowWords_);
    residues_ = store.addScratch<Index>(values_.size());
    marks_ = installer.addMarks(columns_.size());
    for (Index index = 0; index < columns_.size(); ++index) {
      installer.markOnChange(columns_[index].x, marks_, index);
    }
    return {Priority::second, rowWords_ + values_.size()};
  }

  Outcome propagate(Store& store) const override {
    const Column* changed = nullptr;
    Index changes = 0;
    Word* const marks = store.scratch<Word>(marks_);
    for (Index word = 0; word < wordsFor(columns_.size()); ++word) {
      for (const Index bit : setBits(std::exchange(marks[word], 0))) {
        if (!dropRows(store, columns_[64 * word + bit])) continue;
        changed = &columns_[64 * word + bit];
        ++changes;
      }
    }
    // Below the root every value had a row, and a column's own losses take none from its others.
    const bool isRoot = store.level() == 0;
    if (changes == 0 && !isRoot) return Outcome::fixpoint;
    const bool anyLive = std::ranges::any_of(std::views::iota(live_, live_ + rowWords_),
                                             [&](Index cell) { return store.cell(cell) != 0; });
    if (!anyLive) {
      // Emptying the smallest domain makes the conflict with the shortest explanation.
      const auto size = [&](const Column& column) { return store.sizeOf(column.x.var); };
      dropValues(store, *std::ranges::min_element(columns_, {}, size));
      return Outcome::failed;
    }
    Index open = 0;
    for (const Column& column : columns_) {
      const bool supported =
          store.isFixed(column.x) || (!isRoot && changes == 1 && &column == changed);
      if (!supported && !dropValues(store, column)) return Outcome::failed;
      open += store.isFixed(column.x) ? 0 : 1;
    }
    return open <= 1 ? Outcome::entailed : Outcome::fixpoint;
  }

  /// Every row with that value had lost another.
  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const Column& target = columns_[inference.tag];
    std::vector<bool> blamed(values_.size());
    for (const auto [word, rows] :
         supports_[numberOf(target, target.x.fromVar(inference.needed))]) {
      for (const int bit : setBits(rows)) {
        const auto row = std::span(entries_).subspan(
            (std::size_t{64} * word + bit) * columns_.size(), columns_.size());
        if (std::ranges::any_of(row, [&](Index number) { return blamed[number]; })) continue;
        std::size_t index = 0;
        while (index == inference.tag || past.contains(columns_[index].x, values_[row[index]]))
          ++index;
        blamed[row[index]] = true;
        facts.push_back(columns_[index].x.differs(values_[row[index]]));
      }
    }
  }

 private:
  /// The values of all columns are numbered in one sequence.
  struct Column {
    View x;
    Index first = 0;
    Index count = 0;
    bool consecutive = false;
    Index known = 0;  // cells: a bit for each value that may still have live rows
  };

  /// One word of the rows that hold some value.
  struct Support {
    Index word;
    Word rows;
  };

  void numberValues(Store& store, Column& column) {
    column.first = static_cast<Index>(values_.size());
    column.consecutive =
        width(store.min(column.x), store.max(column.x)) < 64 + 4 * store.sizeOf(column.x.var);
    for (Value value = store.min(column.x); value <= store.max(column.x); ++value) {
      if (!column.consecutive)
        value = store.nextOf(column.x.var, column.x.toVar(value)) + column.x.offset;
      values_.push_back(value);
    }
    column.count = static_cast<Index>(values_.size()) - column.first;
    column.known = store.addCells(wordsFor(column.count), -1);
    for (Index word = 0; word < wordsFor(column.count); ++word) {
      store.setBitsIn(column.known + word,
                      present(store, column, word, lowBits(column.count - Value{64} * word)));
    }
  }

  void numberRows(const Store& store) {
    const std::vector<Value> given = std::exchange(given_, {});
    std::vector<Support> latest(values_.size(), {0, 0});
    Index row = 0;
    for (auto at = given.begin(); at != given.end(); at += std::ssize(columns_)) {
      const auto fits = [&](const Column& column, Value value) {
        return store.contains(column.x, value);
      };
      if (!std::equal(columns_.begin(), columns_.end(), at, fits)) continue;
      for (Index index = 0; index < columns_.size(); ++index) {
        const Index number = entries_.emplace_back(numberOf(columns_[index], at[index]));
        Support& support = latest[number];
        if (support.word != row / 64 && support.rows != 0)
          supports_.add(number, std::exchange(support, {0, 0}));
        support = {row / 64, support.rows | bitAt(row % 64)};
      }
      ++row;
    }
    for (Index number = 0; number < latest.size(); ++number) supports_.add(number, latest[number]);
    supports_.seal(values_.size());
  }

  Index numberOf(const Column& column, Value value) const {
    const auto first = values_.begin() + column.first;
    if (column.consecutive) return static_cast<Index>(column.first + (value - *first));
    return static_cast<Index>(std::lower_bound(first, first + column.count, value) -
                              values_.begin());
  }

  /// Which of these values, in one word of the column, its variable still has.
  Word present(const Store& store, const Column& column, Index word, Word among) const {
    const Value* const values = &values_[column.first + 64 * word];
    if (column.consecutive) return among & store.window(column.x, *values);
    for (const int bit : setBits(among))
      among ^= store.contains(column.x, values[bit]) ? 0 : bitAt(bit);
    return among;
  }

  /// Drops the rows of the values that a column has lost, and says whether it had lost any.
  bool dropRows(Store& store, const Column& column) const {
    const bool fixed = store.isFixed(column.x);
    bool lostAny = false;
    for (Index word = 0; word < wordsFor(column.count); ++word) {
      const Word known = store.bitsIn(column.known + word);
      const Word lost = known ^ present(store, column, word, known);
      lostAny |= lost != 0;
      store.setBitsIn(column.known + word, known ^ lost);
      for (const Index bit : setBits(fixed ? 0 : lost)) {
        for (const auto [place, rows] : supports_[column.first + 64 * word + bit]) {
          store.setBitsIn(live_ + place, store.bitsIn(live_ + place) & ~rows);
        }
      }
    }
    if (!fixed || !lostAny) return lostAny;
    Word* const kept = store.scratch<Word>(kept_);
    std::fill_n(kept, rowWords_, 0);
    for (const auto [place, rows] : supports_[numberOf(column, store.min(column.x))])
      kept[place] = rows;
    for (Index place = 0; place < rowWords_; ++place) {
      store.setBitsIn(live_ + place, store.bitsIn(live_ + place) & kept[place]);
    }
    return true;
  }

  /// The residue is where a live row was last found, and is looked at first.
  bool hasLiveRow(Store& store, Index number) const {
    const auto supports = supports_[number];
    const auto isLive = [&](const Support& support) {
      return support.rows != 0 && (store.bitsIn(live_ + support.word) & support.rows) != 0;
    };
    Index& residue = store.scratch<Index>(residues_)[number];
    if (isLive(supports[residue])) return true;
    const auto found = std::ranges::find_if(supports, isLive);
    if (found != supports.end()) residue = static_cast<Index>(found - supports.begin());
    return found != supports.end();
  }

  bool dropValues(Store& store, const Column& column) const {
    const auto tag = static_cast<Index>(&column - columns_.data());
    for (Index word = 0; word < wordsFor(column.count); ++word) {
      const Index first = column.first + 64 * word;
      const Word known = store.bitsIn(column.known + word);
      Word dead = 0;
      for (const Index bit : setBits(known))
        dead |= hasLiveRow(store, first + bit) ? 0 : bitAt(bit);
      if (dead == 0) continue;
      store.setBitsIn(column.known + word, known ^ dead);
      const auto remove = [&](int bit) {
        return store.post(column.x.differs(values_[first + bit]), tag);
      };
      if (column.consecutive ? !store.removeAll(column.x, values_[first], dead, tag)
                             : !std::ranges::all_of(setBits(dead), remove)) {
        return false;
      }
    }
    return true;
  }

  std::vector<Value> given_;  // until the rows are numbered
  std::vector<Column> columns_;
  std::vector<Value> values_;
  std::vector<Index> entries_;  // the rows end to end, as numbers of values
  Groups<Support> supports_;
  Index rowWords_ = 0;
  Index live_ = 0;  // cells
  Index kept_ = 0;
  Index residues_ = 0;
  Index marks_ = 0;
};

}  // namespace backtrack::csp::core
