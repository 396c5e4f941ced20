#pragma once

#include <backtrack/any_solutions.hpp>
#include <backtrack/cli/batch.hpp>
#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/cli/detail/job.hpp>
#include <backtrack/cli/input_file.hpp>
#include <backtrack/shortest.hpp>
#include <backtrack/tabulate.hpp>

namespace backtrack::csp {
struct Puzzle;
}

namespace backtrack::cli {
namespace detail {
class Session;
}

/// One invocation of a command, with its options parsed. Each member that gives an `int` does the
/// whole job and gives the exit status; it refuses an option that it cannot honour.
class Run {
  template <class T>
  using PrinterOf = std::type_identity_t<Printer<T>>;

 public:
  explicit Run(detail::Session& session) : session_(session) {}

  /// Lists or counts a model's solutions, with every common option.
  template <Problem P>
  int search(P model) {
    capMemoryOf(model);
    return execute(detail::JobOf<P>(std::move(model), printing::modelPrinter<P>(format())), {});
  }

  /// The same with a printer, which receives your own model from inside any adaptors.
  template <Problem P>
  int search(P model, Printer<Innermost<P>> print, const SummaryLine& summary = {}) {
    capMemoryOf(model);
    const auto unwrapping = [print](std::string& out, const P& solved) {
      print(out, innermost(solved));
    };
    return execute(detail::JobOf<P>(std::move(model), unwrapping), summary);
  }

  /// Solves, checks, counts, samples or explains a constraint model, as the options say. With an
  /// objective it prints the best solution. A model alone is given as `{model}`.
  int solve(const csp::Puzzle& puzzle);

  /// Lists ever better solutions, on the threads or with the observers that the options ask for.
  template <Problem P, ObjectiveFor<P> O>
  int optimize(
      P model, O objective,
      PrinterOf<std::ranges::range_value_t<decltype(improving(std::move(model), objective))>>
          print = {}) {
    capMemoryOf(model);
    if constexpr (Splittable<P>) {
      if (threads().count > 1) {
        return list(improving(std::move(model), std::move(objective), limits(), threads()), print);
      }
    }
    return list(improving(std::move(model), std::move(objective), limits(), observer()), print);
  }

  /// Lists or counts a range such as `deepening` gives. Build it with `limits()`.
  template <SolutionRange R>
  int list(R range, PrinterOf<std::ranges::range_value_t<R>> print = {}) {
    auto at = range.begin();
    return drain(Uses::list, choose(print), [&](std::string& out) -> Result<bool> {
      if (at == range.end()) return {false, range.status(), range.stats()};
      if (!counting()) print(out, *at);
      ++at;
      return {true, Status::unfinished, range.stats()};
    });
  }

  /// Prints the one solution, if any, in the Result that `find()` returns.
  template <std::invocable Find,
            class State = typename decltype(std::invoke_result_t<Find>::value)::value_type>
  int show(Find find, PrinterOf<State> print = {}) {
    return drain(Uses::show, choose(print), [&](std::string& out) -> Result<bool> {
      const auto result = find();
      if (result.value && !counting()) print(out, *result.value);
      const bool unsaid = result.status == Status::unfinished;
      return {result.value.has_value(), unsaid ? Status::solutionLimit : result.status,
              result.stats};
    });
  }

  /// Prints the cost and the choices of the route that `backtrack::shortest` finds.
  template <Problem P, NodeFunction<P> KeyOf, class... Options>
    requires std::copy_constructible<P>
  int shortest(P model, KeyOf key, const Options&... heuristicAndCost) {
    return show([&, cap = memoryCap()] {
      const auto route = backtrack::shortest(model, key, heuristicAndCost..., limits(), cap);
      using Shown = Scored<std::vector<std::string>, decltype(route.value->cost)>;
      Result<std::optional<Shown>> shown{std::nullopt, route.status, route.stats};
      if (!route.value) return shown;
      shown.value = {{}, route.value->cost};
      Adaptor<Innermost<P>> walker(innermost(model));
      for (const auto& choice : route.value->choices) {
        shown.value->solution.push_back(walker.describe(choice).text);
        walker.apply(choice);
      }
      return shown;
    });
  }

  /// Like `search`, but --count and --sample come from `backtrack::tabulate`.
  template <class Number = std::uint64_t, Problem P, NodeFunction<P> KeyOf>
  int tabulate(P model, KeyOf key, PrinterOf<StateOf<P>> print = {}) {
    const bool showsTable = counting() && options().stepwise() && !options().maxNodes;
    const bool searches = !counting() || options().aboutTheSearch() || options().mpi;
    if (!options().sample && searches && !showsTable) {
      if constexpr (std::copy_constructible<P> && std::copy_constructible<KeyOf>) {
        const auto fillTable = [&, root = model] {
          return orLeftToTheSearch(
              countOf(backtrack::tabulate<Number>(root, key, limits(), memoryCap())));
        };
        if (shortcut("a table", fillTable)) memoryCap();
      }
      if (!print) return search(std::move(model));
      const auto printState = [print](std::string& out, const P& solved) {
        print(out, solved.state());
      };
      return execute(detail::JobOf<P>(std::move(model), printState), {});
    }
    const auto watcher = showsTable ? observer() : detail::OptionalInspector{};
    const auto make = [&, cap = memoryCap()] {
      if (showsTable)
        return backtrack::tabulate<Number>(std::move(model), key, limits(), cap, watcher);
      return backtrack::tabulate<Number>(std::move(model), key, limits(), cap);
    };
    if (options().sample) return sample(make, print);
    return showCount([&] { return countOf(make()); });
  }

