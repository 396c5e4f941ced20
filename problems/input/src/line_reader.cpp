#include <backtrack/problems/detail/line_reader.hpp>
#include <backtrack/problems/input_error.hpp>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <boost/nowide/utf/utf.hpp>
#include <istream>
#include <iterator>
#include <system_error>

namespace backtrack::input::detail {
namespace {

constexpr std::string_view utf8ByteOrderMark = "\xEF\xBB\xBF";
constexpr char dosEndOfFile = '\x1A';
constexpr std::streamsize largestRead = 1 << 16;

// Counts the UTF-16 units that would be ASCII or box drawing, given which byte is the high one.
std::size_t countFamiliarUnits(std::string_view bytes, std::size_t highByte) {
  std::size_t count = 0;
  for (std::size_t unit = 0; unit + 1 < bytes.size(); unit += 2) {
    const char high = bytes[unit + highByte];
    if (high == 0 || high == 0x25) ++count;
  }
  return count;
}

}  // namespace

LineReader::LineReader(std::istream& input, std::size_t maxLineBytes)
    : input_(&input), maxLineBytes_(maxLineBytes) {}

std::optional<std::string_view> LineReader::next() {
  while (true) {
    if (afterReturn_ && start_ < text_.size()) {
      if (text_[start_] == '\n') searched_ = ++start_;
      afterReturn_ = false;
    }
    const std::size_t end = findLineEnd();
    if (end < text_.size()) return takeLine(end);
    if (ended_) break;
    // The slack is for a byte-order mark and a Ctrl-Z, which are no part of the line.
    if (end - start_ > 4 && end - start_ - 4 > maxLineBytes_) refuseLongLine();
    refill();
  }
  while (text_.size() > start_ && text_.back() == dosEndOfFile) text_.pop_back();
  const std::string_view rest = std::string_view(text_).substr(start_);
  if (rest.empty() || rest == utf8ByteOrderMark) return std::nullopt;
  return takeLine(text_.size());
}

// Each kind of ending is searched for once, however many lines lie before its next occurrence.
std::size_t LineReader::findLineEnd() {
  const std::string_view text = text_;
  const auto advance = [&](std::size_t& position, char ending) {
    position = std::max(position, searched_);
    if (position < text.size() && text[position] != ending) {
      position = std::min(text.find(ending, position), text.size());
    }
  };
  advance(nextFeed_, '\n');
  advance(nextReturn_, '\r');
  searched_ = std::min(nextFeed_, nextReturn_);
  return searched_;
}

std::string_view LineReader::takeLine(std::size_t end) {
  std::string_view line(text_.data() + start_, end - start_);
  std::size_t mark = std::string_view::npos;
  if (mayHoldMark_) {
    while (line.starts_with(utf8ByteOrderMark)) line.remove_prefix(utf8ByteOrderMark.size());
    mark = line.find(utf8ByteOrderMark);
  }
  if (line.size() > maxLineBytes_) refuseLongLine();
  if (!midLine_) ++lineNumber_;

  // A mark inside a line is where a file with no final newline was joined to the next one.
  midLine_ = mark != std::string_view::npos;
  if (midLine_) {
    start_ = end - line.size() + mark;
    return line.substr(0, mark);
  }
  afterReturn_ = end < text_.size() && text_[end] == '\r';
  searched_ = start_ = std::min(end + 1, text_.size());
  return line;
}

void LineReader::refill() {
  text_.erase(0, start_);
  if (text_.empty()) mayHoldMark_ = false;
  start_ = 0;
  searched_ = nextFeed_ = nextReturn_ = text_.size();

  ended_ = !readReadyBytes();
  if (encoding_ == Encoding::unknown) {
    const bool wholeLine = bytes_ == "\n" || bytes_ == "\r";
    if (bytes_.size() < 2 && !wholeLine && !ended_) return;
    detectEncoding();
  }
  if (encoding_ == Encoding::utf8) {
    text_ += bytes_;
    bytes_.clear();
  } else {
    decodeUtf16();
  }
  mayHoldMark_ = mayHoldMark_ || text_.find(utf8ByteOrderMark[0], searched_) != std::string::npos;
}

// Waits for one byte, then takes those that came with it. False at the end of the stream.
bool LineReader::readReadyBytes() {
  std::string reason;
  if (!input_->fail()) {
    try {
      std::streambuf& source = *input_->rdbuf();
      if (source.sgetc() == std::char_traits<char>::eof()) return false;
      const std::streamsize ready = std::clamp<std::streamsize>(source.in_avail(), 1, largestRead);
      const std::size_t kept = bytes_.size();
      bytes_.resize(kept + ready);
      bytes_.resize(kept + source.sgetn(bytes_.data() + kept, ready));
      return bytes_.size() > kept;
    } catch (const std::system_error& error) {
      reason = ": " + error.code().message();
    } catch (const std::runtime_error& error) {
      reason = std::string(": ") + error.what();
    }
  }
  throw InputError(lineNumber_ + 1, "cannot read the input" + reason);
}

void LineReader::detectEncoding() {
  const std::string_view sample = std::string_view(bytes_).substr(0, 512);
  const std::size_t little = countFamiliarUnits(sample, 1);
  const std::size_t big = countFamiliarUnits(sample, 0);
  // UTF-8 text has no zero bytes, while in UTF-16 about every other byte is one.
  const bool unmarkedUtf16 = sample.find('\0') != std::string_view::npos && little != big &&
                             4 * std::max(little, big) >= sample.size();
  if (sample.starts_with("\xFF\xFE")) {
    encoding_ = Encoding::utf16Little;
  } else if (sample.starts_with("\xFE\xFF")) {
    encoding_ = Encoding::utf16Big;
  } else if (unmarkedUtf16) {
    encoding_ = little > big ? Encoding::utf16Little : Encoding::utf16Big;
  } else {
    encoding_ = Encoding::utf8;
  }
}

void LineReader::decodeUtf16() {
  namespace utf = boost::nowide::utf;
  const auto order = encoding_ == Encoding::utf16Little ? boost::endian::load_little_u16
                                                        : boost::endian::load_big_u16;
  std::u16string units(bytes_.size() / 2, 0);
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    units[unit] = order(reinterpret_cast<const unsigned char*>(&bytes_[2 * unit]));
  }
  if (ended_ && bytes_.size() % 2 != 0 && bytes_.back() != dosEndOfFile) units += u'\uFFFD';
  auto start = units.begin();
  for (auto end = start; start != units.end(); start = end) {
    utf::code_point code = utf::utf_traits<char16_t>::decode(end, units.end());
    if (code == utf::incomplete && !ended_) break;
    if (code == utf::incomplete || code == utf::illegal) {
      code = U'\uFFFD';
      end = start + 1;  // the unit after a broken one may be a line end
    }
    utf::utf_traits<char>::encode(code, std::back_inserter(text_));
  }
  bytes_.erase(0, 2 * (start - units.begin()));
}

void LineReader::refuseLongLine() const {
  throw InputError(lineNumber_ + 1, "the line is longer than the limit of " +
                                        std::to_string(maxLineBytes_) + " bytes");
}

}  // namespace backtrack::input::detail
