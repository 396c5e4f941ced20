#include <backtrack/cli/run.hpp>

#include "results.hpp"
#include "shortcut.hpp"

namespace backtrack::cli {

int Run::drain(Uses use, bool printable, const std::function<Result<bool>(std::string&)>& next) {
  session_.beginJob(use, use == Uses::sample ? "--sample" : "this search");
  if (!printable && !counting()) {
    detail::fail("the state cannot be printed: give it an operator<<, or pass a printer");
  }
  detail::Results results(session_);
  const detail::Watchdog::Rescue rescue(*session_.watchdog, [&] {
    if (!counting()) results.close();
    results.giveUp();
  });
  Result<bool> last;
  std::uint64_t printed = 0;
  for (std::string entry; last.status == Status::unfinished; entry.clear()) {
    if (printed > 0) last.status = session_.watchdog->reason();
    if (printed == options().limit) last.status = Status::solutionLimit;
    if (last.status != Status::unfinished) break;
    last = next(entry);
    if (!last.value) break;
    ++printed;
    if (!counting()) results.writeEntry(entry);
  }
  return results.finish(last.status, {last.stats.nodes, last.stats.tests, printed});
}

int Run::printCount(const std::function<Result<std::string>()>& find) {
  session_.beginJob(Uses::showCount, "this count");
  detail::Results results(session_);
  return detail::finishCount(session_, results, find());
}

int Run::print(const std::function<std::string()>& make) {
  session_.beginJob(Uses::print, "this output");
  detail::Results results(session_);
  const std::string text = make();
  session_.endJob();
  if (session_.watchdog->reason() == Status::interrupted) throw detail::Stopped{};
  results.writeText(text);
  results.close();
  return conclude(session_, Status::exhausted);
}

CommonOptions& Run::options() { return session_.options; }
bool Run::given(const std::string& option) const { return session_.table.given(option); }
const std::string& Run::format() const { return session_.options.format; }
bool Run::counting() const { return session_.options.count; }

Limits Run::limits() const {
  session_.lendLimits();
  return session_.limits();
}

Threads Run::threads() {
  session_.ask(Uses::threads);
  return {session_.threads()};
}

std::uint64_t Run::seed() {
  session_.ask(Uses::seed);
  if (options().seed) session_.identity["seed"] = std::to_string(*options().seed);
  return options().seed.value_or(0);
}

detail::OptionalInspector Run::observer() {
  session_.ask(Uses::observer);
  return {session_.inspection.add()};
}

MemoryCap Run::memoryCap() {
  session_.ask(Uses::memoryCap);
  return options().maxMemory ? MemoryCap{*options().maxMemory << 20} : MemoryCap{};
}

std::shared_ptr<InputFile> Run::open(const std::string& path) { return session_.open(path); }

void Run::willOpen(const std::vector<std::string>& paths) {
  for (const auto& path : paths) detail::expectSeparateFiles(options(), path);
  session_.inputsExpected += paths.size();
}

void Run::identify(const std::string& tree, Identity problem) {
  session_.identity = std::move(problem);
  session_.identity["command"] = session_.spec.name;
  session_.identity["tree version"] = tree;
}

void Run::title(std::string text) { session_.title = std::move(text); }
void Run::message(std::string_view text) { session_.console.message(text); }
void Run::onProgress(std::function<void(const Progress&)> callback) {
  session_.onProgress = std::move(callback);
}
Result<std::uint64_t> Run::result() const { return session_.result; }

}  // namespace backtrack::cli
