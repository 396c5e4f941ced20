#include <backtrack/problems/detail/text.hpp>
#include <backtrack/problems/line_reader.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <fstream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace line_reader_test {

using backtrack::InputError;
using backtrack::LineReader;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

// Hands out its text a few bytes at a time, as a pipe does.
class Trickle : public std::streambuf {
 public:
  Trickle(std::string text, std::size_t step) : text_(std::move(text)), step_(step) {}
  std::size_t delivered() const { return delivered_; }

 protected:
  int_type underflow() override {
    if (delivered_ == text_.size()) return traits_type::eof();
    char* const begin = text_.data() + delivered_;
    delivered_ = std::min(delivered_ + step_, text_.size());
    setg(begin, begin, text_.data() + delivered_);
    return traits_type::to_int_type(*begin);
  }

 private:
  std::string text_;
  std::size_t step_;
  std::size_t delivered_ = 0;
};

class EndlessZeros : public std::streambuf {
 protected:
  int_type underflow() override {
    setg(zeros_.data(), zeros_.data(), zeros_.data() + zeros_.size());
    return '0';
  }

 private:
  std::string zeros_ = std::string(100, '0');
};

Lines linesOf(const std::string& text, std::size_t step = 4096, std::size_t limit = 1000) {
  Trickle source(text, step);
  std::istream input(&source);
  LineReader reader(input, limit);
  Lines lines;
  while (const auto line = reader.next()) lines.emplace_back(*line);
  EXPECT_FALSE(reader.next());
  return lines;
}

