#pragma once

// Keeps users' text as text in JSON, HTML, SVG and DOT.

#include <backtrack/portability.hpp>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

namespace backtrack::detail {

/// The length of the well-formed UTF-8 character that starts the text, or 0.
inline std::size_t characterLength(std::string_view text) {
  const auto byte = [&](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
  };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  unsigned code = lead & (0x7FU >> length);
  for (std::size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xC0) != 0x80) return 0;
    code = (code << 6) | (byte(at) & 0x3F);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

inline constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

/// Passes each ASCII character to `escape`, copies the other characters and replaces stray bytes.
template <std::invocable<char> Escape>
void appendEscaped(std::string& out, std::string_view text, Escape escape) {
  while (!text.empty()) {
    const std::size_t length = characterLength(text);
    if (length == 1) {
      escape(text.front());
    } else {
      out += length == 0 ? replacementCharacter : text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
}

/// A quoted JSON string. `<` is escaped too, so that it can stand inside an HTML script element.
inline void appendJsonString(std::string& out, std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  out += '"';
  appendEscaped(out, text, [&](char symbol) {
    if (symbol < ' ' || symbol == '<') {
      out.append("\\u00").append({hex[symbol / 16], hex[symbol % 16]});
      return;
    }
    if (symbol == '"' || symbol == '\\') out += '\\';
    out += symbol;
  });
  out += '"';
}

/// XML 1.0 has no way to write most control characters, U+FFFE or U+FFFF.
inline std::string xmlText(std::string_view text) {
  std::string out;
  appendEscaped(out, text, [&](char symbol) {
    if (std::string_view("<>&\"'").find(symbol) != std::string_view::npos) {
      out.append("&#").append(std::to_string(symbol)).append(";");
    } else if (symbol < ' ' && symbol != '\n' && symbol != '\t') {
      out += replacementCharacter;
    } else {
      out += symbol;
    }
  });
  for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (auto at = out.find(banned); at != std::string::npos; at = out.find(banned, at)) {
      out.replace(at, banned.size(), replacementCharacter);
    }
  }
  return out;
}

}  // namespace backtrack::detail
