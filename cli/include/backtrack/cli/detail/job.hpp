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

struct Job {
  bool printable = false;
  std::function<TextWorker(const Framing&, Inspector*)> makeWorker{};

  // These are empty unless the model is Splittable.
  std::function<void(scheduling::Plan&, const Snapshot&, const Shard&)> locate{};
  std::function<Estimate(const EstimateOptions&)> estimate{};
  std::function<Result<std::uint64_t>(const Limits&)> shape{};
};

template <Problem P>
Job makeJob(P model, Printer<P> print) {
  using Searcher = scheduling::Searcher<P>;
  const auto root = std::make_shared<P>(std::move(model));
  Job job{static_cast<bool>(print)};
  job.makeWorker = [root, print](const Framing& framing, Inspector* inspector) -> TextWorker {
    std::shared_ptr<Searcher> searcher;
    if constexpr (Splittable<P>) {
      searcher = std::make_shared<Searcher>(root);
    } else {
      searcher = std::make_shared<Searcher>(std::move(*root));
    }
    return [=](const scheduling::Task& task, TextReport& report) {
      const auto collect = [&](const P& solved) {
        report.batch.add(framing, [&](std::string& out) { print(out, solved); });
        ++report.stats.solutions;
        return !report.batch.isFull();
      };
      if (!inspector) return searcher->run(task, report, collect);
      if (task.interval.from != searcher->position()) inspector->levels.jump();
      searcher->run(task, report, collect, *inspector);
    };
  };
  if constexpr (Splittable<P>) {
    job.locate = [root](scheduling::Plan& plan, const Snapshot& saved, const Shard& shard) {
      scheduling::locate<P>(plan, root, saved, shard);
    };
    job.estimate = [root](const EstimateOptions& options) { return estimate(*root, options); };
    job.shape = [root](const Limits& limits) { return scheduling::shapeOf(*root, limits); };
  }
  return job;
}

}  // namespace backtrack::cli::detail
