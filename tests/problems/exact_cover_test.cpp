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

TEST(CoverText, ReadsCommentsContinuationsAndABarWithoutSpaces) {
  for (const std::string text : {
           "// title\n//\na b | x\na x:1\nb\n",
           "a b | x // the items\na x:1 // first\n  // note\nb// last",
           "a \\\n b | x\na \\\r\nx:1\nb\n",
           "a b\\\n| x\na\\ // goes on\nx:1\nb \\",
           "a b |x\na x:1\nb\n",
           "a b| x\na x:1\nb\n",
           "a b|x\na x:1\nb\n",
       }) {
    EXPECT_EQ(cover::toText(parse(text)), "a b | x\na x:1\nb\n") << text;
  }
}

TEST(CoverText, AColonOrABarMayBeAColour) {
  EXPECT_EQ(count(ExactCover(parse("a b | x\na x::\na x:|\nb x::\n"))), 1U);
}

TEST(CoverText, AFileThatIsValidInKnuthsFormatKeepsItsMeaning) {
  for (const std::string text :
       {"// a\n//\na\n", "a \\\na\n\\\n", "a//b c\na//b\nc\n", "a | x\na x://\na x:\\\n",
        "0 1\n0\n1\n", "1 0\n0 1\n", "1,0\n1,0\n", "1 | 2 3\n2:a 3:b\n1\n"}) {
    EXPECT_EQ(cover::toText(parse(text)), text);
  }
  std::vector<std::size_t> warned;
  parse("// a\na\n", [&](std::size_t line, const std::string&) { warned.push_back(line); });
  EXPECT_EQ(warned, Options{1});
}

TEST(CoverText, TheCoversOfAMatrixAreTheRowsThatSumToOnes) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const auto columns = 3 + random.below(3);
    const std::string between = *rc::gen::element(",", ", ", " ", "\t", ";", "");
    std::vector<std::uint64_t> rows(2 + random.below(7));
    std::string text = "# a matrix\n";
    for (auto& row : rows) {
      row = 1 + random.below((1U << columns) - 1);
      for (std::size_t column = 0; column < columns; ++column) {
        text += concat(column == 0 ? "" : between, row >> column & 1);
      }
      text += "\r\n";
    }
    std::uint64_t covers = 0;
    for (unsigned subset = 0; subset < 1U << rows.size(); ++subset) {
      std::uint64_t covered = 0;
      std::uint64_t sum = 0;
      for (std::size_t row = 0; row < rows.size(); ++row) {
        covered |= rows[row] * (subset >> row & 1);
        sum += rows[row] * (subset >> row & 1);
      }
      covers += covered == sum && sum + 1 == 1U << columns ? 1 : 0;
    }
    RC_LOG(text);
    RC_ASSERT(count(ExactCover(parse(text))) == covers);
  }));
}

TEST(CoverText, AMatrixMayNameItsColumnsAndHaveARowOfZeros) {
  EXPECT_EQ(cover::toText(parse("1,0,0\n0,1,1\n")), "1 2 3\n1\n2 3\n");
  EXPECT_EQ(cover::toText(parse("a,b,c\n1,0,0\n0,1,1\n")), "a b c\na\nb c\n");
  EXPECT_EQ(cover::toText(parse("0,1,2\n1,0,0\n0,1,1\n")), "0 1 2\n0\n1 2\n");
  EXPECT_EQ(cover::toText(parse("Export,,\n,,\n1.0,0.0,0.0\n0E+00,1.000e+00,1\n")),
            "1 2 3\n1\n2 3\n");
  EXPECT_EQ(cover::toText(parse("// no matrix\n100 101 110\n101\n")), "100 101 110\n101\n");
  std::vector<std::size_t> warned;
  const Instance instance =
      parse("1 0 0\n0 0 0\n0 1 1\n",
            [&](std::size_t line, const std::string&) { warned.push_back(line); });
  EXPECT_EQ(warned, Options{2});
  EXPECT_EQ(sorted(first(ExactCover(instance)).value()), (Options{0, 2}));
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
      {"// title\na b\na \\\nc", "line 4: unknown item 'c'"},
      {"2 3\nred blue\nred\n", "line 1: this line holds counts"},
      {"a b\na |3", "line 2: the costs of DLX5, as in '|3', are not supported"},
      {"1,0,0\n0,1", "line 2: the matrix has 3 columns, but this row has 2"},
      {"1 0 0\n0 2 1", "line 2: column 2 holds '2', which is neither 0 nor 1"},
      {"#N/A,0,1\n0,1,0", "line 1: column 1 holds '#N/A'"},
      {"?,0\n0,1", "line 2: the row above is neither"},
      {"0 1 2\n0 1\n5", "line 3: unknown item '5'"},
      {"2|b", "line 1: multiplicities"},
      {"| only a comment", "no line lists the items"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(errorOf([&] { parse(entry.first); }), testing::HasSubstr(entry.second));
  }
}

}  // namespace exact_cover_test
