#pragma once

#include <backtrack/csp/core/linear.hpp>
#include <backtrack/random.hpp>
#include <unordered_map>
#include <vector>

namespace backtrack::csp::detail {

using namespace core;

/// What has been translated, found by its form, so that equal expressions are one.
class CommonExpressions {
 public:
  /// An atom that stands for a condition.
  struct Truth {
    Atom atom;
    bool impliesIt = false;
    bool followsFromIt = false;
  };

  struct Result {
    View view;
    Facts guards;  // where it is defined
  };

  /// A form, as a list of numbers.
  class Key {
   public:
    void add(Value number) { numbers_.push_back(number); }
    void add(View x) {
      numbers_.insert(numbers_.end(), {Value{2} * x.var + (x.negated ? 1 : 0), x.offset});
    }
    void add(const Atom& atom) {
      numbers_.insert(numbers_.end(),
                      {Value{4} * atom.var + static_cast<Value>(atom.relation), atom.value});
    }

    /// The terms of a simplified sum, each times the sign, without its constant.
    void add(const Linear& sum, int sign) {
      numbers_.reserve(numbers_.size() + 4 + 2 * sum.size());
      add(std::ssize(sum.numbers));
      for (const auto& [x, weight] : sum.numbers) {
        add(x);
        add(static_cast<Value>(sign * weight));
      }
      for (const auto& [atom, weight] : sum.conditions) {
        add(atom);
        add(static_cast<Value>(sign * weight));
      }
    }

    bool operator==(const Key&) const = default;

    struct Hash {
      std::size_t operator()(const Key& key) const {
        Word hash = 0;
        for (const Value number : key.numbers_) hash = Random(hash + number).next();
        return hash;
      }
    };

   private:
    std::vector<Value> numbers_;
  };

  /// A sum and its negation share a key, which is that of the one whose first weight is positive.
  static int signOf(const Linear& sum) {
    return (sum.numbers.empty() ? sum.conditions[0].weight : sum.numbers[0].weight) > 0 ? 1 : -1;
  }
  static Key termsOf(const Linear& sum) {
    Key key;
    key.add(sum, signOf(sum));
    return key;
  }

  template <class T>
  using Table = std::unordered_map<Key, T, Key::Hash>;

  Table<View> sums;  // by `termsOf`
  Table<Truth> comparisons;
  Table<Truth> conjunctions;
  Table<Result> functions;
  std::unordered_map<VarId, VarId> opposites;  // y for each x, where y = -x
};

}  // namespace backtrack::csp::detail
