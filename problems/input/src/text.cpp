#include <backtrack/problems/detail/text.hpp>

#include <boost/nowide/utf/utf.hpp>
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
  namespace utf = boost::nowide::utf;
  const auto isPlain = [](unsigned char c) { return (c >= ' ' && c < 0x80) || c == '\t'; };
  std::string plain(line.begin(), std::ranges::find_if_not(line, isPlain));
  for (line.remove_prefix(plain.size()); !line.empty();) {
    const char* end = line.data();
    const char32_t code = utf::utf_traits<char>::decode(end, line.data() + line.size());
    const bool isBroken = code == utf::illegal || code == utf::incomplete;
    const std::string_view character = line.substr(0, isBroken ? 1 : end - line.data());
    if (isBroken) {
      plain += asciiFor(static_cast<unsigned char>(line[0])).value_or("\uFFFD");  // as in Latin-1
    } else {
      plain += isPlain(line[0]) ? character : asciiFor(code).value_or(character);
    }
    line.remove_prefix(character.size());
  }
  return plain;
}

std::string quote(std::string_view text) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length < text.size() && continuesCharacter(text[length])) ++length;
  std::string result = "'";
  for (const char c : text.substr(0, length)) {
    const auto byte = static_cast<unsigned char>(c);
    const bool isControl = byte < ' ' || byte == 0x7F;
    result += isControl ? std::string{'\\', 'x', hex[byte / 16], hex[byte % 16]} : std::string{c};
  }
  return result + (length < text.size() ? "...'" : "'");
}

}  // namespace backtrack::input::detail
