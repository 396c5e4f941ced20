#include "decoder.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

namespace backtrack::input::detail {
namespace {

struct ByteOrderMark {
  std::string_view bytes;
  const char* encoding;
};

// The first mark starts with the third, so the longer ones come first.
constexpr std::array<ByteOrderMark, 4> byteOrderMarks{{{{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                                                       {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
                                                       {"\xFF\xFE", "UTF-16LE"},
                                                       {"\xFE\xFF", "UTF-16BE"}}};

bool mayBecomeMark(std::string_view bytes) {
  return std::ranges::any_of(byteOrderMarks, [&](const ByteOrderMark& mark) {
    return mark.bytes.size() > bytes.size() && mark.bytes.starts_with(bytes);
  });
}

}  // namespace

Decoder::~Decoder() {
  if (!encoding_.empty()) iconv_close(converter_);
}

void Decoder::decode(std::string& bytes, std::string& text, bool isLast) {
  if (!started_) {
    if (!isLast && mayBecomeMark(bytes)) return;
    start(bytes);
  }
  if (!fault_.empty()) return;
  if (encoding_.empty()) {
    text += bytes;
    bytes.clear();
  } else {
    convert(bytes, text, isLast);
  }
}

void Decoder::start(std::string_view bytes) {
  started_ = true;
  const auto startsText = [&](const ByteOrderMark& mark) { return bytes.starts_with(mark.bytes); };
  const auto* const mark = std::ranges::find_if(byteOrderMarks, startsText);
  if (mark != byteOrderMarks.end()) {
    converter_ = iconv_open("UTF-8", mark->encoding);
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
      fault_ = std::string("this system cannot decode ") + mark->encoding + "; save it as UTF-8";
    } else {
      encoding_ = mark->encoding;
    }
  } else if (bytes.substr(0, 2).find('\0') != std::string_view::npos) {
    fault_ =
        "a zero byte: this is not a text file, or is UTF-16 with no byte-order mark; "
        "save it as UTF-8";
  }
}

void Decoder::convert(std::string& bytes, std::string& text, bool isLast) {
  std::size_t unread = bytes.size();
  std::size_t room = 2 * unread;  // two bytes give at most three
  text.resize(text.size() + room);
  char* from = bytes.data();
  char* to = text.data() + text.size() - room;
  const bool stopped = iconv(converter_, &from, &unread, &to, &room) == std::size_t(-1);
  const bool isBroken = stopped && errno == EILSEQ;
  text.resize(text.size() - room);
  bytes.erase(0, bytes.size() - unread);
  const bool isCut = isLast && bytes.find_first_not_of(dosEndOfFile) != std::string::npos;
  if (isBroken || isCut) {
    fault_ = "the text starts as " + encoding_ +
             ", but is cut short or damaged here; save it again, as UTF-8";
  }
}

}  // namespace backtrack::input::detail
