#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/text.hpp>
#include <map>
#include <set>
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

/// Options of `length` random primary items, and a random secondary one with a random colour or
/// none.
Instance scattered(int options, int primaries, std::size_t length, int secondaries = 0,
                   int colors = 0) {
  Random random(1);
  Instance instance;
  for (int item = 0; item < primaries; ++item) instance.addPrimary(concat(item));
  for (int item = 0; item < secondaries; ++item) instance.addSecondary(concat("s", item));
  for (; options > 0; --options) {
    std::set<std::string> entries;
    while (entries.size() < length) entries.insert(concat(random.below(primaries)));
    if (secondaries > 0) {
      const auto color = random.below(colors + 1);
      entries.insert(concat("s", random.below(secondaries), color == 0 ? "" : concat(":", color)));
    }
    instance.addOption(std::vector(entries.begin(), entries.end()));
  }
  return instance;
}

/// The states of the first nodes, in order.
std::vector<Options> firstNodes(const Instance& instance, Representation representation,
                                std::uint64_t most) {
  std::vector<Options> nodes;
  const auto record = [&](const Step<ExactCover>& step) {
    if (step.event == Event::enter) nodes.push_back(step.model.state());
  };
  count(ExactCover(instance, representation), record, Limits{.nodes = most});
  return nodes;
}

void expectOneTree(const Instance& instance, std::uint64_t nodes = 300) {
  SCOPED_TRACE(concat(instance.optionCount(), " options, ", instance.itemCount(), " items"));
  const auto expected = firstNodes(instance, Representation::sparseSets, nodes);
  EXPECT_EQ(firstNodes(instance, Representation::automatic, nodes), expected);
  onEveryTarget([&] {
    EXPECT_EQ(firstNodes(instance, Representation::lanes, nodes), expected);
    EXPECT_EQ(firstNodes(instance, Representation::bitsets, nodes), expected);
  });
}

TEST(ExactCover, AllRepresentationsSearchTheSameTreeOnEveryTarget) {
  for (const int n : {4, 12, 16, 40}) expectOneTree(langford(n), 3000);
  expectOneTree(langford(8, 40), 3000);
  EXPECT_EQ(count(ExactCover(langford(8))), 2 * 150U);  // OEIS A014552, with mirror images
}

TEST(ExactCover, TheTreesAgreeWhereOneMoreOptionOrItemNeedsAnotherWord) {
  for (const int options : {31, 32, 33, 63, 64, 65}) expectOneTree(scattered(options, 1, 1));
  for (const int items : {16, 17, 64, 65, 256, 257, 512, 513}) {
    expectOneTree(scattered(6 * items, items, 3, 10, 2));
    expectOneTree(dominoRing(items));
  }
  for (const int options : {8192, 8193}) expectOneTree(scattered(options, 12, 4));
}

TEST(ExactCover, TheTreesAgreeWhereBitsetsListTheSmallestSets) {
  expectOneTree(scattered(3000, 20, 1, 2000, 0));  // of secondary items
  expectOneTree(scattered(3000, 20, 1, 3, 1000));  // of colours
  expectOneTree(scattered(3000, 20, 1, 1500, 2));  // of both
  Instance instance = scattered(1500, 8, 2);       // and of primary items
  for (int item = 0; item < 1200; ++item) {
    instance.addPrimary(concat("p", item));
    for (int copy = 0; copy <= item % 2; ++copy) instance.addOption({concat("p", item)});
  }
  expectOneTree(instance, 1000);
}

TEST(ExactCover, BitsetsBacktrackFromBelowTheirDeepestCopy) {
  Instance instance;
  for (int item = 0; item < 1100; ++item) {
    instance.addPrimary(concat(item));
    for (int copy = 0; copy < (item < 1000 ? 1 : 2); ++copy) instance.addOption({concat(item)});
  }
  ASSERT_LT(cover::detail::Bitsets::deepestCopy(cover::detail::Matrix(instance)), 1090U);
  expectOneTree(instance);
}

TEST(ExactCover, SiblingsInSparseSetsHideTheItemsThatTheyShareOnce) {
  constexpr std::uint32_t options = 1000;
  Instance instance;
  for (const char* item : {"a", "b", "c"}) instance.addPrimary(item);
  for (std::uint32_t option = 0; option < options; ++option) instance.addOption({"a", "b"});
  for (std::uint32_t option = 0; option <= options; ++option) instance.addOption({"a", "c"});
  instance.addOption({"c"});

  cover::detail::SparseSets sets(std::make_shared<const cover::detail::Matrix>(instance));
  std::vector<std::uint32_t> offers(instance.optionCount());
  ASSERT_EQ(sets.start(offers.data()), options);
  for (std::uint32_t option = 0; option < options; ++option) {
    EXPECT_EQ(sets.take(option, offers.data()), 1U);
    sets.putBack(Options{option});
  }
  EXPECT_LT(sets.reads(), 10 * options);
}

TEST(ExactCover, AutomaticChoosesByCost) {
  using namespace cover::detail;
  const auto choiceFor = [](const Instance& instance) {
    return makeLiveOptions(std::make_shared<const Matrix>(instance), Representation::automatic);
  };
  EXPECT_TRUE(std::holds_alternative<Lanes>(choiceFor(langford(17))));
  EXPECT_TRUE(std::holds_alternative<Bitsets>(choiceFor(scattered(20'000, 12, 4))));

  Instance wide = scattered(100'000, 1, 1);
  EXPECT_TRUE(std::holds_alternative<SparseSets>(choiceFor(wide)));
  // Now the search comes to the wide item only after its first leaf.
  wide.addPrimary("b");
  wide.addOption({"0", "b"});
  wide.addOption({"b"});
  EXPECT_TRUE(std::holds_alternative<SparseSets>(choiceFor(wide)));
}

TEST(ExactCover, AHundredThousandOptionsNeedNoSquareTable) {
  EXPECT_EQ(count(ExactCover(dominoRing(100'000))), 2U);
}

TEST(ExactCover, LanesRefuseATableThatIsTooLarge) {
  EXPECT_THROW(ExactCover(dominoRing(20'000), Representation::lanes), std::invalid_argument);
}

TEST(ExactCover, WithNoPrimaryItemTheEmptySetIsTheSolution) {
  EXPECT_EQ(count(ExactCover({})), 1U);
  expectOneTree({});
}

TEST(CoverText, TheReaderReadsWhatTheWriterWrites) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    const Instance instance = randomInstance(seed);
    const Instance again = parse(cover::toText(instance));
    RC_ASSERT(cover::toText(again) == cover::toText(instance));
    RC_ASSERT(all(solutions(ExactCover(again))) == all(solutions(ExactCover(instance))));
  }));
}

}  // namespace exact_cover_test
