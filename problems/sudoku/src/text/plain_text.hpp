#pragma once

#include <string>
#include <string_view>

#include "symbols.hpp"

namespace backtrack::sudoku::detail {

/// The ASCII that a typographic character stands for, if any.
inline std::optional<std::string_view> asciiFor(char32_t code) {
  const auto among = [code](std::u32string_view set) {
    return set.find(code) != std::u32string_view::npos;
  };
  if (among(U"\u00A0\u202F\u3000") || (code >= 0x2000 && code <= 0x200A)) return " ";
  if (among(U"\u200B\u200E\u200F\u2060\uFEFF")) return "";
  if (among(U"·•∙⋅□．")) return ".";
  if (among(U"…")) return "...";
  if (among(U"‐‑‒–—−─━┄┅┈┉╌╍═")) return "-";
  if (among(U"│┃┆┇┊┋╎╏║¦")) return "|";
  if (code >= 0x2500 && code <= 0x257F) return "+";  // the corners and crossings of box drawing
  if (among(U"“”‘’")) return "\"";
  if (code >= U'０' && code <= U'９') return std::string_view("0123456789").substr(code - U'０', 1);
  return std::nullopt;
}

/// Rewrites what word processors and box drawing put in a line as plain ASCII. Any other character
/// stays, as valid UTF-8, so that a message can quote it.
inline std::string plainText(std::string_view line) {
  std::string plain;
  plain.reserve(line.size());
  while (!line.empty()) {
    const auto lead = static_cast<unsigned char>(line[0]);
    std::size_t length = 1;
    if (lead >= 0xC2 && lead <= 0xF4) length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    if (countWhere(line.substr(1, length - 1), continuesCharacter) != length - 1) length = 1;

    if (lead < 0x80) {
      plain += isOneOf(line[0], "\f\v\x1A") ? ' ' : line[0];
    } else if (length == 1) {
      plain += asciiFor(lead).value_or("\uFFFD");  // not UTF-8, so most likely Latin-1
    } else {
      char32_t code = lead & (0x7FU >> length);
      for (const char c : line.substr(1, length - 1)) code = code << 6 | (c & 0x3FU);
      plain += asciiFor(code).value_or(line.substr(0, length));
    }
    line.remove_prefix(length);
  }
  return plain;
}

}  // namespace backtrack::sudoku::detail
