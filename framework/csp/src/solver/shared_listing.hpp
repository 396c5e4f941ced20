#pragma once

#include <backtrack/csp/model.hpp>
#include <backtrack/limits.hpp>
#include <backtrack/stop.hpp>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <set>
#include <unordered_map>

namespace backtrack::csp::detail {

/// Lists a model's solutions on several threads, each solution once.
///
/// The work is shared out in cubes. A cube is the model with narrower bounds on the variables of
/// the projection, which are those in which solutions must differ. At first there is one cube.
/// Nothing shows where the work lies until it is searched, so a cube is split only once it keeps
/// another thread waiting. Its search is then dropped, and its parts skip what it has listed.
class SharedListing {
 public:
  /// Takes each solution of a cube, new or not.
  using Visit = std::function<void(const Solution&)>;
  /// Enumerates the model until the token says stop, and says whether it got to the end. It calls
  /// `ready` when it has set up its solver.
  using Enumerate = std::function<bool(const Model&, const StopToken&,
                                       const std::function<void()>& ready, const Visit&)>;

  /// The model must outlive it. Cubes are split on the variables of the phases first, which
  /// must be in the projection.
  SharedListing(const Model& model, std::vector<Var> projection, std::vector<Phase> phases,
                int threads);

  /// What each thread runs. It hands on the new solutions, and says whether the listing is whole.
  bool work(const StopToken& stop, const Enumerate& enumerate, const Visit& list);

 private:
  using Clock = std::chrono::steady_clock;

  using Values = std::vector<std::int64_t>;  // of the projection

  struct Cube {
    std::vector<Fact> bounds{};
    std::set<Values> listed{};
    bool isPoint = false;  // every variable is fixed, so it cannot be split
  };

  /// What the other threads know of a cube that is being searched.
  struct Attempt {
    StopSource interruption{};
    Clock::time_point begun = Clock::now();
    Seconds setUp = Seconds::max();  // until it has been set up, and for a point
    bool hasSolutions = false;
  };

  std::size_t partsFor(bool hasSolutions) const;
  void interruptLongestSearch();
  bool search(Cube& cube, Attempt& state, const Enumerate& enumerate, const Visit& list);
  bool contains(const Cube& cube, const Values& values) const;
  std::vector<Cube> split(Cube cube) const;

  const Model& model_;
  std::vector<Var> projection_;
  std::unordered_map<std::uint64_t, std::size_t> places_;  // in the projection, by key
  Strategy halving_;
  std::size_t threads_;

  std::mutex mutex_;  // of what follows
  std::condition_variable changed_;
  std::deque<Cube> waiting_{1};
  std::list<Attempt> running_;
  Seconds longestFinished_{};
};

}  // namespace backtrack::csp::detail
