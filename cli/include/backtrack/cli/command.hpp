#pragma once

#include <backtrack/cli/detail/parameter.hpp>
#include <backtrack/cli/run.hpp>
#include <concepts>
#include <functional>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

namespace backtrack::cli {

/// A program's command line: the common options, and its own. Each parameter is stored in the
/// variable given for it, which keeps its value if the parameter is absent.
class Command {
 public:
  Command(std::string name, std::string summary) : spec_{std::move(name), std::move(summary)} {}

  /// A positional argument. A vector takes all that remain, and an optional may be left out.
  template <detail::Parsable T>
  Command& argument(std::string name, T& target, std::string help, Bounds bounds = {}) {
    return add(detail::bind(detail::Parameter::Kind::argument, std::move(name), "", std::move(help),
                            target, bounds));
  }

  /// `--name VALUE`. A vector makes it repeatable.
  template <detail::Parsable T>
  Command& option(std::string name, std::string valueName, T& target, std::string help,
                  Bounds bounds = {}) {
    return add(detail::bind(detail::Parameter::Kind::option, std::move(name), std::move(valueName),
                            std::move(help), target, bounds));
  }

  /// `--name`.
  Command& flag(std::string name, bool& target, std::string help);

  /// A file to read into `contents`; if it is absent, or `-`, standard input.
  Command& input(std::string name, std::string& contents, std::string help);

  /// A line for --help: what follows the command's name, and what that does.
  Command& example(std::string arguments, std::string help);

  /// The values of --format. The first is the default.
  Command& formats(std::vector<std::string> names);

  /// Raise this whenever the model's tree changes, so that older checkpoints are refused.
  Command& treeVersion(int version);

  /// Parses the arguments, searches the model that `makeModel()` returns, and gives the exit
  /// status.
  template <std::invocable Make, Problem P = std::invoke_result_t<Make&>>
  int run(int argc, const char* const* argv, Make makeModel) {
    if (spec_.formats.empty()) spec_.formats = detail::formatsOf<P>();
    return run(argc, argv, [&](Run& run) { return run.search(makeModel()); });
  }

  /// The same, for a program that decides for itself what to do with the Run.
  int run(int argc, const char* const* argv, const std::function<int(Run&)>& body);

 private:
  friend detail::CommandSpec& specOf(Command& command) { return command.spec_; }

  Command& add(detail::Parameter parameter);

  detail::CommandSpec spec_;
};

}  // namespace backtrack::cli
