#include <backtrack/problems/pencil.hpp>

#include "commands.hpp"

namespace backtrack::commands {
namespace {

struct PencilOptions {
  std::string genre;
  std::optional<std::string> file;
  std::optional<std::uint64_t> generate;
  std::optional<std::string> size;
};

std::string genreNames() {
  std::string names;
  for (const pencil::Genre& genre : pencil::genres())
    names += concat(names.empty() ? "" : ", ", genre.name);
  return names;
}

const pencil::Genre& genreNamed(const std::string& name) {
  for (const pencil::Genre& genre : pencil::genres()) {
    if (std::ranges::count(genre.notation.names, name) > 0) return genre;
  }
  refuse("GENRE must be one of ", genreNames(), ", not '", name, "'");
}

pencil::Sheet readPuzzle(Run& run, const pencil::Genre& genre, const std::string& source) {
  const bool isAddress = pencil::isAddress(source);
  const auto file =
      isAddress ? std::make_shared<cli::InputFile>("the address", source) : run.open(source);
  std::string text;
  for (std::istreambuf_iterator<char> at(file->stream()), end;
       at != end && text.size() <= pencil::longestText; ++at)
    text += *at;
  try {
    return pencil::readSheet(std::move(text), genre.notation);
  } catch (const InputError& error) {
    refuse(file->name(), ": ", isAddress ? error.cause() : error.what());
  }
}

int generatePuzzles(Run& run, const pencil::Genre& genre, const PencilOptions& options) {
  if (options.file) refuse("--generate reads no puzzle");
  const auto size = cli::parsePair("--size", options.size.value_or("10x10"), 'x', "ROWSxCOLUMNS",
                                   {1, pencil::longestSide});
  const auto rows = static_cast<int>(size.first);
  const auto columns = static_cast<int>(size.second);
  pencil::checkGenerator(genre, rows, columns);
  const auto nextIndex = [&, made = std::uint64_t{0}](std::uint64_t& index) mutable {
    return (index = made++) < *options.generate;
  };
  const auto make = [&, seed = run.seed()](std::uint64_t index, cli::BatchAnswers& answers) {
    const pencil::Sheet sheet = pencil::generate(genre, rows, columns, Random::derive(seed, index),
                                                 {.stop = answers.limits().stop});
    if (sheet.cells.empty()) return;
    std::string text = pencil::toText(sheet, genre.notation);
    text.pop_back();
    answers.add(text);
  };
  return run.batch<std::uint64_t>(nextIndex, make, *options.generate);
}

int runPencil(Run& run, const PencilOptions& options) {
  const pencil::Genre& genre = genreNamed(options.genre);
  if (options.generate) return generatePuzzles(run, genre, options);
  if (options.size) refuse("--size needs --generate");
  const pencil::Sheet sheet = readPuzzle(run, genre, options.file.value_or("-"));
  run.identify(
      "1", {{"genre", std::string(genre.name)}, {"puzzle", pencil::toText(sheet, genre.notation)}});
  run.title(concat(genre.name, " of ", sheet.rows, "×", sheet.columns));
  return run.solve(genre.rules(sheet));
}

}  // namespace

int pencilCommand(int argc, const char* const* argv) {
  PencilOptions options;
  Command command("backtrack pencil",
                  "Prints the solutions of a pencil puzzle, or makes new puzzles.");
  command.uses(Uses::solve | Uses::batch)
      .argument("GENRE", options.genre, genreNames())
      .argument("FILE", options.file,
                "a grid of words, or a puzz.link address; absent or - for standard input")
      .option("generate", "K", options.generate, "make K minimal puzzles, from --seed")
      .option("size", "RxC", options.size, "their rows and columns; the default is 10x10")
      .excludes("generate", {"count", "limit", "max-nodes", "stats", "format"})
      .formats({"text", "line", "json", "svg"})
      .example("slitherlink puzzle.txt --check", "whether it has one solution")
      .example("masyu puzzle.txt --hints", "a way to solve it, step by step")
      .example("slitherlink --generate 1 --size 7x7", "a new puzzle");
  return command.run(argc, argv, [&](Run& run) { return runPencil(run, options); });
}

}  // namespace backtrack::commands
