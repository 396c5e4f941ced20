#pragma once

// A choice or a state as a reader sees it, where the model has no hook for that. Unlike
// `printing::concat`, it opens plain structs, and keeps the parts of a list apart.

#include <backtrack/printing.hpp>
#include <string>
#include <type_traits>
#include <utility>

namespace backtrack::detail {

struct AnyMember {
  template <class Member>
  operator Member() const;
};

/// Initialises only what a structured binding cannot open: a base of T, or a union.
template <class T>
struct BaseOrUnion {
  template <class Member>
    requires(std::is_base_of_v<Member, T> || std::is_union_v<Member>)
  operator Member() const;
};

template <class T, std::size_t Odd, std::size_t... Places>
concept HasBaseOrUnionAt =
    requires { T{std::conditional_t<Places == Odd, BaseOrUnion<T>, AnyMember>{}...}; };

// NOLINTBEGIN(bugprone-branch-clone): it takes all requires-expressions for equal
/// Each brace stands for one member, and an array takes many values. Both counts must agree.
template <class T, std::size_t... Places>
constexpr bool hasMembers(std::index_sequence<Places...> /*places*/) {
  constexpr std::size_t size = sizeof...(Places);
  constexpr bool braces = size == 1   ? requires { T{{}}; }
                          : size == 2 ? requires { T{{}, {}}; }
                          : size == 3 ? requires { T{{}, {}, {}}; }
                          : size == 4 ? requires { T{{}, {}, {}, {}}; }
                          : size == 5 ? requires { T{{}, {}, {}, {}, {}}; }
                                      : requires { T{{}, {}, {}, {}, {}, {}}; };
  return braces && requires { T{(void(Places), AnyMember{})...}; } && !requires {
    T{(void(Places), AnyMember{})..., AnyMember{}};
  } && !(HasBaseOrUnionAt<T, Places, Places...> || ...);
}
// NOLINTEND(bugprone-branch-clone)

/// A type with a tuple_size unpacks by that, whatever its members are.
template <class T, std::size_t Size>
concept StructOf = std::is_class_v<T> && std::is_aggregate_v<T> && !requires {
  std::tuple_size<T>::value;
} && hasMembers<T>(std::make_index_sequence<Size>{});

/// Calls `use` with the members of a plain struct that has up to six; otherwise with nothing.
template <class T, class Use>
void useMembers(const T& value, Use use) {
  if constexpr (StructOf<T, 1>) {
    const auto& [a] = value;
    use(a);
  } else if constexpr (StructOf<T, 2>) {
    const auto& [a, b] = value;
    use(a, b);
  } else if constexpr (StructOf<T, 3>) {
    const auto& [a, b, c] = value;
    use(a, b, c);
  } else if constexpr (StructOf<T, 4>) {
    const auto& [a, b, c, d] = value;
    use(a, b, c, d);
  } else if constexpr (StructOf<T, 5>) {
    const auto& [a, b, c, d, e] = value;
    use(a, b, c, d, e);
  } else if constexpr (StructOf<T, 6>) {
    const auto& [a, b, c, d, e, f] = value;
    use(a, b, c, d, e, f);
  } else {
    use();
  }
}

/// Within a list, a list stands in brackets, and a string in quotes if it is not one word.
template <class T>
void appendShown(std::string& out, const T& value, bool inList = false) {
  if constexpr (Stringlike<T>) {
    if constexpr (std::is_pointer_v<T>) {
      if (value == nullptr) return void(out += "null");
    }
    const std::string_view text(value);
    const bool isWord = !text.empty() && text.find_first_of(" \t\n") == std::string_view::npos;
    const char* const quote = inList && !isWord ? "\"" : "";
    out.append(quote).append(text).append(quote);
  } else if constexpr (Compound<T>) {
    if (inList) out += '[';
    appendParts(out, value, ' ', [&](const auto& part) { detail::appendShown(out, part, true); });
    if (inList) out += ']';
  } else if constexpr (printing::Printable<T>) {
    printing::appendText(out, value);
  } else {
    useMembers(value, [&](const auto&... members) {
      [[maybe_unused]] const char* separator = "(";
      (detail::appendShown(out += std::exchange(separator, ", "), members, true), ...);
      out += sizeof...(members) == 0 ? '?' : ')';
    });
  }
}

template <class T>
std::string shownText(const T& value) {
  std::string text;
  appendShown(text, value);
  return text;
}

}  // namespace backtrack::detail
