#pragma once

// The entries of a command's results: its solutions, or what stands in their place.

#include <backtrack/cli/detail/latch.hpp>
#include <backtrack/printers.hpp>
#include <mutex>

namespace backtrack::cli {

using printing::Printer;

/// Gives a last entry for the results of a search that has an answer, or "" for none. It takes the
/// place of the number that --count prints.
using SummaryLine = std::function<std::string(const Result<std::uint64_t>& count)>;

namespace detail {

/// What stands around each entry of the results.
struct Framing {
  explicit Framing(const std::string& format = "line");

  std::string separator;  // before each; the writer drops the very first
  std::string terminator;
};

/// Entries as the workers print them, one after another, so that writing them costs little.
struct TextBatch {
  template <std::invocable<std::string&> Append>
  void add(const Framing& framing, Append append) {
    const std::lock_guard lock(latch);
    append(text += framing.separator);
    ends.push_back((text += framing.terminator).size());
  }
  void clear() {
    text.clear();
    ends.clear();
  }
  bool isFull() const { return text.size() >= 1 << 18; }

  std::string text;
  std::vector<std::size_t> ends;
  Latch latch;
};

}  // namespace detail
}  // namespace backtrack::cli
