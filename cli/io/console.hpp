#pragma once

#include <backtrack/scheduling.hpp>
#include <mutex>
#include <string>
#include <string_view>

namespace backtrack::cli::detail {

/// Standard error: one-line messages, and on a terminal a progress bar below them.
class Console {
 public:
  explicit Console(std::string program);
  ~Console() { clearProgress(); }

  bool isTerminal() const { return terminal_; }
  void silence() { silent_ = true; }

  /// "program: text", kept to one line of moderate length whatever the text holds.
  void message(std::string_view text);
  /// False if the text is lost, unless its reader has gone.
  bool write(std::string_view text);

  /// Shows nothing off a terminal, or in the first second.
  void showProgress(const Progress& progress);
  void clearProgress();

 private:
  std::string program_;
  bool terminal_;
  bool colored_;
  bool silent_ = false;
  std::mutex mutex_;
  bool barShown_ = false;
};

}  // namespace backtrack::cli::detail
