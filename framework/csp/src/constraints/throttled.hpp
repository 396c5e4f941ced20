#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

/// Runs a propagator that is not needed for correctness, ever more rarely while it finds no
/// conflict. The tree then depends on history, so only the learning search has these.
template <std::derived_from<Propagator> Inner>
class Throttled final : public Propagator {
 public:
  explicit Throttled(Inner inner) : inner_(std::move(inner)) {}

  Schedule install(Installer& installer) override {
    cost_ = static_cast<Index>(std::min(inner_.install(installer).cost + 1, highestCost));
    record_ = installer.store().addScratch<Record>(1);
    return {Priority::last, 1, cost_};
  }

  Outcome propagate(Store& store) const override {
    Record& record = *store.scratch<Record>(record_);
    if (store.level() > 0 && ++record.skipped <= record.idleRuns / patience)
      return Outcome::narrowed;
    record.skipped = 0;
    store.addWork(cost_);
    const Outcome outcome = inner_.propagate(store);
    record.idleRuns = outcome == Outcome::failed
                          ? record.idleRuns / 2
                          : std::min(record.idleRuns + 1 + cost_ / dearRun, patience * mostSkipped);
    return outcome;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    inner_.explain(past, inference, facts);
  }

 private:
  struct Record {
    Index idleRuns;
    Index skipped;
  };

  static constexpr std::size_t highestCost = 1U << 20;
  static constexpr Index patience = 16;
  static constexpr Index dearRun = 256;  // an idle run of this cost counts twice
  static constexpr Index mostSkipped = 256;

  Inner inner_;
  Index record_ = 0;
  Index cost_ = 0;
};

}  // namespace backtrack::csp::core
