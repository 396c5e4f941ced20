#pragma once

#include <backtrack/scheduling.hpp>
#include <filesystem>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::cli {

/// Everything that decides a search's tree, as names and values. Include a version of the model.
using Identity = std::map<std::string, std::string>;

namespace detail {
class CheckpointFile;
std::string mergedCount(const std::vector<std::string>& files);
}  // namespace detail

/// A Snapshot kept in a file, which stays locked while this object or its saver lives:
///
///     Checkpoint file("queens.json", {{"n", "15"}});
///     count(Queens{15}, file.snapshot(), file.saver());
class Checkpoint {
 public:
  /// Opens or creates the file. Throws std::runtime_error, leaving the file as it was, if it is
  /// unwritable, in use, damaged, no checkpoint, or from another problem or a later version.
  Checkpoint(const std::filesystem::path& path, const Identity& identity);

  /// A search that is given it throws std::invalid_argument if its model has changed.
  Snapshot snapshot() const;

  /// Replaces the file atomically, and syncs it.
  void save(const Snapshot& snapshot) const;

  OnSave saver(Seconds interval = Seconds(60)) const {
    return {[*this](const Snapshot& snapshot) { save(snapshot); }, interval, true};
  }

 private:
  std::shared_ptr<detail::CheckpointFile> file_;
};

/// The total of the finished checkpoints of a search's shards. Throws std::runtime_error if one is
/// missing, doubled, unfinished or foreign, or if the total does not fit in a Number.
template <std::default_initializable Number = std::uint64_t>
  requires requires(std::istream& in, Number& total) { in >> total; }
Number mergeShards(const std::vector<std::string>& files) {
  std::istringstream digits(detail::mergedCount(files));
  Number total{};
  if (!(digits >> total)) throw std::overflow_error("the total is too large: " + digits.str());
  return total;
}

}  // namespace backtrack::cli
