#include <cmath>
#include <iomanip>
#include <sstream>

#include "queens_methods.hpp"

namespace backtrack::cli::detail {
namespace {

/// Exact while it fits in 64 bits, and otherwise like 1.05e26.
std::string productText(const std::vector<int>& factors) {
  std::uint64_t exact = 1;
  double exponent = 0;
  bool overflow = false;
  for (const int factor : factors) {
    overflow |= __builtin_mul_overflow(exact, factor, &exact);
    exponent += std::log10(factor);
  }
  if (!overflow) return std::to_string(exact);
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << std::pow(10, exponent - std::floor(exponent)) << 'e'
       << static_cast<long>(exponent);
  return text.str();
}

std::string tableRow(std::string_view name, const std::vector<std::string>& cells) {
  std::ostringstream text;
  text << std::left << std::setw(8) << name << std::right;
  for (const auto& cell : cells) text << ' ' << std::setw(14) << cell;
  return text.str() + '\n';
}

std::string methodRow(std::string_view method, int n, const Limits& limits) {
  constexpr int widestBitmask = 64;
  constexpr int hopeless = 3;  // times the budget
  if (n > widestBitmask && (method == "bitmask" || method == "mirror")) {
    return tableRow(method, {"skipped: too wide"});
  }
  const Job job = queensJob(method, n, {}, {}).job;
  const auto count = [&](Seconds time) {
    const auto worker = job.makeWorker({.counting = true});
    Report<TextBatch> report;
    const auto start = Clock::now();
    worker({{}, {.time = time, .stop = limits.stop}}, report);
    return std::pair(report, Seconds(Clock::now() - start));
  };

  auto [report, time] = count(std::min(limits.time, Seconds(0.05)));
  if (report.status == Status::timeLimit) {
    const auto guess =
        job.estimate({.counting = true, .limits{.nodes = 20'000, .time = Seconds(0.2)}});
    const bool worthTrying =
        guess.probes > 0 && guess.seconds.value < hopeless * limits.time.count();
    if (worthTrying) std::tie(report, time) = count(limits.time);
  }
  if (report.status != Status::exhausted) return tableRow(method, {"skipped: too slow"});
  return tableRow(method, {std::to_string(report.stats.nodes), std::to_string(report.stats.tests),
                           std::to_string(report.stats.solutions), std::to_string(time.count())});
}

}  // namespace

int compareQueensMethods(Session& session, int n) {
  const Limits limits{.time = Seconds(session.options.timeout.value_or(2)),
                      .stop = session.signals.token()};
  std::string table = tableRow("method", {"nodes", "tests", "solutions", "seconds"});
  for (const auto method : queensMethods) {
    if (limits.stop.stop_requested()) return session.conclude({Status::interrupted}, false);
    table += methodRow(method, n, limits);
  }
  if (limits.stop.stop_requested()) return session.conclude({Status::interrupted}, false);

  std::vector<int> factors(n, n);
  table += tableRow("N^N", {productText(factors)});
  std::iota(factors.begin(), factors.end(), 1);
  session.print(table + tableRow("N!", {productText(factors)}));
  return exit_status::answered;
}

}  // namespace backtrack::cli::detail
