#pragma once

// Propagators as a user would write them.

#include <backtrack/csp.hpp>

namespace support {

namespace csp = backtrack::csp;
namespace core = csp::core;

/// Each cell is above the last.
inline csp::Condition thermometer(const std::vector<csp::Var>& cells, bool givesReasons) {
  return csp::propagator(cells, [=](csp::Domains& d) {
    for (std::size_t i = 1; i < cells.size(); ++i) {
      const auto low = d.min(cells[i - 1]);
      const csp::Fact above = csp::atLeast(cells[i], low + 1);
      if (!(givesReasons ? d.post(above, {csp::atLeast(cells[i - 1], low)}) : d.post(above)))
        return false;
    }
    return true;
  });
}

/// No two cells have one value. It fails with a reason, and removes values without one.
inline csp::Condition noRepeats(const std::vector<csp::Var>& cells) {
  return csp::propagator(cells, [=](csp::Domains& d) {
    for (const csp::Var& x : cells) {
      for (const csp::Var& y : cells) {
        if (&x == &y || !d.isFixed(x) || !d.contains(y, d.min(x))) continue;
        if (d.isFixed(y)) return d.fail(std::vector{equalTo(x, d.min(x)), equalTo(y, d.min(x))});
        d.post(csp::notEqualTo(y, d.min(x)));
      }
    }
    return true;
  });
}

/// At most `most` of the cells are odd. It counts them in the store as they are fixed.
class FewOdd : public core::Propagator {
 public:
  FewOdd(std::vector<core::View> cells, int most) : cells_(std::move(cells)), most_(most) {}

  core::Schedule install(core::Installer& installer) override {
    odd_ = installer.store().addCells(1, 0);
    for (core::Index i = 0; i < cells_.size(); ++i) installer.reactTo(cells_[i], i);
    return {};
  }

  bool react(core::Store& store, core::Index position) const override {
    if (store.min(cells_[position]) % 2 != 0) store.setCell(odd_, store.cell(odd_) + 1);
    return store.cell(odd_) <= most_;
  }

  core::Outcome propagate(core::Store& /*store*/) const override { return core::Outcome::fixpoint; }

  void explain(const core::Past& past, const core::Inference& /*inference*/,
               core::Facts& facts) const override {
    for (const core::View x : cells_) {
      if (past.isFixed(x) && past.min(x) % 2 != 0) facts.push_back(x.equals(past.min(x)));
    }
  }

 private:
  std::vector<core::View> cells_;
  int most_;
  core::Index odd_ = 0;
};

}  // namespace support
