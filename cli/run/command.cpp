#include <backtrack/cli/command.hpp>
#include <new>

#include "arguments.hpp"
#include "session.hpp"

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
      for (bool more = true; more && word != words.end(); more = parameter.repeats) {
        parameter.store(*word++);
      }
    }
  }
  if (word != words.end()) fail("unexpected argument '", *word, "'; see --help");
  for (const auto& [parameter, path] : inputs) parameter->store(session.open(path)->readAll());
}

int parseAndRun(Session& session, const std::vector<std::string>& words,
                const std::function<int(Run&)>& body) {
  const CommandSpec& spec = session.spec;
  const auto common =
      spec.searches ? commonParameters(session.options, spec) : std::vector<Parameter>();
  const Arguments arguments = parseOptions(words, spec.parameters, common);
  session.givenOptions = arguments.given;
  if (session.given("help") || session.given("version")) {
    session.print(session.given("help") ? helpText(spec, common)
                                        : "backtrack " BACKTRACK_VERSION "\n");
    return exit_status::answered;
  }
  session.checkOptions();
  storePositional(session, arguments.positional);

  session.title = concat(spec.name, " ", joined(arguments.positional, " "));
  session.identity = {{"command", spec.name}, {"tree version", std::to_string(spec.treeVersion)}};
  for (const Parameter& parameter : spec.parameters) {
    session.identity[isPositional(parameter) ? parameter.name : "--" + parameter.name] =
        parameter.show();
  }
  Run run(session);
  return body(run);
}

int reportError(Session& session, const std::string& message) {
  if (!session.isFollower()) {
    session.console.message(message);
    return exit_status::error;
  }
  // The leader has most likely met the same error. If not, it learns of it with its first task.
  session.cluster->serve(
      [&](const Task& /*task*/, Report<TextBatch>& /*report*/) { fail(message); });
  return exit_status::answered;
}

}  // namespace
}  // namespace detail

Command& Command::add(detail::Parameter parameter) {
  spec_.parameters.push_back(std::move(parameter));
  return *this;
}

Command& Command::flag(std::string name, bool& target, std::string help) {
  return add(detail::makeFlag(std::move(name), target, std::move(help)));
}

Command& Command::input(std::string name, std::string& contents, std::string help) {
  add(detail::bind(detail::Parameter::Kind::input, std::move(name), "", std::move(help), contents,
                   {}));
  spec_.parameters.back().optional = true;
  return *this;
}

Command& Command::example(std::string arguments, std::string help) {
  spec_.examples.emplace_back(std::move(arguments), std::move(help));
  return *this;
}

Command& Command::formats(std::vector<std::string> names) {
  spec_.formats = std::move(names);
  return *this;
}

Command& Command::treeVersion(int version) {
  spec_.treeVersion = version;
  return *this;
}

int Command::run(int argc, const char* const* argv, const std::function<int(Run&)>& body) {
  if (spec_.formats.empty()) spec_.formats = {"line", "json"};
  detail::reserveStandardDescriptors();
  detail::Session session(spec_);
  try {
    return detail::parseAndRun(session, {argv + std::min(argc, 1), argv + argc}, body);
  } catch (const detail::ClosedPipe&) {
    return detail::exit_status::answered;
  } catch (const detail::InputAbandoned&) {
    const bool signalled = session.signals.received() != 0;
    return session.conclude({signalled ? Status::interrupted : Status::timeLimit}, false);
  } catch (const std::bad_alloc&) {
    return detail::reportError(session, "out of memory");
  } catch (const std::exception& error) {
    return detail::reportError(session, error.what());
  }
}

}  // namespace backtrack::cli
