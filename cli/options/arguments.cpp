// Reads a command line by the table, and writes its --help.

#include <algorithm>
#include <boost/program_options/cmdline.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <cctype>
#include <iomanip>

#include "io/errors.hpp"
#include "table.hpp"

namespace backtrack::cli::detail {
namespace {

namespace po = boost::program_options;

void describe(po::options_description& description, const Parameter& row) {
  std::string help = row.help;
  std::ranges::replace(help, '\t', ' ');  // the library takes a tab for an indent, and only one
  if (row.kind == Parameter::Kind::flag) {
    description.add_options()(row.name.c_str(), help.c_str());
  } else {
    description.add_options()(row.name.c_str(), po::value<std::string>()->value_name(row.valueName),
                              help.c_str());
  }
}

void describeHelp(po::options_description& description) {
  description.add_options()("help", "show this text")("version", "show the version");
}

/// A negative number, or a puzzle that starts with blanks, is a value in spite of its dashes.
bool looksLikeOption(const std::string& word, std::size_t dashes) {
  constexpr std::size_t longestName = 35;
  return word.find_first_not_of('-') == dashes &&
         std::isalpha(static_cast<unsigned char>(word[dashes])) != 0 &&
         std::min(word.find('='), word.size()) <= longestName;
}

/// Takes a positional argument, or an option with its value in the next word. The library would
/// take `--count` for a value, and `-x` or `output` for none.
std::vector<po::option> takeWords(const po::options_description& known,
                                  std::vector<std::string>& words) {
  std::vector<po::option> taken;
  auto word = words.begin();
  for (; word != words.end() && *word != "--"; ++word) {
    const bool isLong = looksLikeOption(*word, 2);
    if (!isLong && !looksLikeOption(*word, 1)) {
      taken.emplace_back("", std::vector{*word});
      continue;
    }
    if (isLong && word->find('=') != std::string::npos) break;
    const auto* option = known.find_nothrow(isLong ? word->substr(2) : *word, false);
    if (option == nullptr && *word != "-h") throw po::unknown_option(*word);
    taken.emplace_back().string_key = option != nullptr ? option->long_name() : "help";
    if (option == nullptr || option->semantic()->max_tokens() == 0) continue;
    if (word + 1 == words.end() || word[1] == "--" || looksLikeOption(word[1], 2))
      fail(*word, " needs a value");
    taken.back().value = {*++word};
  }
  words.erase(words.begin(), word);
  return taken;
}

}  // namespace

std::vector<std::string> OptionTable::parse(const std::vector<std::string>& words) {
  po::options_description known;
  describeHelp(known);
  std::map<std::string, const Parameter*> rowOf{{"help", nullptr}, {"version", nullptr}};
  for (const Parameter& row : rows_) {
    describe(known, row);
    const std::string& name = known.options().back()->long_name();
    if (!rowOf.emplace(name, &row).second)
      fail("the program cannot declare --", name, ": that name is taken");
  }
  // Without `allow_guessing`, so that a prefix of an option is an error.
  const auto parsed =
      po::command_line_parser(words)
          .options(known)
          .style(po::command_line_style::allow_long | po::command_line_style::long_allow_adjacent)
          .extra_style_parser([&](auto& rest) { return takeWords(known, rest); })
          .run();

  for (const po::option& option : parsed.options) {
    if (option.string_key != "help" && option.string_key != "version") continue;
    given_ = {option.string_key};
    return {};
  }
  std::vector<std::string> positional;
  for (const po::option& option : parsed.options) {
    const std::string& name = option.string_key;
    const std::string value = option.value.empty() ? "" : option.value.front();
    if (name.empty()) {
      positional.push_back(value);
      continue;
    }
    if (!given_.insert(name).second && !rowOf.at(name)->repeats)
      fail("--", name, " is given twice");
    rowOf.at(name)->store(value);
    if (!rowOf.at(name)->honouredBy || name == "limit" || name == "max-nodes" || name == "seed" ||
        name == "hints" || name == "learning") {
      searchWords_.push_back("--" + name);
      searchWords_.insert(searchWords_.end(), option.value.begin(), option.value.end());
    }
  }
  return positional;
}

std::string OptionTable::help() const {
  constexpr unsigned width = 100;
  std::ostringstream text;
  std::ostringstream arguments;
  text << "Usage: " << spec_.name;
  for (const Parameter& parameter : spec_.parameters) {
    if (!isPositional(parameter)) continue;
    const auto shown = concat(parameter.name, parameter.repeats ? "..." : "");
    text << ' ' << (parameter.optional ? "[" + shown + "]" : shown);
    arguments << "  " << std::left << std::setw(10) << shown << ' ' << parameter.help << '\n';
  }
  text << " [OPTION...]\n\n" << spec_.summary << "\n\n" << arguments.str();

  po::options_description own("\nOptions", width);
  po::options_description common("\nCommon options", width);
  for (const Parameter& row : rows_) {
    if (offers(row)) describe(row.honouredBy ? common : own, row);
  }
  describeHelp(common);
  if (!own.options().empty()) text << own;
  text << common << (spec_.examples.empty() ? "" : "\nExamples:\n");
  for (const auto& [line, help] : spec_.examples) {
    text << "  " << spec_.name << ' ' << line << "\n      " << help << '\n';
  }
  text << "\nExit status: 0 answered, 1 no solution, 2 error, 3 stopped at a limit.\n";
  return text.str();
}

}  // namespace backtrack::cli::detail
