#include "common_options.hpp"

#include <algorithm>
#include <backtrack/detail/schedule/shards.hpp>
#include <backtrack/observers/tree_recorder.hpp>

#include "errors.hpp"

namespace backtrack::cli::detail {
namespace {

constexpr int mostThreads = 4096;
constexpr double longestTime = 1e9;

template <Parsable T>
Parameter valued(std::string name, std::string valueName, T& target, std::string help,
                 Bounds bounds = {}) {
  return bind(Parameter::Kind::option, std::move(name), std::move(valueName), std::move(help),
              target, bounds);
}

Parameter formatParameter(std::string& format, const std::vector<std::string>& formats) {
  format = formats.front();
  Parameter parameter =
      valued("format", "F", format, joined(formats, ", ") + "; the first is the default");
  parameter.store = [&format, formats](const std::string& text) {
    if (std::ranges::find(formats, text) == formats.end()) {
      fail("--format must be one of ", joined(formats, ", "), ", not '", text, "'");
    }
    format = text;
  };
  return parameter;
}

Parameter shardParameter(Shard& shard) {
  Parameter parameter{Parameter::Kind::option, "shard", "I/N",
                      "search part I of N, counted from 1"};
  parameter.store = [&shard](const std::string& text) {
    const auto [index, count] =
        parsePair("--shard", text, '/', "I/N", {1, backtrack::detail::mostShards});
    if (index > count) fail("--shard I/N needs I from 1 to N, not '", text, "'");
    shard = {index, count};
  };
  return parameter;
}

}  // namespace

std::vector<Parameter> commonParameters(CommonOptions& options, const CommandSpec& spec) {
  options.treeLimit = TreeRecorder::defaultCap;
  const char* usualThreads = spec.allCores ? "all cores, but one with --stats or --max-nodes" : "1";
  return {
      makeFlag("count", options.count, "print only the number of solutions"),
      valued("limit", "K", options.limit, "stop after K solutions"),
      valued("timeout", "SECONDS", options.timeout, "give up after that long", {0, longestTime}),
      valued("max-nodes", "K", options.maxNodes, "give up after K nodes"),
      formatParameter(options.format, spec.formats),
      makeFlag("stats", options.stats, "print nodes, tests and more on standard error"),
      valued("threads", "T", options.threads, concat("the default is ", usualThreads),
             {1, mostThreads}),
      valued("output", "FILE", options.output, "write the results to FILE"),
      valued("checkpoint", "FILE", options.checkpoint, "save to FILE, and resume from it"),
      valued("checkpoint-interval", "SECONDS", options.checkpointInterval,
             "save this often; the default is 60", {0, longestTime}),
      shardParameter(options.shard),
      makeFlag("trace", options.trace, "log each step on standard error"),
      valued("tree", "FILE", options.tree, "draw the search as FILE.html or FILE.dot"),
      valued(
          "tree-limit", "K", options.treeLimit,
          concat("draw at most K nodes and rejected choices; the default is ", options.treeLimit),
          {1, 10'000'000}),
      makeFlag("estimate", options.estimate, "estimate the search instead of running it"),
      valued("seed", "S", options.seed, "for --estimate and other random choices"),
  };
}

Parameter makeFlag(std::string name, bool& target, std::string help) {
  return {.kind = Parameter::Kind::flag,
          .name = std::move(name),
          .valueName = "",
          .help = std::move(help),
          .store = [&target](const std::string& /*text*/) { target = true; },
          .show = [&target] { return target ? "yes" : "no"; }};
}

std::pair<std::uint64_t, std::uint64_t> parsePair(const std::string& what, const std::string& text,
                                                  char separator, const std::string& form,
                                                  Bounds bounds) {
  const auto middle = text.find(separator);
  if (middle == std::string::npos) fail(what, " must look like ", form, ", not '", text, "'");
  const auto part = concat("each number in ", what, " ", form);
  const auto second = std::min(text.find_first_not_of(' ', middle + 1), text.size());
  return {parseUnsigned(part, text.substr(0, middle), bounds),
          parseUnsigned(part, text.substr(second), bounds)};
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const auto& word : words) text.append(&word == words.data() ? "" : separator).append(word);
  return text;
}

}  // namespace backtrack::cli::detail
