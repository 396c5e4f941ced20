// The models of constraints.cpp in Gecode. `gecode_models MODEL N` prints the nodes and the
// answer, and with a third argument the first solution instead.

#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <gecode/search.hh>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

namespace {

using namespace Gecode;

class Puzzle : public Space {
 public:
  Puzzle(const std::string& name, int n) {
    if (name == "queens") queens(n);
    if (name == "langford") langford(n);
    if (name == "costas") costas(n);
    if (name == "magic") magic(n);
    if (name == "golomb") golomb(n);
    branch(*this, x, name == "golomb" ? INT_VAR_NONE() : INT_VAR_SIZE_MIN(), INT_VAL_MIN());
  }

  Puzzle(Puzzle& other) : Space(other) { x.update(*this, other.x); }
  Space* copy() override { return new Puzzle(*this); }

  IntVar last() const { return x[x.size() - 1]; }
  void constrain(const Space& best) override {
    rel(*this, last(), IRT_LE, static_cast<const Puzzle&>(best).last().val());
  }

  IntVarArray x;

 private:
  void queens(int n) {
    x = IntVarArray(*this, n, 0, n - 1);
    distinct(*this, x);
    for (const int slope : {1, -1}) distinct(*this, IntArgs::create(n, 0, slope), x);
  }

  void langford(int n) {
    x = IntVarArray(*this, 2 * n, 0, 2 * n - 1);
    for (int pair = 0; pair < n; ++pair) rel(*this, x[n + pair] == x[pair] + n - pair + 1, IPL_DOM);
    distinct(*this, x);
  }

  void costas(int n) {
    x = IntVarArray(*this, n, 1, n);
    distinct(*this, x);
    for (int gap = 1; gap < n - 1; ++gap) {
      IntVarArgs rises;
      for (int i = 0; i + gap < n; ++i) rises << expr(*this, x[i + gap] - x[i]);
      distinct(*this, rises);
    }
  }

  void magic(int n) {
    x = IntVarArray(*this, n * n, 1, n * n);
    const auto line = [&](int first, int step) {
      linear(*this, x.slice(first, step, n), IRT_EQ, n * (n * n + 1) / 2);
    };
    distinct(*this, x);
    for (int index = 0; index < n; ++index) {
      line(index * n, 1);
      line(index, n);
    }
    line(0, n + 1);
    line(n - 1, n - 1);
  }

  void golomb(int n) {
    x = IntVarArray(*this, n, 0, n * n);
    IntVarArgs distances;
    rel(*this, x[0] == 0);
    for (int j = 1; j < n; ++j) {
      for (int i = 0; i < j; ++i) {
        distances << (i == 0 ? x[j] : expr(*this, x[j] - x[i]));
        rel(*this, distances[distances.size() - 1] >= (j - i) * (j - i + 1) / 2);
      }
    }
    distinct(*this, distances, IPL_BND);
    rel(*this, distances[0] < distances[distances.size() - 1]);
  }
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  Puzzle root(words.at(1), std::stoi(words.at(2)));
  const bool optimizes = words[1] == "golomb";
  const std::unique_ptr<Search::Base<Puzzle>> search(
      optimizes ? static_cast<Search::Base<Puzzle>*>(new BAB<Puzzle>(&root))
                : new DFS<Puzzle>(&root));
  int answer = 0;
  while (const std::unique_ptr<Puzzle> found{search->next()}) {
    answer = optimizes ? found->last().val() : answer + 1;
    if (argc == 3) continue;
    for (const IntVar& value : found->x) std::cout << value.val() << ' ';
    return 0;
  }
  std::cout << "nodes " << search->statistics().node << '\n' << answer << '\n';
}