std::string utf16(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(bigEndian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(bigEndian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST(LineReader, AcceptsEveryLineEnding) {
  EXPECT_EQ(linesOf("a\nb\r\nc\rd\r\r\n\ne"), (Lines{"a", "b", "c", "d", "", "", "e"}));
  EXPECT_EQ(linesOf(""), Lines{});
  EXPECT_EQ(linesOf("\n"), Lines{""});
  EXPECT_EQ(linesOf("a"), Lines{"a"});
}

TEST(LineReader, DropsAFinalControlZ) {
  EXPECT_EQ(linesOf("a\r\n\x1A"), Lines{"a"});
  EXPECT_EQ(linesOf("a\x1A"), Lines{"a"});
}

TEST(LineReader, DropsTheMarksOfJoinedFiles) {
  EXPECT_EQ(linesOf("\uFEFFa\n\uFEFFb\uFEFFc\n\uFEFF"), (Lines{"a", "b", "c"}));
  std::istringstream input("a\uFEFFb\nc");
  LineReader reader(input, 10);
  for (const std::size_t number : {1, 1, 2}) {
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(reader.lineNumber(), number);
  }
}

TEST(LineReader, DecodesUtf16) {
  for (const bool bigEndian : {false, true}) {
    for (const std::size_t step : {1, 3, 4096}) {
      EXPECT_EQ(linesOf(utf16(u"\uFEFFé─\r\n😀", bigEndian), step), (Lines{"é─", "😀"}));
      EXPECT_EQ(linesOf(utf16(u"\uFEFFa\n", bigEndian) + "\x1A", step), Lines{"a"});
    }
  }
}

TEST(LineReader, DecodesUtf32) {
  EXPECT_EQ(linesOf(std::string("\xFF\xFE\0\0\xE9\0\0\0", 8), 1), Lines{"é"});
  EXPECT_EQ(linesOf(std::string("\0\0\xFE\xFF\0\0\0\xE9", 8), 1), Lines{"é"});
}

TEST(LineReader, ReadsAString) {
  LineReader reader(utf16(u"\uFEFFa\r\nb", false));
  EXPECT_EQ(reader.next(), "a");
  LineReader moved = std::move(reader);
  EXPECT_EQ(moved.next(), "b");
  EXPECT_EQ(moved.lineNumber(), 2U);
  EXPECT_FALSE(moved.next());
}

TEST(LineReader, PassesOnBytesThatAreNoUtf8) {
  EXPECT_EQ(linesOf("caf\xE9\ncaf\xE8"), (Lines{"caf\xE9", "caf\xE8"}));
  EXPECT_EQ(linesOf("\xFF"), Lines{"\xFF"});
}

TEST(LineReader, GivesTheLinesBeforeBrokenUtf16AndThenRefuses) {
  const std::string start = utf16(u"\uFEFFa\nb", false);
  for (const std::string& rest : {utf16(u"\xD800z\n", false), std::string("z")}) {
    LineReader reader(start + rest);
    EXPECT_EQ(reader.next(), "a");
    EXPECT_THAT([&] { reader.next(); },
                testing::ThrowsMessage<InputError>(HasSubstr("line 2: the text starts as UTF-16")));
  }
}

TEST(LineReader, RefusesUtf16WithNoMark) {
  for (const bool bigEndian : {false, true}) {
    EXPECT_THAT([&] { linesOf(utf16(u"ab\n", bigEndian)); },
                testing::ThrowsMessage<InputError>(HasSubstr("no byte-order mark; save it as")));
  }
}

TEST(PlainText, KeepsNamesApartThatDifferInBytesOfAnotherEncoding) {
  using namespace backtrack::input::detail;
  EXPECT_NE(plainText("caf\xE9"), plainText("caf\xE8"));
  EXPECT_EQ(lengthOf(plainText("\xB7\xE9")), 2U);
  EXPECT_EQ(quote(plainText("caf\xE9")), "'caf\\xE9' (not UTF-8; save the file as UTF-8)");
  EXPECT_EQ(quote("caf\xE9"), quote(plainText("caf\xE9")));
  EXPECT_EQ(quote("café"), "'café'");
}

TEST(LineReader, RefusesALinePastTheLimit) {
  EXPECT_EQ(linesOf("\uFEFF12345\r\n", 1, 5), Lines{"12345"});
  try {
    linesOf("12345\n123456\n", 4096, 5);
    FAIL() << "the line was accepted";
  } catch (const InputError& error) {
    EXPECT_EQ(error.line(), 2U);
    EXPECT_EQ(error.cause(), "the line is longer than the limit of 5 bytes");
    EXPECT_EQ(error.what(), "line 2: " + error.cause());
  }
}

TEST(LineReader, RefusesAnEndlessLine) {
  EndlessZeros source;
  std::istream input(&source);
  EXPECT_THROW(LineReader(input, 10'000).next(), InputError);
}

TEST(LineReader, ReportsAFailedRead) {
  std::ifstream directory(".");
  EXPECT_THROW(LineReader(directory, 10).next(), InputError);
  std::ifstream unopened("");
  EXPECT_THROW(LineReader(unopened, 10).next(), InputError);
}

TEST(LineReader, WaitsForNothingBeyondTheLine) {
  Trickle source("\nab\r\ncd\n", 1);
  std::istream input(&source);
  LineReader reader(input, 10);
  for (const std::size_t needed : {1, 4, 8}) {
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(source.delivered(), needed);
  }
}

TEST(LineReader, GivesBackAnyLinesHoweverTheyArrive) {
  EXPECT_TRUE(rc::check([] {
    const auto word = rc::gen::container<std::string>(rc::gen::inRange(' ', '~'));
    const auto lines = *rc::gen::container<Lines>(word);
    const std::string ending = *rc::gen::element("\n", "\r\n", "\r");
    std::string text;
    for (const std::string& line : lines) text += line + ending;
    if (*rc::gen::arbitrary<bool>()) {
      text =
          utf16(u"\uFEFF" + std::u16string(text.begin(), text.end()), *rc::gen::arbitrary<bool>());
    }
    RC_ASSERT(linesOf(text, *rc::gen::inRange<std::size_t>(1, 50)) == lines);
  }));
}

}  // namespace line_reader_test
