// Propagation with a Trail: colouring a graph from a DIMACS .col file.

#include <algorithm>
#include <backtrack/cli.hpp>
#include <backtrack/problems/line_reader.hpp>
#include <bit>
#include <set>
#include <sstream>
#include <vector>

using Graph = std::vector<std::vector<int>>;

/// Colours the vertex with the fewest colours left, and takes its colour from its neighbours.
class Coloring {
 public:
  Coloring(Graph graph, int colors)
      : graph_(std::move(graph)),
        colors_(graph_.size(), 0),
        left_(graph_.size(), ~0ULL >> (64 - colors)) {
    // A vertex that is its own neighbour can have no colour, so the search ends at its root.
    for (int vertex = 0; vertex < std::ssize(graph_); ++vertex) {
      if (std::ranges::count(graph_[vertex], vertex) > 0) left_.set(vertex, 0);
    }
  }

  const std::vector<int>& state() const { return colors_.values(); }
  auto choices() const { return backtrack::setBits(left_[nextVertex()]); }
  bool isSafe(int /*color*/) const { return true; }
  bool isSolution() const { return nextVertex() == graph_.size(); }

  bool apply(int color) {
    const auto vertex = nextVertex();
    colors_.mark();
    left_.mark();
    colors_.set(vertex, color + 1);
    return std::ranges::all_of(graph_[vertex], [&](int neighbour) {
      left_.set(neighbour, left_[neighbour] & ~(1ULL << color));
      return left_[neighbour] != 0 && colors_[neighbour] != color + 1;
    });
  }

  void undo(int /*color*/) {
    colors_.rollBack();
    left_.rollBack();
  }

  std::string describe(int color) const {
    return backtrack::printing::concat("vertex ", nextVertex() + 1, " = ", color + 1);
  }

 private:
  std::size_t nextVertex() const {
    const auto key = [&](std::size_t vertex) { return std::popcount(left_[vertex]); };
    std::size_t best = graph_.size();
    for (std::size_t vertex = 0; vertex < graph_.size(); ++vertex) {
      if (colors_[vertex] == 0 && (best == graph_.size() || key(vertex) < key(best))) best = vertex;
    }
    return best;
  }

  Graph graph_;
  backtrack::Trail<int> colors_;
  backtrack::Trail<std::uint64_t> left_;
};

/// Some files list each edge in both directions, and count it either once or twice.
void expectEdges(const Graph& graph, std::size_t listed, std::size_t declared) {
  std::size_t distinct = 0;
  for (int vertex = 0; vertex < std::ssize(graph); ++vertex) {
    const std::set neighbours(graph[vertex].begin(), graph[vertex].end());
    distinct += std::distance(neighbours.lower_bound(vertex), neighbours.end());
  }
  if (listed == declared || distinct == declared) return;
  throw std::runtime_error(
      backtrack::printing::concat("the file declares ", declared, " edges, but lists ", listed));
}

Graph readDimacs(const std::string& text, backtrack::cli::Run& run) {
  constexpr int mostVertices = 1'000'000;
  std::optional<Graph> graph;
  std::optional<std::size_t> declared;
  std::size_t listed = 0;
  backtrack::LineReader lines(text);
  while (const auto line = lines.next()) {
    const auto where = "line " + std::to_string(lines.lineNumber());
    std::istringstream words{std::string(*line)};
    std::string kind;
    std::string format;
    int from = 0;
    int to = 0;
    // Comments, weights, geometry and a generator's parameters have no bearing on colours.
    if (!(words >> kind) || kind.starts_with('c') || kind == "n" || kind == "d" || kind == "v" ||
        kind == "x")
      continue;
    if (kind == "p" && !graph && words >> format >> from && from >= 0 && from <= mostVertices) {
      graph.emplace(from);
      if (std::size_t edges = 0; words >> edges) declared = edges;
    } else if (kind != "e" || !graph || !(words >> from >> to) || std::isgraph(words.peek()) != 0) {
      throw std::runtime_error(where + ": expected one 'p edge N M', and then lines like 'e 1 2'");
    } else if (std::min(from, to) < 1 || std::max(from, to) > std::ssize(*graph)) {
      throw std::runtime_error(where + ": no such vertex");
    } else {
      if (from == to)
        run.message(where + ": a loop joins vertex " + std::to_string(from) +
                    " to itself, so no colouring exists");
      (*graph)[from - 1].push_back(to - 1);
      (*graph)[to - 1].push_back(from - 1);
      ++listed;
    }
  }
  if (!graph) throw std::runtime_error("there is no line 'p edge N M'");
  expectEdges(*graph, listed, declared.value_or(listed));
  return *graph;
}

int main(int argc, char** argv) {
  int colors = 0;
  std::string text;
  backtrack::cli::Command command("graph_coloring", "Lists the colour of each vertex, from 1.");
  command.argument("COLORS", colors, "how many", {1, 64}).input("FILE", text, "a DIMACS .col file");
  return command.run(argc, argv, [&](backtrack::cli::Run& run) {
    return run.search(Coloring(readDimacs(text, run), colors));
  });
}
