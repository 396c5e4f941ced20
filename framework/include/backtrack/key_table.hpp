#pragma once

#include <backtrack/detail/tables/key_sets.hpp>
#include <backtrack/model_error.hpp>
#include <backtrack/node_function.hpp>
#include <cstdint>
#include <optional>
#include <utility>

namespace backtrack {

/// Numbers the distinct keys of a model's nodes, from 0 in the order that they are first met.
/// A key has `std::hash` or `<`, or is a range or a tuple of such. Views and references are copied.
template <HasState P, NodeFunction<P> KeyOf>
class KeyTable {
 public:
  explicit KeyTable(KeyOf keyOf) : keyOf_(std::move(keyOf)) {}

  std::size_t size() const { return keys_.size(); }
  /// About how much memory the table holds, or will after one more key.
  std::size_t bytes() const { return keys_.bytes() + heapBytes_; }

  std::optional<std::uint32_t> find(const P& model) const {
    return withKey(model, [&](const Key& key) { return keys_.find(key); });
  }

  /// The number of the model's key, and whether that is new.
  std::pair<std::uint32_t, bool> insert(const P& model) {
    return withKey(model, [&]<class K>(K&& key) {
      refuseNan<const Key&>(key, "a key");
      const std::size_t heap = detail::heapBytes(key);
      const auto entry = keys_.insert(std::forward<K>(key));
      if (entry.second) heapBytes_ += hashed ? heap : 2 * heap;
      return entry;
    });
  }

  /// Forgets the key with the highest number.
  void eraseLast() { keys_.eraseLast(); }

  /// Throws ModelError if the key holds an address within the model. Then two copies of the model
  /// have different keys, or a key that is kept changes when its model moves on.
  void expectKeyToOwnItsData(const P& model) const {
    bool owns = !std::is_pointer_v<Key>;
    if constexpr (!detail::isPlainData<Key>() && Problem<P> && std::copy_constructible<P>) {
      const auto keyOf = [&](const P& copy) {
        return withKey(copy, [](const Key& key) { return key; });
      };
      P moving = model;
      const Key kept = keyOf(moving);
      const Key original = keyOf(model);
      owns = detail::equalKeys(kept, original);
      if (owns && (SolutionsExtend<P> || !model.isSolution())) {
        ChoicesOf<P> choices = std::as_const(moving).choices();
        auto at = std::ranges::begin(choices);
        for (int tries = 0; owns && tries < 64 && at != std::ranges::end(choices); ++tries, ++at) {
          const ChoiceOf<P> choice = *at;
          if (!std::as_const(moving).isSafe(choice)) continue;
          applyChoice(moving, choice);
          owns = detail::equalKeys(kept, original);
          moving.undo(choice);
        }
      }
    }
    if (!owns)
      throw ModelError("the key points into the model: return a copy of the data instead", {});
  }

 private:
  using Key = detail::Owned<decltype(valueAt(std::declval<KeyOf>(), std::declval<P>()))>;
  static_assert(detail::isKey<Key>(),
                "a key needs std::hash or <, or must be a range or a tuple of such");
  static constexpr bool hashed = detail::isHashable<Key>() || !detail::isOrdered<Key>();

  /// The key may refer to a temporary state, so it is used within the expression that makes it.
  template <class Use>
  auto withKey(const P& model, Use use) const {
    const auto useOwned = [&]<class K>(K&& key) {
      if constexpr (std::same_as<std::remove_cvref_t<K>, Key>) {
        return use(std::forward<K>(key));
      } else {
        return use(detail::owned(key));
      }
    };
    return useOwned(std::invoke(keyOf_, detail::argumentFor<KeyOf>(model)));
  }

  KeyOf keyOf_;
  std::conditional_t<hashed, detail::HashedKeys<Key>, detail::SortedKeys<Key>> keys_;
  std::size_t heapBytes_ = 0;
};

}  // namespace backtrack
