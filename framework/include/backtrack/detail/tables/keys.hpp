#pragma once

// What a table needs of a key. Each function goes down through ranges and tuples to their parts.

#include <algorithm>
#include <array>
#include <backtrack/detail/shown_text.hpp>
#include <backtrack/printing.hpp>
#include <backtrack/problem.hpp>
#include <concepts>
#include <cstdint>
#include <functional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace backtrack::detail {

template <class T>
concept HasStdHash = std::is_default_constructible_v<std::hash<T>>;
template <class T>
concept HasLess = requires(const T& value) { value < value; };
template <class T>
concept KeyRange = std::ranges::input_range<const T> &&
                   !std::same_as<std::ranges::range_value_t<const T>, T>;  // as in a file's path
template <class T>
concept KeyTuple = !KeyRange<T> && requires(const T& value) { std::get<0>(value); } && Tuplelike<T>;

template <class T>
constexpr bool isSequenceOrTuple = false;
template <class... Parts>
constexpr bool isSequenceOrTuple<std::vector<Parts...>> = true;
template <class Part, std::size_t Size>
constexpr bool isSequenceOrTuple<std::array<Part, Size>> = true;
template <class... Parts>
constexpr bool isSequenceOrTuple<std::tuple<Parts...>> = true;
template <class First, class Second>
constexpr bool isSequenceOrTuple<std::pair<First, Second>> = true;

/// Any other type that has `<` is compared by that: it may have more members than it iterates.
template <class T>
concept HasParts = isSequenceOrTuple<T> || ((KeyRange<T> || KeyTuple<T>)&&!HasLess<T>);

/// Equal values of such a type have equal bytes, and it has no others.
template <class T>
concept IntegerArray = HasParts<T> && std::ranges::contiguous_range<const T> &&
                       std::integral<std::ranges::range_value_t<const T>>;

