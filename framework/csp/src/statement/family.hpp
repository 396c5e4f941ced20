#pragma once

#include <backtrack/csp/core/numbers.hpp>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace backtrack::csp::detail {

using namespace core;

/// The variables that one model has made. A copy of a model starts a family of its own.
///
/// A variable's key is its family's number and its place in the model. A Fact holds only that key,
/// so that a propagator can make millions without counting references, and finds the family by it.
class Family {
 public:
  /// Variables that were made together.
  struct Batch {
    Index first;
    Value min;
    Value max;
    std::string name;
    bool isList;
  };

  /// The family of a model that starts with that many variables of another.
  static std::shared_ptr<Family> make(std::shared_ptr<const Family> parent = {},
                                      Index inherited = 0);
  /// Null, if nothing is left of it.
  static std::shared_ptr<const Family> find(std::uint64_t key);
  static Index placeIn(std::uint64_t key) { return static_cast<Index>(key); }

  Family(std::shared_ptr<const Family> parent, Index inherited)
      : parent_(std::move(parent)), inherited_(inherited) {}
  ~Family();

  std::uint64_t keyOf(Index place) const {
    return std::uint64_t{makerOf(place).number_} << 32 | place;
  }
  /// Whether a model of this family, with that many variables, has the one with this key.
  bool has(std::uint64_t key, std::size_t variables) const {
    return placeIn(key) < variables && keyOf(placeIn(key)) == key;
  }

  void add(Batch batch);
  Batch batchOf(Index place) const;
  std::string nameOf(Index place) const;

 private:
  const Family& makerOf(Index place) const {
    const Family* maker = this;
    while (place < maker->inherited_) maker = maker->parent_.get();
    return *maker;
  }

  std::shared_ptr<const Family> parent_;
  Index inherited_;
  std::uint32_t number_ = 0;
  mutable std::mutex mutex_;  // a model may grow while other threads search what it was
  std::vector<Batch> batches_;
};

}  // namespace backtrack::csp::detail
