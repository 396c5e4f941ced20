#pragma once

// A model with its type erased, task by task, so that the rest of the driver is compiled once.

#include <backtrack/cli/detail/printers.hpp>
#include <backtrack/detail/adaptor.hpp>
#include <backtrack/detail/schedule/plan.hpp>
#include <backtrack/observers/estimate.hpp>
#include <backtrack/observers/level_stats.hpp>
#include <backtrack/observers/trace.hpp>
#include <backtrack/observers/tree_recorder.hpp>
#include <functional>
#include <memory>

namespace backtrack::cli::detail {

/// Solutions as the workers print them, one after another, so that writing them costs little.
struct TextBatch {
  std::string text;
  std::vector<std::size_t> ends;
};

/// What stands around each solution in a listing.
struct Framing {
  std::string separator;  // before each; the writer drops the very first
  std::string terminator;
};

/// The observers that the options ask for, for one worker.
struct Inspector {
  template <Problem P>
  void operator()(const Step<P>& step) {
    levels(step);
    if (trace || tree) show(step);
  }

  template <Problem P>
  [[gnu::noinline]] void show(const Step<P>& step) {
    if (trace) (*trace)(step);
    if (!tree) return;
    (*tree)(step);
    if (tree->isCut()) {
      tree = nullptr;
      onCut();
    }
  }

  LevelStats levels{};
  Trace* trace = nullptr;
  TreeRecorder* tree = nullptr;
  std::function<void()> onCut{};
};

struct OptionalInspector {
  template <Problem P>
  void operator()(const Step<P>& step) const {
    if (inspector != nullptr) (*inspector)(step);
  }

  Inspector* inspector = nullptr;
};

struct WorkerSetup {
  bool counting = false;
  Framing framing{};
  Inspector* inspector = nullptr;
};

struct Job {
  std::function<Worker<TextBatch>(const WorkerSetup&)> makeWorker{};
  bool printable = false;

  // These are empty unless the model is Splittable.
  std::function<void(Plan&, const std::optional<Snapshot>&, const Shard&)> locate{};
  std::function<Estimate(const EstimateOptions&)> estimate{};
  std::function<std::uint64_t()> shape{};
};

template <Problem P>
Worker<TextBatch> textWorker(P&& model, const Printer<P>& print, const WorkerSetup& setup) {
  return [search = std::make_shared<Search<P>>(std::forward<P>(model)), print, setup](
             const Task& task, Report<TextBatch>& report) {
    constexpr std::size_t fullBatch = 1 << 18;
    TextBatch& batch = report.batch;
    batch.text.clear();
    batch.ends.clear();
    const auto collect = [&] {
      batch.text += setup.framing.separator;
      print(batch.text, search->model());
      batch.text += setup.framing.terminator;
      batch.ends.push_back(batch.text.size());
      ++report.stats.solutions;
      return batch.text.size() < fullBatch;
    };
    if (setup.inspector) {
      if (task.interval.from != search->position()) setup.inspector->levels.jump();
      runTask(*search, task, report, setup.counting, collect, *setup.inspector);
    } else {
      NoObserver observer;
      runTask(*search, task, report, setup.counting, collect, observer);
    }
  };
}

/// A digest of the choices along a few fixed paths. It catches a checkpoint whose model or input
/// has changed although its identity has not. Checkpoints store it, so it must never change.
template <Splittable P>
std::uint64_t shapeOf(const P& root) {
  Search<P> search{P(root)};
  Random random(1);
  std::uint64_t digest = 0;
  for (int walk = 0; walk < 4; ++walk) {
    for (Path path; path.size() < 64;) {
      const auto children = childrenOf(search, path, 64);
      for (const auto child : children) digest = Random::derive(digest, child);
      if (children.empty()) break;
      path.push_back(children[random.below(children.size())]);
    }
  }
  return digest;
}

template <Problem P>
Job makeJob(P&& model, Printer<P> print) {
  Job job{.printable = static_cast<bool>(print)};
  if constexpr (Splittable<P>) {
    const auto root = std::make_shared<const P>(std::forward<P>(model));
    job.makeWorker = [root, print](const WorkerSetup& setup) {
      return textWorker(P(*root), print, setup);
    };
    job.locate = [root](Plan& plan, const std::optional<Snapshot>& saved, const Shard& shard) {
      locate(plan, root, saved, shard);
    };
    job.estimate = [root](const EstimateOptions& options) { return estimate(*root, options); };
    job.shape = [root] { return shapeOf(*root); };
  } else {
    job.makeWorker = [only = std::make_shared<P>(std::forward<P>(model)),
                      print](const WorkerSetup& setup) {
      return textWorker(std::move(*only), print, setup);
    };
  }
  return job;
}

}  // namespace backtrack::cli::detail
