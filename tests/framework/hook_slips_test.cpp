// Hooks that the engine would ignore, and members that only look like them.

#include <gmock/gmock.h>

#include "support/trees.hpp"

namespace hook_slips_test {

using namespace backtrack;
using namespace support;
using testing::HasSubstr;

template <class P>
std::string slipIn(P model = {}) {
  return errorOf([&] { checked(model); });
}

struct Singular : Words {
  static constexpr bool solutionExtends = true;
};
struct Capital final : Words {
  std::string whyUnSafe(std::uint64_t /*digit*/) const { return ""; }
};
struct Drawing : Words {
  std::string drawState() const { return ""; }
};

TEST(HookSlips, AMisspeltNameIsCaught) {
  EXPECT_EQ(slipIn<Singular>(),
            "the model's solutionExtends is ignored: the hook is spelt solutionsExtend");
  EXPECT_THAT(slipIn<Capital>(), HasSubstr("whyUnSafe is ignored"));
  EXPECT_THAT(slipIn<Drawing>(), HasSubstr("drawState is ignored"));
  EXPECT_THAT(slipIn(shuffled(copied(Singular{}), 1)), HasSubstr("solutionExtends is ignored"));
}

class Private : public Words {
  [[maybe_unused]] static constexpr bool dependsOnHistory = true;
};
struct NoOptional : Words {
  std::uint64_t countBelow() const { return 0; }
};
struct NoChoice : Words {
  std::string whyUnsafe() const { return ""; }
};
// NOLINTBEGIN(readability-make-member-function-const)
struct ChangingCheck : Words {
  void selfCheck() {}
};
struct ChangingDraw : Words {
  std::string draw() { return ""; }
};
struct ChangingDigest : Words {
  std::uint64_t treeDigest() { return 1; }
};
// NOLINTEND(readability-make-member-function-const)

TEST(HookSlips, TheRightNameInAWrongFormIsCaught) {
  EXPECT_THAT(slipIn<Private>(), HasSubstr("public `static constexpr bool dependsOnHistory"));
  EXPECT_THAT(slipIn<NoOptional>(), HasSubstr("std::optional<std::uint64_t> countBelow()"));
  EXPECT_THAT(slipIn<NoChoice>(), HasSubstr("whyUnsafe(choice) const"));
  EXPECT_THAT(slipIn<ChangingCheck>(), HasSubstr("selfCheck() const"));
  EXPECT_THAT(slipIn<ChangingDraw>(), HasSubstr("draw() const"));
  EXPECT_THAT(slipIn<ChangingDigest>(), HasSubstr("treeDigest() const"));
}

struct Cards : Words {
  static constexpr bool solutionsExtend = false;
  int draws = 0;
  std::vector<int> consequences{};
  int draw() { return ++draws; }
  std::string describe() const { return "a deck"; }
};
struct WithAHelper : Words {
  std::string whyNotSafe() const { return "full"; }
  std::string whyUnsafe(std::uint64_t /*digit*/) const { return whyNotSafe(); }
};

TEST(HookSlips, OtherUsesOfTheWordsPass) {
  EXPECT_EQ(count(checked(Cards{})), 8U);
  EXPECT_EQ(slipIn<WithAHelper>(), "");
  EXPECT_EQ(slipIn(depthLimited(shuffled(Words{}, 1), 2)), "");
}

}  // namespace hook_slips_test
