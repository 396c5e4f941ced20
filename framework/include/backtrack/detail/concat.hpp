#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace backtrack::detail {

/// Joins strings and integers, for messages.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::integral<Part>) {
      text += std::to_string(part);
    } else {
      text += std::string_view(part);
    }
  };
  (append(parts), ...);
  return text;
}

}  // namespace backtrack::detail
