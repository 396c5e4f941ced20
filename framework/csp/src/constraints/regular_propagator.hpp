#pragma once

#include <backtrack/csp/constraints.hpp>
#include <backtrack/csp/core.hpp>
#include <backtrack/set_bits.hpp>
#include <map>
#include <tuple>

namespace backtrack::csp::core {

/// An automaton accepts the sequence (Pesant, 2004). Between two symbols lies a layer: a bit for
/// each state that is on some accepted path.
///
/// Transitions that move equally far among the bits, on the same symbols, are taken all at once by
/// a rotation. A nonogram's automaton only stays or steps on, so three rotations cover it.
/// The symbols lie within 64 values from `firstSymbol`, and the views hold no others.
class RegularPropagator final : public Propagator {
 public:
  RegularPropagator(std::vector<View> sequence, const Automaton& automaton, Value firstSymbol)
      : sequence_(std::move(sequence)),
        firstSymbol_(firstSymbol),
        words_(wordsFor(automaton.states)),
        start_(words_),
        accepting_(words_) {
    start_[automaton.start / 64] = bitAt(automaton.start % 64);
    for (const int state : automaton.accepting) accepting_[state / 64] |= bitAt(state % 64);

    std::map<std::pair<int, int>, Word> symbolsOf;
    for (const auto [from, symbol, to] : automaton.transitions) {
      symbolsOf[{from, to}] |= bitAt(symbol - firstSymbol);
    }
    std::map<std::tuple<Index, Index, int, Word>, Word> statesOf;
    for (const auto& [edge, symbols] : symbolsOf) {
      const auto [from, to] = edge;
      statesOf[{from / 64, to / 64, (to - from) & 63, symbols}] |= bitAt(from % 64);
    }
    for (const auto& [key, states] : statesOf) {
      const auto [fromWord, toWord, distance, symbols] = key;
      moves_.add(fromWord, {states, symbols, toWord, distance});
    }
    moves_.seal(words_);
  }

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    layers_ = store.addCells((sequence_.size() + 1) * words_, -1);
    for (Index word = 0; word < words_; ++word) {
      store.setBitsIn(layers_ + word, start_[word]);
      store.setBitsIn(layers_ + length() * words_ + word, accepting_[word]);
    }
    reached_ = store.addScratch<Word>(words_);
    marks_ = installer.addMarks(length());
    for (Index position = 0; position < length(); ++position) {
      installer.markOnChange(sequence_[position], marks_, position);
    }
    const std::size_t moves = moves_.between(0, words_).size();
    return {Priority::second, std::min(length(), 16U) * moves, std::size_t{3} * length() * moves};
  }

  /// The layers form a chain, so one sweep forward and one back reach the fixpoint.
  Outcome propagate(Store& store) const override {
    Word* const marks = store.scratch<Word>(marks_);
    for (Index word = 0; word < wordsFor(length()); ++word) {
      for (Word ahead = ~Word{0}; (marks[word] & ahead) != 0;) {
        const int bit = lowestBit(marks[word] & ahead);
        ahead = ~Word{1} << bit;
        if (!revise(store, 64 * word + bit, marks)) return Outcome::failed;
      }
    }
    for (Index word = wordsFor(length()); word-- > 0;) {
      while (marks[word] != 0) {
        if (!revise(store, 64 * word + highestBit(marks[word]), marks)) return Outcome::failed;
      }
    }
    return Outcome::fixpoint;
  }

  /// Walks from the start, and gives back each lost symbol unless it opens a way to acceptance.
  /// Those that stay lost are a minimal explanation (Gange, Stuckey and Szymanek, 2011).
  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const Index pinned = inference.tag;
    std::vector<Word> memory((length() + std::size_t{3}) * words_ + length());
    Word* const accepted = memory.data();  // for each layer, the states that lead to acceptance
    Word* const symbols = accepted + (length() + std::size_t{1}) * words_;
    std::ranges::copy(accepting_, symbols - words_);
    for (Index position = length(); position-- > 0;) {
      const View x = sequence_[position];
      symbols[position] = position == pinned ? bitAt(x.fromVar(inference.needed) - firstSymbol_)
                                             : past.window(x, firstSymbol_);
      stepBack(symbols[position], accepted + (position + std::size_t{1}) * words_,
               accepted + std::size_t{position} * words_);
    }

