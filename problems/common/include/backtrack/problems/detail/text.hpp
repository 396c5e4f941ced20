#pragma once

// Characters, words and fields, for every reader. Nothing here depends on the locale.

#include <algorithm>
#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::input::detail {

using Words = std::vector<std::string_view>;

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isLower(char c) { return c >= 'a' && c <= 'z'; }
inline bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool isLetter(char c) { return isLower(c) || isUpper(c); }
inline bool isAlphanumeric(char c) { return isDigit(c) || isLetter(c); }
inline bool isSpace(char c) { return c == ' ' || c == '\t'; }
inline bool continuesCharacter(char c) { return (c & 0xC0) == 0x80; }
inline char toUpper(char c) { return isLower(c) ? static_cast<char>(c - 'a' + 'A') : c; }
inline char toLower(char c) { return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool isOneOf(char c, std::string_view set) { return std::ranges::find(set, c) != set.end(); }
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// In characters, not bytes.
inline std::size_t lengthOf(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continuesCharacter);
}

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

inline std::string_view unquoted(std::string_view text) {
  const std::string_view word = trimmed(text);
  const bool isQuoted = word.size() >= 2 && isOneOf(word[0], "\"'") && word.back() == word[0];
  return isQuoted ? word.substr(1, word.size() - 2) : text;
}

/// The stretches of text between separators.
template <std::predicate<char> Separates>
Words wordsOf(std::string_view text, Separates separates) {
  Words words;
  for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && !separates(text[end])) ++end;
    if (end > start) words.push_back(text.substr(start, end - start));
  }
  return words;
}

/// The comma, semicolon or tab that parts the fields of a line. Without any, it is the tab.
char delimiterOf(std::string_view text);

/// The fields between delimiters. One in double quotes may hold the delimiter.
Words fieldsOf(std::string_view text, char delimiter);

std::string lowered(std::string_view text);

/// Rewrites what word processors and box drawing put in a line as plain ASCII. Any other character
/// stays. The result is valid UTF-8: a byte that is not, such as an accent in Windows-1252, becomes
/// a private character of its own, so that different names stay different.
std::string plainText(std::string_view line);

enum class Strays { spelledOut, replaced };

/// The text with each byte that was no UTF-8 as `\xE9`, or as the replacement character U+FFFD.
std::string withStrays(std::string_view text, Strays shown);

/// The start of a text in quotes, safe to print. It says so if the text is not UTF-8.
std::string quote(std::string_view text);

}  // namespace backtrack::input::detail
