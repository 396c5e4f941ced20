#include <backtrack/cli/options.hpp>
#include <charconv>
#include <iomanip>
#include <sstream>

#include "io/errors.hpp"

namespace backtrack::cli {

namespace {

template <std::integral Number>
bool readAll(const std::string& text, Number& value) {
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, value) == std::from_chars_result{end, {}};
}

// Before version 20, libc++ has no from_chars for these.
bool readAll(const std::string& text, double& value) {
  std::istringstream in(text);
  in.imbue(std::locale::classic());
  return in >> std::noskipws >> value && in.eof();
}

}  // namespace

// Program_options would wrap -5 into an unsigned value, and accept "nan".
template <class Number>
  requires std::is_arithmetic_v<Number>
Number parseNumber(const std::string& what, const std::string& text, Bounds bounds) {
  Number value{};
  const bool isNumber = readAll(text, value);
  const auto wide = static_cast<long double>(value);
  if (isNumber && wide >= bounds.least && wide <= bounds.most) return value;

  std::ostringstream message;
  message << std::setprecision(std::integral<Number> ? 20 : 10) << what << " must be a "
          << (std::integral<Number> ? "whole number" : "number") << " from " << bounds.least
          << " to " << bounds.most << ", not '" << text << "'";
  throw std::invalid_argument(message.str());
}

template std::int64_t parseNumber(const std::string&, const std::string&, Bounds);
template std::uint64_t parseNumber(const std::string&, const std::string&, Bounds);
template double parseNumber(const std::string&, const std::string&, Bounds);

std::pair<std::uint64_t, std::uint64_t> parsePair(const std::string& what, const std::string& text,
                                                  char separator, const std::string& form,
                                                  Bounds bounds) {
  const auto middle = text.find(separator);
  if (middle == std::string::npos)
    detail::fail(what, " must look like ", form, ", not '", text, "'");
  const auto part = printing::concat("each number in ", what, " ", form);
  const auto second = std::min(text.find_first_not_of(' ', middle + 1), text.size());
  return {parseNumber<std::uint64_t>(part, text.substr(0, middle), bounds),
          parseNumber<std::uint64_t>(part, text.substr(second), bounds)};
}

}  // namespace backtrack::cli
