#pragma once

#include <algorithm>
#include <backtrack/adaptor.hpp>
#include <backtrack/node_function.hpp>
#include <utility>
#include <vector>

namespace backtrack {
namespace detail {

template <Problem P, ChoiceFunction<P> Key>
class Ordered : public Adaptor<P> {
 public:
  Ordered(P&& model, Key key) : Adaptor<P>(std::move(model)), key_(std::move(key)) {}

  /// Unsafe choices come last, and get no key: one that is off the board may not have one.
  std::vector<ChoiceOf<P>> choices() const {
    std::vector<ChoiceOf<P>> given;
    std::vector<std::pair<decltype(keyOf(given.front())), std::size_t>> safe;
    std::vector<std::size_t> unsafe;
    for (ChoiceOf<P> choice : Adaptor<P>::choices()) {
      if (Adaptor<P>::isSafe(choice)) {
        safe.emplace_back(keyOf(choice), given.size());
      } else {
        unsafe.push_back(given.size());
      }
      given.push_back(std::move(choice));
    }
    std::sort(safe.begin(), safe.end());

    std::vector<ChoiceOf<P>> sorted;
    sorted.reserve(given.size());
    for (const auto& keyed : safe) sorted.push_back(std::move(given[keyed.second]));
    for (const auto index : unsafe) sorted.push_back(std::move(given[index]));
    return sorted;
  }

 private:
  auto keyOf(const ChoiceOf<P>& choice) const {
    return refuseNan(valueAt(key_, this->adapted(), choice), "the ordering key");
  }

  Key key_;
};

}  // namespace detail

/// Tries the choices by ascending `key(model, choice)` or `key(choice)`; ties keep their order.
template <Problem P, ChoiceFunction<P> Key>
auto ordered(P model, Key key) {
  return detail::Ordered<P, Key>(std::move(model), std::move(key));
}

}  // namespace backtrack
