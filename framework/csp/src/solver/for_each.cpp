#include <backtrack/csp/solve.hpp>
#include <thread>

#include "solver/shared_listing.hpp"
#include "solver/solve_call.hpp"

namespace backtrack::csp::detail {
namespace {

/// Counts the solutions and the work of all the threads, and stops them at the first limit.
class ParallelForEach {
 public:
  ParallelForEach(const Question& question, const std::function<bool(const Solution&)>& visit)
      : question_(question), visit_(visit), deadline_(question.limits) {
    if (question.limits.solutions == 0) end(Status::solutionLimit);
  }

  Answer onThreads(const Model& model) {
    SharedListing listing(model, *question_.projection,
                          question_.strategy.value_or(Strategy{}).phases,
                          static_cast<int>(question_.threads));
    const StopCallback<std::function<void()>> passOn(question_.limits.stop,
                                                     [this] { end(Status::interrupted); });
    {
      std::vector<JoiningThread> others;
      guard([&] {
        while (others.size() + 1 < question_.threads)
          others.emplace_back([&] { guard([&] { work(listing); }); });
        work(listing);
      });
    }
    if (error_) std::rethrow_exception(error_);
    return {{std::nullopt, status_, stats_}, stats_};
  }

 private:
  template <std::invocable Work>
  void guard(Work work) try {
    work();
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    if (!error_) error_ = std::current_exception();
    end(Status::failed);
  }

  void work(SharedListing& listing) {
    const auto take = [&](const Solution& solution) {
      const std::scoped_lock lock(mutex_);
      if (status_ != Status::unfinished) return;
      ++stats_.solutions;
      if (!visit_(solution) || stats_.solutions == question_.limits.solutions)
        end(Status::solutionLimit);
    };
    if (listing.work(stop_.get_token(), std::bind_front(&ParallelForEach::listCube, this), take))
      end(Status::exhausted);
  }

  bool listCube(const Model& cube, const StopToken& interruption,
                const std::function<void()>& ready, const SharedListing::Visit& visit) {
    Question question = question_;
    question.onProgress = {};
    question.limits = {.nodes = nodesLeft(), .time = deadline_.left().time, .stop = interruption};
    std::optional<Learner> learner;
    SolveCall call(statementOf(cube), question, learner, true);
    ready();
    while (const auto* found = call.next()) visit(found->solution);
    const std::scoped_lock lock(mutex_);
    stats_.addWork(call.stats());
    if (isLimited(call.status())) end(call.status());
    return call.status() == Status::exhausted;
  }

  std::uint64_t nodesLeft() {
    const std::scoped_lock lock(mutex_);
    return question_.limits.nodes - std::min(stats_.nodes, question_.limits.nodes);
  }

  void end(Status status) {
    const std::scoped_lock lock(mutex_);
    if (status_ == Status::unfinished) status_ = status;
    stop_.request_stop();
  }

  const Question& question_;
  const std::function<bool(const Solution&)>& visit_;
  Deadline deadline_;
  StopSource stop_;
  std::recursive_mutex mutex_;  // of what follows
  Status status_ = Status::unfinished;
  SolverStats stats_;
  std::exception_ptr error_;
};

}  // namespace

Answer visitAll(const Model& model, const Question& question,
                const std::function<bool(const Solution&)>& visit) {
  if (question.threads > 1) return ParallelForEach(question, visit).onThreads(model);
  std::optional<Learner> learner;
  SolveCall call(statementOf(model), question, learner, true);
  const Scored<Solution, std::int64_t>* found = call.next();
  while (found != nullptr && visit(found->solution)) found = call.next();
  return {{std::nullopt, found != nullptr ? Status::solutionLimit : call.status(), call.stats()},
          call.stats()};
}

}  // namespace backtrack::csp::detail
