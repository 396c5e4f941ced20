// Activities on machines: the shortest schedule of a job shop, drawn as a Gantt chart. The file has
// the numbers of jobs and machines, and then for each job its machines, from 0, each with a length.

#include <backtrack/cli.hpp>
#include <backtrack/csp.hpp>
#include <backtrack/problems/line_reader.hpp>
#include <sstream>

namespace job_shop {

namespace csp = backtrack::csp;
using backtrack::Picture;
using backtrack::printing::concat;

struct Operation {
  int machine;
  int length;
  csp::Var start{};
};

struct Shop {
  int machines = 0;
  std::vector<std::vector<Operation>> jobs;
};

/// A row for each machine. A column is a stretch of time, and has the job that runs in its middle.
Picture ganttChart(const Shop& shop, const csp::Known& known) {
  constexpr int mostColumns = 36;
  int span = 1;
  for (const auto& job : shop.jobs)
    span = std::max(span, known[job.back().start].min() + job.back().length);
  const int stretch = (span + mostColumns - 1) / mostColumns;
  const int columns = (span + stretch - 1) / stretch;
  Picture chart{.columns = static_cast<std::size_t>(columns)};
  chart.cells.resize(chart.columns * shop.machines);
  for (std::size_t job = 0; job < shop.jobs.size(); ++job) {
    for (const auto& [machine, length, start] : shop.jobs[job]) {
      const int from = known[start].min();
      for (int column = 0; column < columns; ++column) {
        const int time = column * stretch + stretch / 2;
        if (time >= from && time < from + length)
          chart.cells[machine * columns + column] = {concat(job + 1), Picture::Mark::placed,
                                                     job + 1};
      }
    }
  }
  return chart;
}

csp::Puzzle state(Shop shop) {
  int horizon = 0;
  for (const auto& job : shop.jobs) {
    for (const Operation& operation : job) horizon += operation.length;
  }
  csp::Model model;
  std::vector<std::vector<csp::Activity>> onMachine(shop.machines);
  std::vector<csp::Expr> ends;
  for (auto& job : shop.jobs) {
    csp::Expr ready = 0;
    for (Operation& step : job) {
      step.start =
          model.var(0, horizon, concat("job ", ends.size() + 1, " on machine ", step.machine));
      model.require(step.start >= ready);
      onMachine[step.machine].push_back({step.start, step.length});
      ready = step.start + step.length;
    }
    ends.push_back(ready);
  }
  for (int machine = 0; machine < shop.machines; ++machine)
    model.require(csp::noOverlap(onMachine[machine]), concat("machine ", machine));
  model.minimize(csp::max(ends));
  model.drawAs([shop](const csp::Known& known) { return ganttChart(shop, known); });
  return {model};
}

Shop read(const std::string& text) {
  constexpr int most = 200;
  constexpr int longest = 50'000;
  Shop shop;
  std::size_t jobs = 0;
  backtrack::LineReader lines(text);
  while (const auto line = lines.next()) {
    const std::string where = concat("line ", lines.lineNumber(), ": ");
    std::istringstream stream{std::string(line->substr(0, line->find('#')))};
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    const auto number = [&](std::size_t place, const char* what, backtrack::cli::Bounds bounds) {
      return static_cast<int>(
          backtrack::cli::parseNumber<std::int64_t>(where + what, words[place], bounds));
    };
    if (words.empty()) continue;
    if (words.size() != (jobs == 0 ? 2 : 2UL * shop.machines)) {
      throw std::runtime_error(where + (jobs == 0 ? "expected the numbers of jobs and of machines"
                                                  : concat("expected ", shop.machines,
                                                           " pairs of a machine and a length")));
    }
    if (jobs == 0) {
      jobs = number(0, "the number of jobs", {1, most});
      shop.machines = number(1, "the number of machines", {1, most});
      continue;
    }
    auto& job = shop.jobs.emplace_back();
    for (std::size_t place = 0; place < words.size(); place += 2)
      job.push_back({number(place, "a machine", {0, shop.machines - 1}),
                     number(place + 1, "a length", {0, longest})});
  }
  if (jobs == 0) throw std::runtime_error("the file has no shop");
  if (shop.jobs.size() != jobs)
    throw std::runtime_error(
        concat("the first line says ", jobs, " jobs, but there are ", shop.jobs.size()));
  return shop;
}

}  // namespace job_shop

int main(int argc, char** argv) {
  std::string text;
  backtrack::cli::Command command(
      "job_shop", "Finds the shortest schedule of jobs that each visit some machines in turn.");
  command.input(
      "FILE", text,
      "the numbers of jobs and machines, and a line of machines and lengths for each job");
  return command.solve(argc, argv, [&] { return job_shop::state(job_shop::read(text)); });
}
