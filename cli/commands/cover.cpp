#include <algorithm>
#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/text.hpp>

#include "commands.hpp"

namespace backtrack::cli::detail {
namespace {

cover::Instance readInstance(Session& session, const std::string& path) {
  const auto input = session.open(path);
  try {
    return cover::read(input->stream(), [&](std::size_t line, const std::string& warning) {
      session.console.message(concat(input->name(), ": line ", line, ": warning: ", warning));
    });
  } catch (const InputError& error) {
    fail(input->name(), ": ", error.what());
  }
}

Printer<ExactCover> coverPrinter(const std::string& format) {
  if (format == "options")
    return [](std::string& out, const ExactCover& model) { out += model.draw(); };
  return [print = valuePrinter<std::vector<std::size_t>>(format)](std::string& out,
                                                                  const ExactCover& model) {
    auto numbers = model.state();
    std::ranges::sort(numbers);
    for (auto& number : numbers) ++number;
    print(out, numbers);
  };
}

}  // namespace

int coverCommand(int argc, const char* const* argv) {
  std::optional<std::string> path;
  Command command = shippedCommand("cover",
                                   "Finds the sets of options that cover each primary item exactly "
                                   "once. The formats `line` and\n"
                                   "`json` give the options' numbers, from 1.");
  command.argument("FILE", path, "in Knuth's DLX format; absent or - for standard input")
      .formats({"options", "line", "json"})
      .example("pentominoes.dlx --count", "the number of solutions")
      .example("puzzle.dlx --limit 1", "the options of the first");
  return command.run(argc, argv, [&](Run& run) {
    Session& session = sessionOf(run);
    cover::Instance instance = readInstance(session, path.value_or("-"));
    if (session.options.checkpoint)
      identify(session, "cover 1", {{"instance", cover::toText(instance)}});
    return run.search(ExactCover(std::move(instance)), coverPrinter(run.format()));
  });
}

}  // namespace backtrack::cli::detail