  /// Prints --sample solutions, drawn from the Tabulation that `make()` returns.
  template <std::invocable Make, class Table = std::invoke_result_t<Make>,
            class State = decltype(std::declval<Table&>().sample(std::declval<Random&>()))>
  int sample(Make make, PrinterOf<State> print = {}) {
    std::optional<Table> all;
    Random random(seed());
    std::uint64_t drawn = 0;
    return drain(Uses::sample, choose(print), [&](std::string& out) -> Result<bool> {
      if (!all) all.emplace(make());
      Stats work{all->stats().nodes, all->stats().tests, drawn};
      if (all->status() != Status::exhausted || all->count() == 0)
        return {false, all->status(), work};
      if (drawn == options().sample.value_or(1)) return {false, Status::solutionLimit, work};
      print(out, all->sample(random));
      work.solutions = ++drawn;
      return {true, Status::unfinished, work};
    });
  }

  /// Prints a count of any number type, from the Result that `find()` returns.
  template <std::invocable Find>
  int showCount(Find find) {
    return printCount([&] { return inDigits(find()); });
  }

  /// Offers the `search` that follows a quicker way to count, with a name such as "a formula".
  /// `find()` gives a Result of any number type, or the status `unfinished` to leave the count to
  /// the search. False if the options rule the shortcut out; a long search then says so.
  template <std::invocable Find>
    requires std::copy_constructible<Find>
  bool shortcut(const std::string& name, Find find) {
    return offerShortcut(name, [find]() mutable { return inDigits(find()); });
  }

  /// Solves many puzzles on the threads, and writes their answers in order. `read(puzzle)` fills in
  /// the next, or returns false. `total`, where it is known, serves the progress bar.
  template <std::default_initializable Puzzle, std::predicate<Puzzle&> Read,
            std::invocable<const Puzzle&, BatchAnswers&> Solve>
  int batch(Read read, Solve solve, std::uint64_t total = 0) {
    return runBatch(total, [&]() -> detail::Puzzles {
      const auto puzzles = std::make_shared<std::vector<Puzzle>>();
      return {[&, puzzles](std::size_t place) {
                return read(place < puzzles->size() ? (*puzzles)[place] : puzzles->emplace_back());
              },
              [&, puzzles](std::size_t place, BatchAnswers& answers) {
                solve(std::as_const((*puzzles)[place]), answers);
              }};
    });
  }

  /// Writes the text that `make()` returns as the whole output.
  int print(const std::function<std::string()>& make);

  /// A program may change these before it starts its job.
  CommonOptions& options();
  bool given(const std::string& option) const;
  const std::string& format() const;
  bool counting() const;
  /// From --limit, --max-nodes, --timeout and the signals. Who asks for them must keep to them.
  Limits limits() const;

  /// Asking for these, before the job, tells the driver that the program honours --threads;
  /// --seed; --trace and --tree; and --max-memory.
  Threads threads();
  std::uint64_t seed();
  detail::OptionalInspector observer();
  MemoryCap memoryCap();

  /// A file, or `-` for standard input. An output may not be the same file.
  std::shared_ptr<InputFile> open(const std::string& path);
  /// Names the files that will be opened after the job has begun to write.
  void willOpen(const std::vector<std::string>& paths);

  /// Names the problem in checkpoints, in place of the parameters' values and `treeVersion`.
  void identify(const std::string& tree, Identity problem);
  /// The title of what --tree draws.
  void title(std::string text);
  /// One line on standard error.
  void message(std::string_view text);
  /// Is called whenever a terminal's progress bar is.
  void onProgress(std::function<void(const Progress&)> callback);
  /// How the job ended.
  Result<std::uint64_t> result() const;

 private:
  /// Fills in the default printer if need be, and says whether there is one.
  template <class T>
  bool choose(Printer<T>& print) const {
    if (!print) print = printing::defaultPrinter<T>(format());
    return static_cast<bool>(print);
  }

  /// Passes --max-memory to a model with a table of its own, as `skipSeen` has.
  template <Problem P>
  void capMemoryOf([[maybe_unused]] P& model) {
    if constexpr (CapsMemory<P>) {
      if (const MemoryCap cap = memoryCap(); options().maxMemory) model.capMemory(cap);
    }
  }

  template <class Number>
  static Result<std::string> inDigits(const Result<Number>& count) {
    return {printing::concat(count.value), count.status, count.stats};
  }

  template <class State, class Number>
  static Result<Number> countOf(const Tabulation<State, Number>& all) {
    const bool known = all.status() == Status::exhausted || all.status() == Status::solutionLimit;
    return {known ? all.count() : Number(0), all.status(), all.stats()};
  }

  /// A search can save its progress where a table that is too slow or too large cannot.
  template <class Number>
  Result<Number> orLeftToTheSearch(Result<Number> count) {
    const bool outgrewDefault = count.status == Status::memoryLimit && !options().maxMemory;
    if (outgrewDefault)
      message("the table is larger than the default --max-memory, so each solution is visited");
    if (outgrewDefault || count.status == Status::timeLimit) count.status = Status::unfinished;
    return count;
  }

  bool offerShortcut(const std::string& name, std::function<Result<std::string>()> find);
  int execute(detail::Job&& job, const SummaryLine& summary);
  /// `next(out)` says whether it printed a solution, and is called until its status is final.
  int drain(Uses use, bool printable, const std::function<Result<bool>(std::string&)>& next);
  int printCount(const std::function<Result<std::string>()>& find);
  int runBatch(std::uint64_t total, const std::function<detail::Puzzles()>& makePuzzles);

  detail::Session& session_;
};

}  // namespace backtrack::cli
