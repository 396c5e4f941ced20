#include "solver/shared_listing.hpp"

#include <algorithm>

namespace backtrack::csp::detail {
namespace {

/// The decisions that lead from the root to a node.
using Decisions = std::vector<Problem::Choice>;

/// Calls `look` at the end of the path, unless propagation refutes it.
void visitNode(Problem& problem, const Decisions& path, const std::invocable auto& look) {
  bool isAlive = true;
  for (const auto& choice : path) isAlive = problem.apply(choice);
  if (isAlive) look();
  for (const auto& choice : path | std::views::reverse) problem.undo(choice);
}

/// About `count` nodes that cover the tree, breadth first. Refuted nodes are left out, so variables
/// that are fixed, or that follow from others, do no harm.
std::deque<Decisions> frontierOf(Problem& problem, std::size_t count,
                                 const std::predicate auto& isLeaf) {
  // Where one branch after another is refuted, the frontier never grows.
  constexpr std::size_t mostStepsForEachNode = 16;
  std::deque<Decisions> frontier(1);
  for (std::size_t steps = 0;
       steps < mostStepsForEachNode * count && !frontier.empty() && frontier.size() < count;
       ++steps) {
    const Decisions path = std::move(frontier.front());
    frontier.pop_front();
    visitNode(problem, path, [&] {
      if (isLeaf()) return frontier.push_back(path);
      for (const auto& choice : problem.choices()) {
        if (problem.apply(choice)) frontier.emplace_back(path).push_back(choice);
        problem.undo(choice);
      }
    });
  }
  return frontier;
}

Model narrowed(Model model, const std::vector<Fact>& bounds) {
  for (const Fact& bound : bounds) model.require(bound);
  return model;
}

}  // namespace

SharedListing::SharedListing(const Model& model, std::vector<Var> projection,
                             std::vector<Phase> phases, int threads)
    : model_(model),
      projection_(std::move(projection)),
      halving_{std::move(phases)},
      threads_(threads) {
  for (std::size_t place = 0; place < projection_.size(); ++place)
    places_.emplace(projection_[place].key(), place);
  halving_.phases.push_back({projection_});
  for (Phase& phase : halving_.phases) {
    // Halves differ in their bounds, which are all that a cube keeps.
    phase.values = ValueOrder::split;
    if (phase.order != VariableOrder::input) phase.order = VariableOrder::fewestValues;
  }
}

bool SharedListing::work(const StopToken& stop, const Enumerate& enumerate, const Visit& list) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    if (waiting_.empty() && running_.empty()) return true;
    if (waiting_.empty()) {
      interruptLongestSearch();
      changed_.wait_for(lock, std::chrono::milliseconds(threads_));
      continue;
    }
    Cube cube = std::move(waiting_.front());
    waiting_.pop_front();
    const auto state = running_.emplace(running_.end());
    lock.unlock();

    const StopCallback<std::function<void()>> passOn(
        stop, [interruption = state->interruption]() mutable { interruption.request_stop(); });
    const bool finished = search(cube, *state, enumerate, list);
    if (!finished && stop.stop_requested()) return false;
    std::vector<Cube> parts = finished ? std::vector<Cube>() : split(std::move(cube));

    lock.lock();
    if (finished)
      longestFinished_ = std::max<Seconds>(longestFinished_, Clock::now() - state->begun);
    // The parts go first, so that what they must remember is soon let go.
    waiting_.insert(waiting_.begin(), std::move_iterator(parts.begin()),
                    std::move_iterator(parts.end()));
    running_.erase(state);
    changed_.notify_all();
  }
  return false;
}

/// A cube with no solution may fail for a reason that all of its parts share, and then each would
/// have to prove it again. So it gets only as many parts as can run side by side.
std::size_t SharedListing::partsFor(bool hasSolutions) const {
  constexpr std::size_t partsForEachThread = 4;
  return hasSolutions ? partsForEachThread * threads_ : threads_;
}

void SharedListing::interruptLongestSearch() {
  const auto isInterrupted = [](const Attempt& state) {
    return state.interruption.stop_requested();
  };
  const auto isWorthSplitting = [&](const Attempt& state) {
    const Seconds age = Clock::now() - state.begun;
    // Each part is set up afresh, so a large model must have been searched for longer.
    const std::size_t setUpsForEachThread = partsFor(state.hasSolutions) / threads_;
    if (age / static_cast<double>(1 + setUpsForEachThread) < state.setUp) return false;
    // A search that is no older than others were at their end may well be near its own.
    return age > (state.hasSolutions ? 1 : 2) * longestFinished_;
  };
  if (std::ranges::any_of(running_, isInterrupted)) return;
  const auto longest = std::ranges::find_if(running_, isWorthSplitting);
  if (longest != running_.end()) longest->interruption.request_stop();
}

bool SharedListing::search(Cube& cube, Attempt& state, const Enumerate& enumerate,
                           const Visit& list) {
  // A cube is split, too, when the solutions that it has listed take this much memory.
  constexpr std::size_t mostBytes = std::size_t{16} << 20;
  constexpr std::size_t bytesForEachEntry = 80;
  constexpr std::size_t fewestListed = 64;
  const std::size_t mostListed = std::max(
      fewestListed, mostBytes / (bytesForEachEntry + sizeof(std::int64_t) * projection_.size()));

  const auto ready = [&] {
    const std::scoped_lock lock(mutex_);
    if (!cube.isPoint) state.setUp = Clock::now() - state.begun;
    state.hasSolutions = !cube.listed.empty();
  };
  const auto listIfNew = [&](const Solution& solution) {
    Values values(projection_.size());
    std::ranges::transform(projection_, values.begin(),
                           [&](const Var& x) { return solution[Expr(x)]; });
    if (!cube.listed.insert(std::move(values)).second) return;
    list(solution);
    if (cube.listed.size() >= mostListed) state.interruption.request_stop();
    if (cube.listed.size() > 1) return;
    const std::scoped_lock lock(mutex_);
    state.hasSolutions = true;
  };
  return cube.listed.size() < mostListed &&
         enumerate(narrowed(model_, cube.bounds), state.interruption.get_token(), ready, listIfNew);
}

bool SharedListing::contains(const Cube& cube, const Values& values) const {
  return std::ranges::all_of(cube.bounds, [&](const Fact& bound) {
    const std::int64_t value = values[places_.at(bound.key())];
    return bound.relation() == Relation::atMost ? value <= bound.value() : value >= bound.value();
  });
}

std::vector<SharedListing::Cube> SharedListing::split(Cube cube) const {
  Problem problem = narrowed(model_, cube.bounds).problem(halving_);
  if (problem.choices().begin() == problem.choices().end() && !problem.isSolution()) return {};
  const auto isPoint = [&] {
    // The variables of the projection are chosen before all others.
    const auto choices = problem.choices();
    return choices.begin() == choices.end() || !places_.contains(choices.begin()->key());
  };
  std::vector<Cube> parts;
  for (const Decisions& path : frontierOf(problem, partsFor(!cube.listed.empty()), isPoint)) {
    visitNode(problem, path, [&] {
      Cube& part = parts.emplace_back(Cube{.bounds = cube.bounds, .isPoint = isPoint()});
      part.bounds.insert(part.bounds.end(), path.begin(), path.end());
    });
  }
  while (!cube.listed.empty()) {
    auto solution = cube.listed.extract(cube.listed.begin());
    const auto holdsIt = [&](const Cube& part) { return contains(part, solution.value()); };
    std::ranges::find_if(parts, holdsIt)->listed.insert(std::move(solution));
  }
  return parts;
}

}  // namespace backtrack::csp::detail
