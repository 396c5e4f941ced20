#include <backtrack/cli/command.hpp>
#include <filesystem>
#include <new>

#include "results.hpp"

namespace backtrack::cli {
namespace detail {
namespace {

void storePositional(Session& session, const std::vector<std::string>& words) {
  auto word = words.begin();
  std::vector<std::pair<const Parameter*, std::string>> inputs;
  for (const Parameter& parameter : session.spec.parameters) {
    if (parameter.kind == Parameter::Kind::input) {
      inputs.emplace_back(&parameter, word == words.end() ? "-" : *word++);
    } else if (parameter.kind == Parameter::Kind::argument) {
      if (word == words.end() && !parameter.optional)
        fail(parameter.name, " is missing; see --help");
      for (bool more = true; more && word != words.end(); more = parameter.repeats)
        parameter.store(*word++);
    }
  }
  if (word != words.end()) fail("unexpected argument '", *word, "'; see --help");
  for (const auto& [parameter, path] : inputs) parameter->store(session.open(path)->readAll());
}

/// The command line, without the options that leave the search as it is.
std::string defaultTitle(const Session& session, const std::vector<std::string>& positional) {
  std::string title = session.spec.name;
  for (const auto* words : {&positional, &session.table.searchWords()}) {
    for (std::string word : *words) {
      // A page is passed on, and should not give away its author's folders.
      if (std::error_code ignored; std::filesystem::is_regular_file(word, ignored))
        word = std::filesystem::path(word).filename().string();
      const char* const quote = word.empty() || word.find(' ') != std::string::npos ? "'" : "";
      title.append(" ").append(quote).append(word).append(quote);
    }
  }
  return title;
}

int parseAndRun(Session& session, const std::vector<std::string>& words,
                const std::function<int(Run&)>& body) {
  const CommandSpec& spec = session.spec;
  if (joinCluster != nullptr) session.cluster = joinCluster();
  if (session.isFollower()) session.console.silence();
  session.options.mpi = session.cluster != nullptr;

  const auto positional = session.table.parse(words);
  session.watchdog.emplace(spec.name,
                           Seconds(session.options.timeout.value_or(Seconds::max().count())));
  // A follower's end would end the whole job.
  if (session.isFollower()) session.watchdog->allow(Watchdog::forever);
  Run run(session);
  if (run.given("help") || run.given("version")) {
    return run.print([&] {
      return run.given("help") ? session.table.help() : "backtrack " BACKTRACK_VERSION "\n";
    });
  }
  session.table.refuseConflicts();
  expectSeparateFiles(session.options);
  storePositional(session, positional);

  session.title = defaultTitle(session, positional);
  run.identify(std::to_string(spec.treeVersion), {});
  for (const Parameter& parameter : spec.parameters) {
    session.identity[isPositional(parameter) ? parameter.name : "--" + parameter.name] =
        parameter.show();
  }
  try {
    return body(run);
  } catch (const ClosedPipe&) {
    session.inspection.writeTree();
    throw;
  }
}

int reportError(Session& session, const std::string& message) {
  if (!session.isFollower()) {
    session.console.message(message);
    return failure;
  }
  // The leader has most likely met the same error. If not, it learns of it with its first task.
  session.cluster->serve(
      [&](const scheduling::Task& /*task*/, TextReport& /*report*/) { fail(message); });
  return answered;
}

int exitStatusOf(Session& session, const std::vector<std::string>& words,
                 const std::function<int(Run&)>& body) {
  try {
    return parseAndRun(session, words, body);
  } catch (const ClosedPipe&) {
    return session.watchdog->reason() == Status::interrupted ? session.watchdog->exitStatus()
                                                             : answered;
  } catch (const Stopped&) {
    if (session.isFollower()) return reportError(session, "stopped");
    return conclude(session, session.watchdog->reason(), session.result.stats);
  } catch (const MemoryLimitError&) {
    return conclude(session, Status::memoryLimit);
  } catch (const std::bad_alloc&) {
    return reportError(session, "out of memory");
  } catch (const std::system_error& error) {
    const bool noThread = error.code() == std::errc::resource_unavailable_try_again;
    return reportError(session,
                       noThread ? "cannot start so many threads; lower --threads" : error.what());
  } catch (const std::exception& error) {
    return reportError(session, error.what());
  }
}

}  // namespace
}  // namespace detail

int Command::run(int argc, const char* const* argv, const std::function<int(Run&)>& body) {
  if (spec_.formats.empty()) spec_.formats = {"line", "json"};
  detail::reserveStandardDescriptors();
  detail::Session session(spec_);
  const int status = detail::exitStatusOf(session, {argv + std::min(argc, 1), argv + argc}, body);
  detail::Watchdog::noteExitStatus(status);
  return status;
}

}  // namespace backtrack::cli
