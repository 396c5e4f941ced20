// Writes the page of a pencil puzzle that one choice solves. Usage: page_puzzles NAME --tree FILE

#include <array>
#include <backtrack/count.hpp>
#include <backtrack/observers.hpp>
#include <fstream>
#include <map>
#include <string>

#include "support/pictures.hpp"

namespace page_puzzles {

using backtrack::Picture;
using namespace support::pictures;

struct OneMove {
  Picture (*pictureOf)(bool isSolved);
  bool isSolved = false;

  bool state() const { return isSolved; }
  auto choices() const { return std::array{1}; }
  bool isSafe(int /*move*/) const { return true; }
  void apply(int /*move*/) { isSolved = true; }
  void undo(int /*move*/) { isSolved = false; }
  bool isSolution() const { return isSolved; }

  Picture draw() const { return pictureOf(isSolved); }
  backtrack::Consequences consequences() const {
    if (!isSolved) return {};
    return {.forced = {{"the last cell follows", {draw().cells.size() - 1}}}};
  }
};

}  // namespace page_puzzles

int main(int argc, char** argv) {
  using namespace page_puzzles;
  const std::map<std::string, Picture (*)(bool)> puzzles{
      {"slitherlink", slitherlink},
      {"masyu", masyu},
      {"hashi", hashi},
      {"hitori", hitori},
      {"star-battle", starBattle},
      {"killer", killer},
      {"nonogram", nonogram},
      {"markup", [](bool) { return everything(2, 2, "</script><b>\""); }},
      {"wide", [](bool) { return everything(20, 36, "12"); }},
      {"huge", [](bool) { return everything(120, 90, "12"); }}};
  if (argc != 4 || !puzzles.contains(argv[1])) return 2;
  backtrack::TreeRecorder tree;
  backtrack::count(OneMove{puzzles.at(argv[1])}, tree);
  std::ofstream file(argv[3]);
  backtrack::writeHtml(file, tree, argv[1]);
}
