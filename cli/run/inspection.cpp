#include "inspection.hpp"

#include <algorithm>
#include <backtrack/observers/dot.hpp>
#include <backtrack/observers/html.hpp>
#include <boost/algorithm/string/case_conv.hpp>

#include "session.hpp"

namespace backtrack::cli::detail {
namespace {

auto* treeWriterFor(const std::string& path) {
  const auto extension =
      boost::algorithm::to_lower_copy(std::filesystem::path(path).extension().string());
  if (extension == ".html" || extension == ".htm") return writeHtml;
  if (extension == ".dot" || extension == ".gv") return writeDot;
  fail("--tree needs a file that ends in .html or .dot, not '", path, "'");
}

}  // namespace

Inspector* Inspection::add() {
  const CommonOptions& options = session_.options;
  // The other processes of a cluster report only their totals.
  if (!options.stepwise() && (!options.stats || session_.cluster)) return nullptr;
  const std::lock_guard lock(mutex_);
  traceStream_.exceptions(std::ios::badbit);
  if (options.tree && !tree_) tree_.emplace(options.treeLimit);
  return &inspectors_.emplace_back(Inspector{
      {}, options.trace ? &trace_ : nullptr, tree_ ? &*tree_ : nullptr, [this] { writeTree(); }});
}

Inspector& Inspection::addForScenes(const char* option) {
  const auto& path = session_.options.tree;
  if (path && treeWriterFor(*path) != writeHtml) fail(option, " needs a --tree that ends in .html");
  return *add();
}

/// The trace goes to standard error, where a failed write ends the search, as in `2>&1 | head`.
std::streamsize Inspection::xsputn(const char* text, std::streamsize size) try {
  File::standardError().write({text, static_cast<std::size_t>(size)});
  return size;
} catch (const ClosedPipe&) {
  // Status 0 would pass a cut file off as whole.
  if (session_.options.output || File::standardOutput().isRegular())
    fail("the reader of the trace has gone");
  throw;
}

void Inspection::openTree() {
  const auto& path = session_.options.tree;
  if (!path || treeFile_) return;
  treeWriterFor(*path);
  treeFile_.emplace(*path, false, *session_.watchdog);
}

void Inspection::rescueTree() {
  const std::lock_guard lock(mutex_);
  const auto seize = [](Inspector& inspector) { return inspector.treeLatch.seize(); };
  if (std::ranges::all_of(inspectors_, seize)) writeTree();
  if (treeFile_) treeFile_->removeIfUnused();
}

void Inspection::writeTree() try {
  const Watchdog::Busy busy;
  if (!tree_ || tree_->size() == 0) return;
  openTree();
  if (!*treeFile_) return;
  std::ostringstream text;
  treeWriterFor(treeFile_->name())(text, *tree_, session_.title);
  treeFile_->rewind(0);
  treeFile_->writeInPieces(text.view());
  treeFile_->close();
  if (!tree_->isCut()) return;
  const bool isOne = tree_->size() == 1;
  const char* unit = isOne ? " node" : " nodes and rejected choices";
  if (session_.options.learning || session_.options.hints) unit = isOne ? " step" : " steps";
  session_.console.message(concat(treeFile_->name(), " is written, cut after ", tree_->size(), unit,
                                  "; --tree-limit raises the cap"));
} catch (const ClosedPipe&) {
  fail("the reader of the tree has gone");  // status 0 would pass the results off as whole
}

std::string Inspection::levelsText() const {
  LevelStats total;
  for (const Inspector& inspector : inspectors_) total += inspector.levels;
  std::string nodes;
  std::string deadEnds;
  for (std::size_t depth = 0; const auto& level : total.levels()) {
    nodes += concat("nodes at level ", depth, ": ", level.nodes, "\n");
    deadEnds += concat("dead ends at level ", depth++, ": ", level.deadEnds, "\n");
  }
  return nodes + deadEnds;
}

}  // namespace backtrack::cli::detail
