#include "statement/family.hpp"

#include <algorithm>
#include <backtrack/printing.hpp>
#include <unordered_map>

namespace backtrack::csp::detail {
namespace {

struct Directory {
  std::mutex mutex;
  std::unordered_map<std::uint32_t, std::weak_ptr<const Family>> families;
  std::uint32_t lastNumber = 0;
};

/// It is never destroyed, since a static model or variable may outlive any other static.
Directory& directory() {
  static Directory& only = *new Directory;
  return only;
}

}  // namespace

std::shared_ptr<Family> Family::make(std::shared_ptr<const Family> parent, Index inherited) {
  // Copies of copies that make no variables would otherwise form an ever longer chain.
  while (parent && parent->inherited_ == inherited) parent = parent->parent_;
  auto family = std::make_shared<Family>(std::move(parent), inherited);
  const std::lock_guard lock(directory().mutex);
  do {
    family->number_ = ++directory().lastNumber;
  } while (family->number_ == 0 || !directory().families.emplace(family->number_, family).second);
  return family;
}

std::shared_ptr<const Family> Family::find(std::uint64_t key) {
  const std::lock_guard lock(directory().mutex);
  const auto found = directory().families.find(static_cast<std::uint32_t>(key >> 32));
  return found == directory().families.end() ? nullptr : found->second.lock();
}

Family::~Family() {
  const std::lock_guard lock(directory().mutex);
  directory().families.erase(number_);
}

void Family::add(Batch batch) {
  const std::lock_guard lock(mutex_);
  const bool continues = !batches_.empty() && batch.name.empty() && batches_.back().name.empty() &&
                         batches_.back().min == batch.min && batches_.back().max == batch.max;
  if (!continues) batches_.push_back(std::move(batch));
}

Family::Batch Family::batchOf(Index place) const {
  const Family& maker = makerOf(place);
  const std::lock_guard lock(maker.mutex_);
  const auto after = std::ranges::upper_bound(maker.batches_, place, {}, &Batch::first);
  return after == maker.batches_.begin() ? Batch{} : after[-1];
}

std::string Family::nameOf(Index place) const {
  const Batch batch = batchOf(place);
  if (batch.name.empty()) return printing::concat("x", place);
  return batch.isList ? printing::concat(batch.name, "[", place - batch.first, "]") : batch.name;
}

}  // namespace backtrack::csp::detail
