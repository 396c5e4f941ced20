#pragma once

// A model with its type erased, task by task, so that the rest of the driver is compiled once.

#include <backtrack/cli/entries.hpp>
#include <backtrack/observers/estimate.hpp>
#include <backtrack/observers/level_stats.hpp>
#include <backtrack/observers/trace.hpp>
#include <backtrack/observers/tree_recorder.hpp>
#include <backtrack/scheduling/plan.hpp>
#include <functional>
#include <memory>

namespace backtrack::cli::detail {

using TextWorker = scheduling::Worker<TextBatch>;
using TextReport = scheduling::Report<TextBatch>;

/// The observers that the options ask for, for one worker.
struct Inspector {
  template <Problem P>
  void operator()(const Step<P>& step) {
    levels(step);
    if (trace || tree) show(step);
  }

  /// It takes a Step or a Scene.
  template <class Shown>
  BACKTRACK_NEVER_INLINE void show(const Shown& step) {
    if (trace) (*trace)(step);
    if (!tree) return;
    const std::lock_guard lock(treeLatch);
    (*tree)(step);
    if (!tree->isCut()) return;
    tree = nullptr;
    onCut();
  }

  LevelStats levels{};
  Trace* trace = nullptr;
  TreeRecorder* tree = nullptr;
  std::function<void()> onCut{};
  Latch treeLatch{};
};

struct OptionalInspector {
  template <Problem P>
  void operator()(const Step<P>& step) const {
    if (inspector != nullptr) (*inspector)(step);
  }

  Inspector* inspector = nullptr;
};

/// One worker's copy of the model.
class Searcher {
 public:
  virtual ~Searcher() = default;
  virtual void run(const scheduling::Task& task, TextReport& report, const Framing& framing,
                   Inspector* inspector) = 0;
};

class Job {
 public:
  virtual ~Job() = default;

  virtual bool isPrintable() const = 0;
  /// Nothing unless the model is Splittable.
  virtual std::optional<scheduling::Tree> tree() const = 0;
  /// For a job that has a tree.
  virtual Estimate estimate(const EstimateOptions& options) const = 0;

  /// The job must outlive it. A job without a tree can make only one.
  TextWorker makeWorker(const Framing& framing, Inspector* inspector);

 private:
  virtual Searcher* newSearcher() = 0;
};

template <Problem P>
class JobOf final : public Job {
 public:
  JobOf(P model, Printer<P> print) : root_(std::move(model)), print_(std::move(print)) {}

  bool isPrintable() const override { return static_cast<bool>(print_); }

  std::optional<scheduling::Tree> tree() const override {
    if constexpr (Splittable<P>) return root_;
    return std::nullopt;
  }

  Estimate estimate([[maybe_unused]] const EstimateOptions& options) const override {
    if constexpr (Splittable<P>) return backtrack::estimate(root_, options);
    return {};
  }

 private:
  class SearcherOf final : public Searcher {
   public:
    template <class Root>
    SearcherOf(Root&& root, const Printer<P>& print)
        : searcher_(std::forward<Root>(root)), print_(print) {}

    void run(const scheduling::Task& task, TextReport& report, const Framing& framing,
             Inspector* inspector) override {
      const auto collect = [&](const P& solved) {
        report.batch.add(framing, [&](std::string& out) { print_(out, solved); });
        ++report.stats.solutions;
        return !report.batch.isFull();
      };
      if (!inspector) return searcher_.run(task, report, collect);
      if (task.interval.from != searcher_.position()) inspector->levels.jump();
      searcher_.run(task, report, collect, *inspector);
    }

   private:
    scheduling::Searcher<P> searcher_;
    const Printer<P>& print_;
  };

  Searcher* newSearcher() override {
    if constexpr (Splittable<P>) {
      // The pointer owns nothing, since the job outlives its workers.
      return new SearcherOf(std::shared_ptr<const P>(std::shared_ptr<void>(), &root_), print_);
    } else {
      return new SearcherOf(std::move(root_), print_);
    }
  }

  P root_;
  Printer<P> print_;
};

}  // namespace backtrack::cli::detail
