#include "console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <iomanip>

#include "watchdog.hpp"

namespace backtrack::cli::detail {
namespace {

bool emit(std::string_view text) {
  const Watchdog::Writing writing;
  return std::fwrite(text.data(), 1, text.size(), stderr) == text.size() || errno == EPIPE;
}

bool wantsColor() {
  const char* refusal = std::getenv("NO_COLOR");
  return refusal == nullptr || *refusal == '\0';
}

std::size_t terminalWidth() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/// The value in the largest unit that it fills, to three digits.
template <std::size_t Count>
std::string inUnits(double value, const std::array<std::pair<double, const char*>, Count>& units) {
  auto unit = units.front();
  for (const auto& larger : units) unit = value >= larger.first ? larger : unit;
  return (std::ostringstream() << std::setprecision(3) << value / unit.first << unit.second).str();
}

std::string progressText(const Progress& progress) {
  using Unit = std::pair<double, const char*>;
  constexpr std::array rates{Unit{1, "/s"}, Unit{1e3, "k/s"}, Unit{1e6, "M/s"}, Unit{1e9, "G/s"}};
  constexpr std::array times{Unit{1, " s"}, Unit{60, " min"}, Unit{3600, " h"},
                             Unit{86'400, " days"}, Unit{31'557'600, " years"}};
  std::ostringstream text;
  if (progress.share) text << std::fixed << std::setprecision(1) << 100 * *progress.share << "%, ";
  if (progress.cost && progress.bound) {
    const double gap =
        std::abs(static_cast<double>(*progress.cost) - static_cast<double>(*progress.bound));
    const double size = std::max(std::abs(static_cast<double>(*progress.cost)), 1.0);
    text << "best " << *progress.cost << ", bound " << *progress.bound << ", gap " << std::fixed
         << std::setprecision(1) << 100 * gap / size << "%, ";
  }
  text << progress.solutions << " solutions, ";
  if (progress.conflicts) text << *progress.conflicts << " conflicts";
  if (!progress.conflicts) text << inUnits(progress.solutionsPerSecond, rates);
  if (progress.timeLeft) text << ", " << inUnits(progress.timeLeft->count(), times) << " left";
  return text.str();
}

}  // namespace

Console::Console(std::string program)
    : program_(std::move(program)),
      terminal_(::isatty(STDERR_FILENO) != 0),
      colored_(terminal_ && wantsColor()) {}

void Console::message(std::string_view text) {
  constexpr std::size_t keptAtEachEnd = 300;
  const auto shortened =
      text.size() <= 2 * keptAtEachEnd
          ? std::string(text)
          : concat(text.substr(0, keptAtEachEnd), "...", text.substr(text.size() - keptAtEachEnd));
  write(concat(program_, ": ", printing::oneLine(shortened), "\n"));
}

bool Console::write(std::string_view text) {
  clearProgress();
  return silent_ || emit(text);
}

void Console::showProgress(const Progress& progress) {
  if (!terminal_ || silent_ || progress.elapsed < Seconds(1)) return;
  constexpr std::size_t barWidth = 20;
  const std::size_t width = terminalWidth() - 1;
  const std::string text = progressText(progress).substr(0, width);
  std::string bar;
  if (progress.share && text.size() + barWidth + 3 <= width) {
    const auto filled = static_cast<std::size_t>(std::clamp(*progress.share, 0.0, 1.0) * barWidth);
    bar = concat("[", colored_ ? "\033[32m" : "", std::string(filled, '#'),
                 colored_ ? "\033[0m" : "", std::string(barWidth - filled, '.'), "] ");
  }
  const std::lock_guard lock(mutex_);
  emit(concat("\r", bar, text, "\033[K"));
  barShown_ = true;
}

void Console::clearProgress() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(barShown_, false)) emit("\r\033[K");
}

}  // namespace backtrack::cli::detail
