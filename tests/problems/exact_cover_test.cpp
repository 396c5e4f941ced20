#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/text.hpp>
#include <map>
#include <sstream>

#include "support/targets.hpp"
#include "support/trees.hpp"

namespace exact_cover_test {

using namespace backtrack;
using namespace support;
using backtrack::printing::concat;
using cover::Instance;
using cover::Representation;
using Options = std::vector<std::size_t>;

Instance parse(const std::string& text, const cover::WarningHandler& warn = {}) {
  std::istringstream in(text);
  return cover::read(in, warn);
}

Instance randomInstance(std::uint64_t seed) {
  Random random(seed);
  Instance instance;
  const auto primaries = 1 + random.below(4);
  for (std::size_t item = 0; item < primaries + 3; ++item) {
    item < primaries ? instance.addPrimary(concat("i", item))
                     : instance.addSecondary(concat("i", item));
  }
  for (auto options = random.below(12); options > 0; --options) {
    std::vector<std::string> option;
    for (std::size_t item = 0; item < instance.itemCount(); ++item) {
      if (random.below(3) != 0) continue;
      const auto color = item < primaries ? 0 : random.below(3);
      option.push_back(color == 0 ? instance.name(item) : concat(instance.name(item), ":c", color));
    }
    if (!option.empty()) instance.addOption(option);
  }
  return instance;
}

bool isCover(const Instance& instance, const Options& options) {
  std::map<std::uint32_t, std::uint32_t> colorOf;
  for (const auto option : options) {
    if (!instance.hasPrimaryItem(option)) return false;
    for (const auto [item, color] : instance.option(option)) {
      const auto [known, isNew] = colorOf.emplace(item, color);
      if (!isNew && (color == 0 || known->second != color)) return false;
    }
  }
  for (std::uint32_t item = 0; item < instance.itemCount(); ++item) {
    if (instance.isPrimary(item) && !colorOf.contains(item)) return false;
  }
  return true;
}

TEST(ExactCover, AgreesWithBruteForceAndPassesTheChecker) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    const Instance instance = randomInstance(seed);
    std::vector<Options> expected;
    for (unsigned subset = 0; subset < 1U << instance.optionCount(); ++subset) {
      const Options options(setBits(subset).begin(),
                            std::ranges::next(setBits(subset).begin(), std::default_sentinel));
      if (isCover(instance, options)) expected.push_back(options);
    }
    for (const auto representation :
         {Representation::lanes, Representation::bitsets, Representation::sparseSets}) {
      auto found = all(solutions(checked(ExactCover(instance, representation))));
      for (auto& options : found) std::ranges::sort(options);
      RC_ASSERT(sorted(found) == sorted(expected));
    }
  }));
}

/// Langford pairs, with `copies` of each of the first options to make the instance wider.
Instance langford(int n, int copies = 1) {
  Instance instance;
  for (int item = 0; item < 3 * n; ++item) instance.addPrimary(concat(item));
  for (int digit = 1; digit <= n; ++digit) {
    for (int place = 0; place + digit + 1 < 2 * n; ++place) {
      for (int copy = 0; copy < (digit == 1 ? copies : 1); ++copy) {
        instance.addOption({concat(2 * n + digit - 1), concat(place), concat(place + digit + 1)});
      }
    }
  }
  return instance;
}

Instance dominoRing(int cells) {
  Instance instance;
  for (int cell = 0; cell < cells; ++cell) instance.addPrimary(concat(cell));
  for (int cell = 0; cell < cells; ++cell) {
    instance.addOption({concat(cell), concat((cell + 1) % cells)});
  }
  return instance;
}