    Word* reached = symbols + length();
    Word* next = reached + words_;
    std::ranges::copy(start_, reached);
    for (Index position = 0; position < length(); ++position) {
      Word allowed = symbols[position];
      if (position != pinned) {
        const Word opening =
            symbolsBetween(reached, accepted + (position + std::size_t{1}) * words_);
        addLosses(past, sequence_[position], opening, facts);
        allowed = ~opening & past.start().window(sequence_[position], firstSymbol_);
      }
      if (!stepForward(allowed, reached, next)) break;
      std::swap(reached, next);
    }
  }

  /// The states before the first open symbol and after the last, and the fixed symbols between.
  HasResidue addResidue(Store& store, Residue& residue) const override {
    Index first = 0;
    Index end = length();
    while (first < end && store.isFixed(sequence_[first])) ++first;
    while (first < end && store.isFixed(sequence_[end - 1])) --end;
    for (Index word = 0; word < words_ && first < end; ++word) {
      residue.add(store.cell(layers_ + first * words_ + word));
      residue.add(store.cell(layers_ + end * words_ + word));
    }
    for (const View x : std::span(sequence_).subspan(first, end - first)) {
      if (store.isFixed(x)) residue.add(store.min(x));
    }
    return HasResidue::yes;
  }

  std::vector<std::vector<VarId>> neighbourhoods(const Store& /*store*/) const override {
    std::vector<std::vector<VarId>> pairs;
    for (Index position = 1; position < length(); ++position)
      pairs.push_back({sequence_[position - 1].var, sequence_[position].var});
    return pairs;
  }

 private:
  struct Move {
    Word from;  // states, within one word
    Word symbols;
    Index toWord;
    int distance;
  };

  static constexpr Index broken = ~Index{0};

  Index length() const { return static_cast<Index>(sequence_.size()); }

  /// Keeps the states and symbols of the edges that are left at one position, and marks the
  /// neighbours whose layer shrinks.
  bool revise(Store& store, Index position, Word* marks) const {
    const View x = sequence_[position];
    const Word symbols = store.window(x, firstSymbol_);
    const Index before = layers_ + position * words_;
    const Index after = before + words_;
    Word* const reached = store.scratch<Word>(reached_);
    Word used = 0;
    bool lostBefore = false;
    for (Index word = 0; word < words_; ++word) {
      const Word states = store.bitsIn(before + word);
      if (states == 0) continue;
      Word left = 0;
      for (const Move& move : moves_[word]) {
        const Word from = (move.symbols & symbols) != 0 ? states & move.from : 0;
        const Word to = std::rotl(from, move.distance) & store.bitsIn(after + move.toWord);
        reached[move.toWord] |= to;
        left |= std::rotr(to, move.distance);
        used |= to != 0 ? move.symbols : 0;
      }
      lostBefore |= left != states;
      store.setBitsIn(before + word, left);
    }
    bool lostAfter = false;
    for (Index word = 0; word < words_; ++word) {
      lostAfter |= reached[word] != store.bitsIn(after + word);
      store.setBitsIn(after + word, std::exchange(reached[word], 0));
    }

    const auto mark = [&](Index place) { marks[place / 64] |= bitAt(place % 64); };
    marks[position / 64] &= ~bitAt(position % 64);
    if (used == 0) return store.fail(broken);
    if (lostBefore && position > 0) mark(position - 1);
    if (lostAfter && position + 1 < length()) mark(position + 1);
    return (symbols & ~used) == 0 || store.removeAll(x, firstSymbol_, ~used, position);
  }

  void stepBack(Word symbols, const Word* after, Word* before) const {
    for (Index word = 0; word < words_; ++word) {
      Word states = 0;
      for (const Move& move : moves_[word]) {
        const Word from = std::rotr(after[move.toWord], move.distance) & move.from;
        states |= (move.symbols & symbols) != 0 ? from : 0;
      }
      before[word] = states;
    }
  }

  /// Says whether any state is reached.
  bool stepForward(Word symbols, const Word* before, Word* after) const {
    std::fill_n(after, words_, 0);
    Word any = 0;
    for (Index word = 0; word < words_; ++word) {
      if (before[word] == 0) continue;
      for (const Move& move : moves_[word]) {
        const Word from = (move.symbols & symbols) != 0 ? before[word] & move.from : 0;
        after[move.toWord] |= std::rotl(from, move.distance);
        any |= from;
      }
    }
    return any != 0;
  }

  Word symbolsBetween(const Word* before, const Word* after) const {
    Word symbols = 0;
    for (Index word = 0; word < words_; ++word) {
      if (before[word] == 0) continue;
      for (const Move& move : moves_[word]) {
        const Word to = std::rotl(before[word] & move.from, move.distance) & after[move.toWord];
        symbols |= to != 0 ? move.symbols : 0;
      }
    }
    return symbols;
  }

  void addLosses(const Past& past, View x, Word symbols, Facts& facts) const {
    if (!std::has_single_bit(symbols) && symbols != 0 && past.isFixed(x))
      return past.addDomain(x, facts);
    for (const int bit : setBits(symbols)) facts.push_back(x.differs(firstSymbol_ + bit));
  }

  std::vector<View> sequence_;
  Value firstSymbol_;
  Index words_;
  std::vector<Word> start_;
  std::vector<Word> accepting_;
  Groups<Move> moves_;  // by the word that they leave
  Index layers_ = 0;    // cells
  Index reached_ = 0;   // scratch, all zero between runs
  Index marks_ = 0;
};

}  // namespace backtrack::csp::core
