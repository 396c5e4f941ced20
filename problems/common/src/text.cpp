#include <backtrack/problems/detail/text.hpp>

#include <boost/nowide/utf/utf.hpp>
#include <iterator>
#include <optional>

namespace backtrack::input::detail {
namespace {

// The ASCII that a typographic character stands for, if any.
std::optional<std::string_view> asciiFor(char32_t code) {
  const auto among = [code](std::u32string_view set) {
    return set.find(code) != std::u32string_view::npos;
  };
  if (among(U"\f\v\x1A\u00A0\u202F\u3000") || (code >= 0x2000 && code <= 0x200A)) return " ";
  if (among(U"‐‑‒–—−─━┄┅┈┉╌╍═")) return "-";
  if (among(U"│┃┆┇┊┋╎╏║¦")) return "|";
  if (code >= 0x2500 && code <= 0x257F) return "+";  // the corners and crossings of box drawing
  if (among(U"\u200B\u200E\u200F\u2060\uFEFF")) return "";
  if (among(U"·•∙⋅□．")) return ".";
  if (among(U"…")) return "...";
  if (among(U"“”‘’")) return "\"";
  if (code >= U'０' && code <= U'９') return std::string_view("0123456789").substr(code - U'０', 1);
  return std::nullopt;
}

// A byte that is no UTF-8 stands as this code point plus the byte, in Unicode's private use area.
constexpr char32_t strayBytes = 0x10FF00;

bool isStray(char32_t code) { return code >= strayBytes; }

// Removes the first character, or stray byte, of a text.
char32_t takeCharacter(std::string_view& text) {
  namespace utf = boost::nowide::utf;
  const char* end = text.data();
  char32_t code = utf::utf_traits<char>::decode(end, text.data() + text.size());
  if (code == utf::illegal || code == utf::incomplete) {
    code = strayBytes + static_cast<unsigned char>(text[0]);
    end = text.data() + 1;
  }
  text.remove_prefix(end - text.data());
  return code;
}

void appendCharacter(std::string& text, char32_t code) {
  boost::nowide::utf::utf_traits<char>::encode(code, std::back_inserter(text));
}

std::string spelledOut(char32_t byte) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  return {'\\', 'x', hex[byte / 16 % 16], hex[byte % 16]};
}

}  // namespace

char delimiterOf(std::string_view text) {
  std::size_t commas = 0;
  std::size_t semicolons = 0;
  std::size_t tabs = 0;
  bool inQuotes = false;
  for (const char c : text) {
    inQuotes = inQuotes != (c == '"');
    commas += c == ',' && !inQuotes ? 1 : 0;
    semicolons += c == ';' && !inQuotes ? 1 : 0;
    tabs += c == '\t' ? 1 : 0;
  }
  if (tabs > std::max(commas, semicolons) + 1 || commas + semicolons == 0) return '\t';
  // With decimal commas, as in "5,0;3,0", the commas may be one ahead.
  return semicolons > 0 && semicolons + 1 >= commas ? ';' : ',';
}

Words fieldsOf(std::string_view text, char delimiter) {
  Words fields;
  fields.reserve(std::ranges::count(text, delimiter) + 1);
  for (std::size_t start = 0, end = 0; start <= text.size(); start = ++end) {
    // A doubled quote inside a field closes one quoted part and opens the next.
    while (end < text.size() && text[end] == '"') {
      const std::size_t closing = text.find('"', end + 1);
      end = (closing == std::string_view::npos ? end : closing) + 1;
    }
    while (end < text.size() && text[end] != delimiter) ++end;
    fields.push_back(text.substr(start, end - start));
  }
  return fields;
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = toLower(c);
  return result;
}

std::string plainText(std::string_view line) {
  const auto isPlain = [](char32_t code) { return (code >= ' ' && code < 0x80) || code == '\t'; };
  std::string plain(line.begin(), std::ranges::find_if_not(line, isPlain));
  for (line.remove_prefix(plain.size()); !line.empty();) {
    const char32_t code = takeCharacter(line);
    if (const auto ascii = isPlain(code) ? std::nullopt : asciiFor(code)) {
      plain += *ascii;
    } else {
      appendCharacter(plain, code);
    }
  }
  return plain;
}

std::string withStrays(std::string_view text, Strays shown) {
  std::string result;
  while (!text.empty()) {
    const char32_t code = takeCharacter(text);
    if (isStray(code) && shown == Strays::spelledOut) {
      result += spelledOut(code);
    } else {
      appendCharacter(result, isStray(code) ? U'\uFFFD' : code);
    }
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string result = "'";
  bool isUtf8 = true;
  for (const std::size_t size = text.size(); !text.empty() && size - text.size() < longest;) {
    const char32_t code = takeCharacter(text);
    isUtf8 = isUtf8 && !isStray(code);
    if (code < ' ' || code == 0x7F || isStray(code)) {
      result += spelledOut(code);
    } else {
      appendCharacter(result, code);
    }
  }
  result += text.empty() ? "'" : "...'";
  return isUtf8 ? result : result + " (not UTF-8; save the file as UTF-8)";
}

}  // namespace backtrack::input::detail
