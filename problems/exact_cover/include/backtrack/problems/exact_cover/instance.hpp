#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace backtrack::cover {

/// An item within an option. Colours are numbered from 1; 0 is none.
struct Entry {
  std::uint32_t item = 0;
  std::uint32_t color = 0;

  bool operator==(const Entry&) const = default;
};

/// Builds an exact-cover problem. A solution covers each primary item once; its options may share
/// a secondary item only if they all give it the same colour. A mistake throws
/// std::invalid_argument and adds nothing.
class Instance {
 public:
  /// A name is not empty and holds no white space, `:` or `|`. Both give the item's index.
  std::size_t addPrimary(std::string_view name) { return addItem(name, true); }
  std::size_t addSecondary(std::string_view name) { return addItem(name, false); }

  /// Adds an option of entries like "x" or "x:red", and gives its index, from 0. An option with no
  /// primary item has an index too, but is never chosen.
  std::size_t addOption(std::span<const std::string> entries);
  std::size_t addOption(std::initializer_list<std::string> entries) {
    return addOption(std::span(entries));
  }

  std::size_t itemCount() const { return names_.size(); }
  const std::string& name(std::size_t item) const { return names_[item]; }
  bool isPrimary(std::size_t item) const { return primary_[item]; }

  std::size_t optionCount() const { return starts_.size() - 1; }
  std::span<const Entry> option(std::size_t index) const {
    return std::span(entries_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }
  bool hasPrimaryItem(std::size_t option) const;

  /// An option as it is written, such as "p x:red".
  std::string optionText(std::size_t index) const;

 private:
  std::size_t addItem(std::string_view name, bool primary);
  Entry parseEntry(const std::string& text);

  std::vector<std::string> names_;
  std::vector<bool> primary_;
  std::unordered_map<std::string, std::uint32_t> itemOfName_;
  std::vector<std::string> colors_;
  std::unordered_map<std::string, std::uint32_t> colorOfName_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace backtrack::cover
