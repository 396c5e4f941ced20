// N-Queens as three `distinct` constraints in Gecode, branching first-fail.
// `gecode_queens all N` prints the number of solutions, and `gecode_queens one N` the first.

#include <gecode/int.hh>
#include <gecode/search.hh>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

namespace {

class Board : public Gecode::Space {
 public:
  explicit Board(int n) : columns(*this, n, 0, n - 1) {
    Gecode::distinct(*this, columns);
    Gecode::distinct(*this, Gecode::IntArgs::create(n, 0, 1), columns);
    Gecode::distinct(*this, Gecode::IntArgs::create(n, 0, -1), columns);
    Gecode::branch(*this, columns, Gecode::INT_VAR_SIZE_MIN(), Gecode::INT_VAL_MIN());
  }

  Board(Board& other) : Gecode::Space(other) { columns.update(*this, other.columns); }
  Gecode::Space* copy() override { return new Board(*this); }

  Gecode::IntVarArray columns;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  Board root(std::stoi(words.at(2)));
  Gecode::DFS<Board> search(&root);
  if (words[1] == "one") {
    const std::unique_ptr<Board> board(search.next());
    for (int row = 0; board && row < board->columns.size(); ++row) {
      std::cout << board->columns[row].val() << ' ';
    }
    return 0;
  }
  std::uint64_t total = 0;
  while (const std::unique_ptr<Board> board{search.next()}) ++total;
  std::cout << total << '\n';
}
