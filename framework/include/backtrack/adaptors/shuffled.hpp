#pragma once

#include <backtrack/adaptor.hpp>
#include <backtrack/random.hpp>
#include <cstdint>
#include <numeric>
#include <vector>

namespace backtrack {
namespace detail {

/// A choice that knows its place, which is how an adaptor learns the path.
template <class Choice>
struct Numbered {
  Choice choice;
  std::uint64_t index;

  const Choice& adapted() const { return choice; }
  operator const Choice&() const { return choice; }
  bool operator==(const Numbered& other) const { return index == other.index; }
};

template <Problem P>
class Shuffled : public Adaptor<P> {
 public:
  using Choice = Numbered<ChoiceOf<P>>;

  Shuffled(P&& model, std::uint64_t seed) : Adaptor<P>(std::move(model)), seeds_{seed} {}

  std::vector<Choice> choices() const {
    std::vector<ChoiceOf<P>> given;
    for (auto&& choice : Adaptor<P>::choices()) given.push_back(choice);
    std::vector<std::size_t> order(given.size());
    std::iota(order.begin(), order.end(), 0);
    Random(seeds_.back()).shuffle(order);

    std::vector<Choice> shuffled;
    shuffled.reserve(order.size());
    for (const auto index : order) shuffled.push_back({std::move(given[index]), index});
    return shuffled;
  }

  bool apply(const Choice& numbered) {
    seeds_.push_back(Random::derive(seeds_.back(), numbered.index));
    return Adaptor<P>::apply(numbered.choice);
  }

  void undo(const Choice& numbered) {
    Adaptor<P>::undo(numbered.choice);
    seeds_.pop_back();
  }

 private:
  std::vector<std::uint64_t> seeds_;  // one for each node of the path
};

}  // namespace detail

/// Tries each node's choices in an order fixed by the seed and the node's path, so it replays.
template <Problem P>
auto shuffled(P model, std::uint64_t seed) {
  return detail::Shuffled<P>(std::move(model), seed);
}

}  // namespace backtrack