TEST(ExactCover, AllRepresentationsSearchTheSameTreeOnEveryTarget) {
  const auto steps = [](const Instance& instance, Representation representation) {
    std::vector<Options> nodes;
    const auto record = [&](const Step<ExactCover>& step) {
      if (step.event == Event::enter) nodes.push_back(step.model.state());
    };
    count(ExactCover(instance, representation), record, Limits{.nodes = 3000});
    return nodes;
  };
  const auto expectSameTree = [&](const Instance& instance, Representation representation) {
    const auto expected = steps(instance, Representation::sparseSets);
    onEveryTarget([&] { EXPECT_EQ(steps(instance, representation), expected); });
  };
  for (const Instance& instance : {langford(4), langford(12), langford(8, 40), langford(40)}) {
    expectSameTree(instance, Representation::bitsets);
  }
  for (const Instance& instance : {langford(4), langford(8, 2), langford(16), dominoRing(512)}) {
    expectSameTree(instance, Representation::lanes);
  }
  EXPECT_EQ(count(ExactCover(langford(8))), 2 * 150U);  // OEIS A014552, with mirror images
}

TEST(ExactCover, AHundredThousandOptionsNeedNoSquareTable) {
  EXPECT_EQ(count(ExactCover(dominoRing(100'000))), 2U);
}

TEST(ExactCover, LanesRefuseWhatDoesNotFit) {
  Instance instance;
  instance.addPrimary("a");
  for (int option = 0; option < 31; ++option) instance.addOption({"a"});
  onEveryTarget([&] { EXPECT_EQ(count(ExactCover(instance, Representation::lanes)), 31U); });
  instance.addOption({"a"});
  EXPECT_EQ(count(ExactCover(instance)), 32U);
  EXPECT_THROW(ExactCover(instance, Representation::lanes), std::invalid_argument);
  EXPECT_THROW(ExactCover(dominoRing(513), Representation::lanes), std::invalid_argument);
}

TEST(ExactCover, WithNoPrimaryItemTheEmptySetIsTheSolution) {
  EXPECT_EQ(count(ExactCover({})), 1U);
}

TEST(CoverText, TheReaderReadsWhatTheWriterWrites) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    const Instance instance = randomInstance(seed);
    const Instance again = parse(cover::toText(instance));
    RC_ASSERT(cover::toText(again) == cover::toText(instance));
    RC_ASSERT(all(solutions(ExactCover(again))) == all(solutions(ExactCover(instance))));
  }));
}

TEST(CoverText, ReadsFilesAsPeopleSaveThem) {
  const std::string name(5000, 'n');
  const std::string clean = name + " b | x\n" + name + " x:red\nb\n";
  EXPECT_EQ(cover::toText(parse("\xEF\xBB\xBF| title\r\n\r\n  " + name +
                                "\tb  |  x \r\n | note\r\n" + name + "\u00A0x:red\r\nb")),
            clean);
}

TEST(CoverText, AnOptionWithNoPrimaryItemIsSkippedButKeepsItsNumber) {
  std::vector<std::size_t> warned;
  const Instance instance =
      parse("a | x\nx\na\n", [&](std::size_t line, const std::string&) { warned.push_back(line); });
  EXPECT_EQ(warned, Options{2});
  EXPECT_EQ(all(solutions(ExactCover(instance))), std::vector<Options>{{1}});
}

TEST(CoverText, ErrorsNameTheLineAndTheCause) {
  const std::map<std::string, std::string> cases{
      {"a b\na c", "line 2: unknown item 'c'"},
      {"a b\n\na b a", "line 3: the item 'a' is twice in one option"},
      {"a | x\na:red", "line 2: the primary item 'a' cannot have a colour"},
      {"a | x\na x:", "line 2: 'x:' needs one colour"},
      {"a a", "line 1: the item 'a' is listed twice"},
      {"a | x | y", "line 1: a second '|'"},
      {"a 2:3|b", "line 1: multiplicities"},
      {"2|b", "line 1: multiplicities"},
      {"| only a comment", "no line lists the items"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(errorOf([&] { parse(entry.first); }), testing::HasSubstr(entry.second));
  }
}

}  // namespace exact_cover_test