/// Whether `test(std::type_identity<Part>)` holds for each type of part.
template <HasParts T, class Test>
constexpr bool everyPart(Test test) {
  if constexpr (KeyRange<T>) {
    return test(std::type_identity<std::ranges::range_value_t<const T>>());
  } else {
    return [&]<std::size_t... Places>(std::index_sequence<Places...>) {
      return (test(std::type_identity<std::remove_const_t<std::tuple_element_t<Places, T>>>()) &&
              ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  }
}

template <class T, class Visit>
void forEachPart(const T& value, Visit visit) {
  if constexpr (KeyRange<T>) {
    for (const std::ranges::range_value_t<const T>& part : value) visit(part);
  } else {
    std::apply([&](const auto&... parts) { (visit(parts), ...); }, value);
  }
}

/// Whether `test(one, other)` holds for each pair of parts in the same place.
template <HasParts T, class Test>
bool everyPairOfParts(const T& one, const T& other, Test test) {
  if constexpr (KeyRange<T>) {
    using Part = std::ranges::range_value_t<const T>;
    return std::ranges::equal(one, other, [&](const Part& a, const Part& b) { return test(a, b); });
  } else {
    return [&]<std::size_t... Places>(std::index_sequence<Places...>) {
      return (test(std::get<Places>(one), std::get<Places>(other)) && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  }
}

template <class T>
constexpr bool isHashable() {
  if constexpr (HasStdHash<T> || !HasParts<T>) {
    return HasStdHash<T>;
  } else {
    return everyPart<T>([](auto part) { return isHashable<typename decltype(part)::type>(); });
  }
}

/// A container declares `<` even where its parts have none.
template <class T>
constexpr bool isOrdered() {
  if constexpr (HasParts<T>) {
    return everyPart<T>([](auto part) { return isOrdered<typename decltype(part)::type>(); }) &&
           HasLess<T>;
  } else {
    return HasLess<T>;
  }
}

template <class T>
constexpr bool isKey() {
  if constexpr (HasStdHash<T> || !HasParts<T>) {
    return HasStdHash<T> || HasLess<T>;
  } else {
    return everyPart<T>([](auto part) { return isKey<typename decltype(part)::type>(); });
  }
}

/// Whether the type is free of views and references. What a pointer points to cannot be copied.
template <class T>
constexpr bool ownsItsParts() {
  if constexpr (std::is_reference_v<T> || (RefersElsewhere<T> && !std::is_pointer_v<T>)) {
    return false;
  } else if constexpr (HasParts<T>) {
    return everyPart<T>([](auto part) { return ownsItsParts<typename decltype(part)::type>(); });
  } else {
    return true;
  }
}

/// Whether the type is sure to hold no address.
template <class T>
constexpr bool isPlainData() {
  if constexpr (isSequenceOrTuple<T>) {
    return everyPart<T>([](auto part) { return isPlainData<typename decltype(part)::type>(); });
  } else {
    return std::is_arithmetic_v<T> || std::is_enum_v<T> || OneOf<T, std::string, std::u8string>;
  }
}

/// A copy in which each view has become a container, and each reference a value.
template <class T>
auto owned(const T& key) {
  if constexpr (ownsItsParts<T>()) {
    return key;
  } else if constexpr (std::same_as<T, std::string_view>) {
    return std::string(key);
  } else if constexpr (KeyRange<T>) {
    using Part = std::ranges::range_value_t<const T>;
    std::vector<decltype(detail::owned(std::declval<const Part&>()))> parts;
    forEachPart(key, [&](const Part& part) { parts.push_back(detail::owned(part)); });
    return parts;
  } else if constexpr (KeyTuple<T>) {
    return std::apply([](const auto&... parts) { return std::make_tuple(detail::owned(parts)...); },
                      key);
  } else {
    return detail::owned(key.get());
  }
}

template <class T>
using Owned = decltype(detail::owned(std::declval<const T&>()));

/// Spreads every bit over the upper half of the word. std::hash leaves an integer as it is.
constexpr std::uint64_t mix(std::uint64_t word) {
  word *= 0x9E3779B97F4A7C15;
  return (word ^ (word >> 32)) * 0xBF58476D1CE4E5B9;
}

template <class T>
std::uint64_t hashKey(const T& key) {
  if constexpr (HasStdHash<T>) {
    return std::hash<T>()(key);
  } else if constexpr (IntegerArray<T>) {
    const auto* data = std::ranges::data(key);
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(data), std::ranges::size(key) * sizeof(*data)});
  } else if constexpr (HasParts<T>) {
    constexpr bool unordered = requires { typename T::hasher; };
    std::uint64_t hash = 1;
    forEachPart(key, [&](const auto& part) {
      hash = unordered ? hash + mix(hashKey(part)) : mix(hash + hashKey(part));
    });
    return hash;
  } else {
    return 0;  // a part with only `<`, beside one that has only a hash
  }
}

template <class T>
bool equalKeys(const T& one, const T& other) {
  if constexpr (HasStdHash<T> || requires { typename T::hasher; } ||
                (HasParts<T> && requires { one.operator==(other); })) {
    return one == other;
  } else if constexpr (IntegerArray<T>) {
    return std::equal(std::ranges::begin(one), std::ranges::end(one), std::ranges::begin(other),
                      std::ranges::end(other));
  } else if constexpr (HasParts<T>) {
    return everyPairOfParts(one, other,
                            [](const auto& a, const auto& b) { return equalKeys(a, b); });
  } else {
    return !(one < other) && !(other < one);
  }
}

/// About how much memory a value holds outside itself. Only a plain struct can be seen into.
template <class T>
std::size_t heapBytes(const T& value) {
  constexpr std::size_t overhead = 2 * sizeof(void*);  // of an allocation
  std::size_t bytes = 0;
  if constexpr ((KeyRange<T> || KeyTuple<T>)&&!std::is_trivially_copyable_v<T>) {
    if constexpr (requires { T().capacity(); }) {
      using Part = std::ranges::range_value_t<const T>;
      // An empty vector has allocated nothing, and nor has a short string.
      if (value.capacity() <= T().capacity() && std::is_trivially_copyable_v<Part>) return 0;
      bytes = value.capacity() * sizeof(Part) / (std::same_as<Part, bool> ? 8 : 1) + overhead;
      if constexpr (std::is_trivially_copyable_v<Part>) return bytes;
    }
    constexpr bool linked = KeyRange<T> && !std::ranges::random_access_range<const T>;
    forEachPart(value, [&](const auto& part) {
      bytes += heapBytes(part) + (linked ? sizeof(part) + 3 * overhead : 0);
    });
  } else if constexpr (!std::is_trivially_copyable_v<T>) {
    useMembers(value, [&](const auto&... members) { bytes = (bytes + ... + heapBytes(members)); });
  }
  return bytes;
}

}  // namespace backtrack::detail
