#include <backtrack/cli/detail/parameter.hpp>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "errors.hpp"

namespace backtrack::cli::detail {
namespace {

template <class Number>
Number parseNumber(const std::string& what, const std::string& text, Bounds bounds) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  const auto wide = static_cast<long double>(value);
  if (error == std::errc() && stop == end && wide >= bounds.least && wide <= bounds.most)
    return value;

  std::ostringstream message;
  message << std::setprecision(std::integral<Number> ? 20 : 10) << what << " must be a "
          << (std::integral<Number> ? "whole number" : "number") << " from " << bounds.least
          << " to " << bounds.most << ", not '" << text << "'";
  throw std::invalid_argument(message.str());
}

}  // namespace

std::int64_t parseSigned(const std::string& what, const std::string& text, Bounds bounds) {
  return parseNumber<std::int64_t>(what, text, bounds);
}

std::uint64_t parseUnsigned(const std::string& what, const std::string& text, Bounds bounds) {
  return parseNumber<std::uint64_t>(what, text, bounds);
}

double parseReal(const std::string& what, const std::string& text, Bounds bounds) {
  return parseNumber<double>(what, text, bounds);
}

}  // namespace backtrack::cli::detail
