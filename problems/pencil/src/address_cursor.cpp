#include "address_cursor.hpp"

#include <charconv>

namespace backtrack::pencil::detail {
namespace {

// The character for an escape such as `%2F` at the start of a text.
std::optional<char> escapedAtStart(std::string_view text) {
  if (text.size() < 3 || text[0] != '%') return std::nullopt;
  unsigned char code = 0;
  const char* end = text.data() + 3;
  if (std::from_chars(text.data() + 1, end, code, 16).ptr != end) return std::nullopt;
  return static_cast<char>(code);
}

}  // namespace

AddressCursor::AddressCursor(std::string_view address, std::size_t line) : line_(line) {
  for (std::size_t place = 0; place < address.size();) {
    const auto escaped = escapedAtStart(address.substr(place));
    text_ += escaped.value_or(address[place]);
    places_.push_back(place);
    place += escaped ? 3 : 1;
  }
  places_.push_back(address.size());
}

void AddressCursor::refuseAt(std::size_t position, const std::string& cause) const {
  throw InputError(
      line_, "character " + std::to_string(places_[position] + 1) + " of the address: " + cause);
}

}  // namespace backtrack::pencil::detail
