#pragma once

#include <backtrack/cli/detail/parameter.hpp>
#include <backtrack/cli/run.hpp>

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
  Command& flag(std::string name, bool& target, std::string help) {
    return add(detail::makeFlag(std::move(name), target, std::move(help)));
  }

  /// A file to read into `contents`; if it is absent, or `-`, standard input.
  Command& input(std::string name, std::string& contents, std::string help) {
    add(detail::bind(detail::Parameter::Kind::input, std::move(name), "", std::move(help), contents,
                     {}));
    spec_.parameters.back().optional = true;
    return *this;
  }

  /// Refuses `option` beside any of the `others`, which may be common options.
  Command& excludes(std::string option, std::vector<std::string> others) {
    spec_.exclusions.emplace(std::move(option), std::move(others));
    return *this;
  }

  /// A line for --help: what follows the command's name, and what that does.
  Command& example(std::string arguments, std::string help) {
    spec_.examples.emplace_back(std::move(arguments), std::move(help));
    return *this;
  }

  /// The values of --format. The first is the default.
  Command& formats(std::vector<std::string> names) { return set(spec_.formats, std::move(names)); }

  /// Raise this whenever the model's tree changes, so that older checkpoints are refused.
  Command& treeVersion(int version) { return set(spec_.treeVersion, version); }

  /// Says which members of Run the program calls, so that it offers only their options.
  Command& uses(Uses members) { return set(spec_.uses, members); }

  /// Makes all cores the default of --threads.
  Command& allCores() { return set(spec_.allCores, true); }

  /// Parses the arguments, searches the model that `makeModel()` returns, and gives the exit
  /// status.
  template <std::invocable Make, Problem P = std::invoke_result_t<Make&>>
  int run(int argc, const char* const* argv, Make makeModel) {
    if (spec_.formats.empty()) spec_.formats = printing::formatsOf<P>();
    if (!spec_.uses && !Splittable<P>) {
      spec_.uses = Uses::list | Uses::observer | (CapsMemory<P> ? Uses::memoryCap : Uses::nothing);
    }
    return run(argc, argv, [&](Run& run) { return run.search(makeModel()); });
  }

  /// The same for a csp::Puzzle, which goes to Run::solve.
  int solve(int argc, const char* const* argv, const std::function<csp::Puzzle()>& makePuzzle);

  /// The same, for a program that decides for itself what to do with the Run.
  int run(int argc, const char* const* argv, const std::function<int(Run&)>& body);

 private:
  Command& add(detail::Parameter parameter) {
    spec_.parameters.push_back(std::move(parameter));
    return *this;
  }

  template <class Field, std::convertible_to<Field> Value>
  Command& set(Field& field, Value value) {
    field = std::move(value);
    return *this;
  }

  detail::CommandSpec spec_;
};

}  // namespace backtrack::cli
