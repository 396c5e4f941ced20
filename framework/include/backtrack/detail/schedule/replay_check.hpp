#pragma once

#include <algorithm>
#include <backtrack/detail/search.hpp>
#include <backtrack/hooks.hpp>
#include <backtrack/model_error.hpp>
#include <cstring>
#include <memory>
#include <tuple>

namespace backtrack::detail {

/// False where the type gives no way to tell. A free `==` is not used, since those of the standard
/// containers claim to exist for any element.
template <class T>
bool knownToDiffer(const T& one, const T& other) {
  if constexpr (std::is_scalar_v<T> || requires { one.operator==(other); }) {
    return !(one == other);
  } else if constexpr (std::has_unique_object_representations_v<T>) {
    return std::memcmp(std::addressof(one), std::addressof(other), sizeof(T)) != 0;
  } else if constexpr (std::ranges::forward_range<const T>) {
    using Part = std::ranges::range_value_t<const T>;
    return !std::ranges::equal(one, other,
                               [](const Part& a, const Part& b) { return !knownToDiffer(a, b); });
  } else if constexpr (Tuplelike<T> && requires { std::get<0>(one); }) {
    return [&]<std::size_t... Places>(std::index_sequence<Places...>) {
      return (knownToDiffer(std::get<Places>(one), std::get<Places>(other)) || ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else {
    return false;
  }
}

/// Catches a model whose choices depend on what it has visited. Its paths name other nodes in
/// another copy, so the pieces of a shared search would overlap or leave gaps.
template <Problem P>
class ReplayCheck {
 public:
  ReplayCheck() = default;
  explicit ReplayCheck(std::shared_ptr<const P> root) : root_(std::move(root)) {}

  /// Replays the search's path in a fresh copy. Where that is slow it does so only now and then.
  void operator()(const Search<P>& search) {
    if constexpr (Splittable<P>) {
      constexpr int searchingPerCheck = 50;
      const auto start = Clock::now();
      if (!root_ ||
          spent_ * searchingPerCheck > start - firstCall_ + std::chrono::milliseconds(20)) {
        return;
      }
      compareWithFreshCopy(search);
      spent_ += Clock::now() - start;
    }
  }

 private:
  using Choices = std::vector<const ChoiceOf<P>*>;

  BACKTRACK_COLD void compareWithFreshCopy(const Search<P>& search) const {
    const Choices used = search.appliedChoices();
    Path path = search.indices();
    path.resize(used.size() + 1);
    Search<P> fresh{P(*root_)};
    const std::size_t depth = firstDifference(used, replay(fresh, path));
    if (depth == none) return;
    // A choice that points into its model differs even between two fresh copies.
    Search<P> second{P(*root_)};
    if (firstDifference(fresh.appliedChoices(), replay(second, path)) <= depth) return;
    path.resize(depth + 1);
    throw ModelError("a fresh copy of the model makes another choice at path " + toString(path) +
                         ": its choices depend on what it has visited, so it must declare "
                         "dependsOnHistory, and cannot use threads, shards or checkpoints",
                     path);
  }

  static Choices replay(Search<P>& search, const Path& path) {
    search.seek(path);
    return search.appliedChoices();
  }

  static std::size_t firstDifference(const Choices& one, const Choices& other) {
    for (std::size_t depth = 0; depth < std::min(one.size(), other.size()); ++depth) {
      if (knownToDiffer(innermost(*one[depth]), innermost(*other[depth]))) return depth;
    }
    return none;
  }

  static constexpr auto none = static_cast<std::size_t>(-1);

  std::shared_ptr<const P> root_;
  Clock::time_point firstCall_ = Clock::now();
  Clock::duration spent_{};
};

}  // namespace backtrack::detail
