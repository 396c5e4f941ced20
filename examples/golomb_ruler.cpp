// Branch and bound: the shortest ruler whose marks are all different distances apart.

#include <algorithm>
#include <backtrack/cli.hpp>
#include <ranges>
#include <vector>

class Ruler {
 public:
  // Any `longest_` that leaves room for one ruler will do, since only shorter ones matter then.
  explicit Ruler(int marks)
      : wanted_(marks), longest_(2 * marks * marks), measured_(longest_ + 1) {}

  const std::vector<int>& state() const { return marks_; }
  auto choices() const { return std::views::iota(length() + 1, longest_ + 1); }
  bool isSolution() const { return std::ssize(marks_) == wanted_; }

  bool isSafe(int mark) const {
    return std::ranges::none_of(marks_, [&](int other) { return measured_[mark - other]; });
  }

  void apply(int mark) {
    for (const int other : marks_) measured_[mark - other] = true;
    marks_.push_back(mark);
  }

  void undo(int mark) {
    marks_.pop_back();
    for (const int other : marks_) measured_[mark - other] = false;
  }

  std::string whyUnsafe(int mark) const {
    const int other = *std::ranges::find_if(marks_, [&](int at) { return measured_[mark - at]; });
    return backtrack::printing::concat("its distance from ", other, ", which is ", mark - other,
                                       ", is measured already");
  }

  std::string draw() const {
    return backtrack::printing::concat(marks_, "\nThe cost is the length.");
  }

  int length() const { return marks_.back(); }

  /// The gaps still to come are different distances, and none of them is measured yet.
  int leastLength() const {
    int least = length();
    for (int gap = 1, gaps = wanted_ - static_cast<int>(marks_.size()); gaps > 0; ++gap) {
      if (measured_[gap]) continue;
      least += gap;
      --gaps;
    }
    return least;
  }

 private:
  int wanted_;
  int longest_;
  std::vector<int> marks_{0};
  std::vector<bool> measured_;
};

int main(int argc, char** argv) {
  int marks = 0;
  backtrack::cli::Command command(
      "golomb_ruler", "Lists ever shorter rulers. With exit status 0, the last is the shortest.");
  command.uses(backtrack::cli::Uses::optimize).argument("MARKS", marks, "how many", {1, 30});
  return command.run(argc, argv, [&](backtrack::cli::Run& run) {
    return run.optimize(Ruler(marks), backtrack::minimize(&Ruler::length, &Ruler::leastLength));
  });
}
