#include "arguments.hpp"

#include <algorithm>
#include <boost/program_options/cmdline.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <cctype>
#include <iomanip>
#include <set>
#include <sstream>

#include "errors.hpp"

namespace backtrack::cli::detail {
namespace {

namespace po = boost::program_options;

constexpr unsigned helpWidth = 100;

void describeOptions(po::options_description& description, const std::vector<Parameter>& list) {
  for (const Parameter& parameter : list) {
    const char* name = parameter.name.c_str();
    if (parameter.kind == Parameter::Kind::flag) {
      description.add_options()(name, parameter.help.c_str());
    } else if (parameter.kind == Parameter::Kind::option) {
      description.add_options()(name, po::value<std::string>()->value_name(parameter.valueName),
                                parameter.help.c_str());
    }
  }
}

void describeHelp(po::options_description& description) {
  description.add_options()("help", "show this text")("version", "show the version");
}

/// A negative number, or a puzzle that starts with blanks, is a value in spite of its dashes.
bool isValue(const std::string& word) {
  constexpr std::size_t longestName = 35;
  if (word == "--") return false;
  const std::size_t dashes = word.starts_with("--") ? 2 : 1;
  return !word.starts_with('-') || word.size() <= dashes ||
         std::isalpha(static_cast<unsigned char>(word[dashes])) == 0 ||
         std::min(word.find('='), word.size()) > longestName;
}

std::vector<po::option> takeValuesAndShortOptions(std::vector<std::string>& words) {
  std::vector<po::option> taken;
  auto word = words.begin();
  for (; word != words.end() && (isValue(*word) || *word == "-h"); ++word) {
    po::option& option = taken.emplace_back();
    option.original_tokens = {*word};
    if (*word == "-h") {
      option.string_key = "help";
    } else {
      option.value = {*word};
    }
  }
  if (word == words.begin() && !word->starts_with("--")) throw po::unknown_option(*word);
  words.erase(words.begin(), word);
  return taken;
}

}  // namespace

Arguments parseOptions(std::vector<std::string> words, const std::vector<Parameter>& own,
                       const std::vector<Parameter>& common) {
  // The parser takes an empty value for an ambiguous option. No real word holds a zero byte.
  const std::string emptyWord(1, '\0');
  std::ranges::replace(words, std::string(), emptyWord);
  const auto valueOf = [&](const po::option& option) {
    return option.value.empty() || option.value[0] == emptyWord ? "" : option.value[0];
  };

  po::options_description description;
  describeOptions(description, own);
  describeOptions(description, common);
  describeHelp(description);
  std::set<std::string> names;
  for (const auto& option : description.options()) {
    if (!names.insert(option->long_name()).second) {
      fail("the program cannot declare --", option->long_name(), ": that name is taken");
    }
  }
  // Without `allow_guessing`, so that a prefix of an option is an error.
  namespace style = po::command_line_style;
  const auto parsed =
      po::command_line_parser(words)
          .options(description)
          .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
          .extra_style_parser(takeValuesAndShortOptions)
          .run();

  Arguments arguments;
  for (const po::option& option : parsed.options) {
    if (option.string_key == "help" || option.string_key == "version")
      return {{option.string_key}, {}};
  }
  for (const po::option& option : parsed.options) {
    if (option.string_key.empty()) {
      arguments.positional.push_back(valueOf(option));
      continue;
    }
    const auto matches = [&](const Parameter& parameter) {
      return !isPositional(parameter) && parameter.name == option.string_key;
    };
    const auto mine = std::ranges::find_if(own, matches);
    const Parameter& parameter = mine != own.end() ? *mine : *std::ranges::find_if(common, matches);
    if (!arguments.given.insert(parameter.name).second && !parameter.repeats) {
      fail("--", parameter.name, " is given twice");
    }
    parameter.store(valueOf(option));
  }
  return arguments;
}

std::string helpText(const CommandSpec& spec, const std::vector<Parameter>& common) {
  std::ostringstream text;
  std::ostringstream arguments;
  text << "Usage: " << spec.name;
  for (const Parameter& parameter : spec.parameters) {
    if (!isPositional(parameter)) continue;
    const auto shown = concat(parameter.name, parameter.repeats ? "..." : "");
    text << ' ' << (parameter.optional ? "[" + shown + "]" : shown);
    arguments << "  " << std::left << std::setw(10) << shown << ' ' << parameter.help << '\n';
  }
  text << " [OPTION...]\n\n" << spec.summary << "\n\n" << arguments.str();

  po::options_description own("\nOptions", helpWidth);
  po::options_description shared("\nCommon options", helpWidth);
  describeOptions(own, spec.parameters);
  describeOptions(shared, common);
  describeHelp(shared);
  if (!own.options().empty()) text << own;
  text << shared;

  if (!spec.examples.empty()) text << "\nExamples:\n";
  for (const auto& [line, help] : spec.examples) {
    text << "  " << spec.name << ' ' << line << "\n      " << help << '\n';
  }
  text << "\nExit status: 0 answered, 1 no solution, 2 error, 3 stopped by --timeout or "
          "--max-nodes.\n";
  return text.str();
}

}  // namespace backtrack::cli::detail
