// A model that is copied instead of undone: sums such as SEND+MORE=MONEY.

#include <algorithm>
#include <backtrack/cli.hpp>
#include <string>
#include <vector>

struct Letter {
  char symbol;
  long long weight = 0;  // the sum holds if the digits times their weights add up to 0
  bool leads = false;
};

struct Cryptarithm {
  std::string text;
  std::vector<Letter> letters;  // those without a digit, the heaviest last
  long long balance = 0;
  unsigned freeDigits = 0b11'1111'1111;

  const std::string& state() const { return text; }
  auto choices() const { return backtrack::setBits(freeDigits); }
  bool isSafe(int digit) const { return digit != 0 || !letters.back().leads; }
  bool isSolution() const { return letters.empty(); }

  bool apply(int digit) {
    std::ranges::replace(text, letters.back().symbol, static_cast<char>('0' + digit));
    balance += digit * letters.back().weight;
    freeDigits &= ~(1U << digit);
    letters.pop_back();
    return std::abs(balance) <= reach();
  }

  /// The most that the other letters can change the balance.
  long long reach() const {
    long long most = 0;
    for (const Letter& letter : letters) most += 9 * std::abs(letter.weight);
    return most;
  }

  std::string describe(int digit) const {
    return backtrack::printing::concat(letters.back().symbol, " = ", digit);
  }
  std::string whyUnsafe(int /*digit*/) const { return "no word starts with 0"; }
  backtrack::Consequences consequences() const {
    if (std::abs(balance) <= reach()) return {};
    return {.failure = {
                {backtrack::printing::concat("the digits so far put the sides ", std::abs(balance),
                                             " apart, and the rest make up at most ", reach())}}};
  }
};

Cryptarithm parse(std::string text) {
  std::erase(text, ' ');
  std::vector<Letter> letters;
  const auto addWord = [&](std::string_view word, long long weight) {
    if (word.empty() || word.size() > 12) throw std::runtime_error("a word has 1 to 12 letters");
    for (auto at = word.size(); at-- > 0; weight *= 10) {
      if (word[at] < 'A' || word[at] > 'Z')
        throw std::runtime_error("a word has only letters A to Z");
      auto letter = std::ranges::find(letters, word[at], &Letter::symbol);
      if (letter == letters.end()) letter = letters.insert(letter, {word[at]});
      letter->weight += weight;
      letter->leads |= at == 0 && word.size() > 1;
    }
  };

  for (char& symbol : text)
    symbol = symbol >= 'a' && symbol <= 'z' ? static_cast<char>(symbol - 'a' + 'A') : symbol;
  if (std::ranges::count(text, '=') != 1) throw std::runtime_error("the sum needs one '='");
  for (std::size_t begin = 0, end = 0; begin <= text.size(); begin = end + 1) {
    end = std::min(text.find_first_of("+=", begin), text.size());
    addWord(std::string_view(text).substr(begin, end - begin), begin > text.find('=') ? -1 : 1);
  }
  if (letters.size() > 10) throw std::runtime_error("there are more letters than digits");
  std::ranges::stable_sort(letters, {},
                           [](const Letter& letter) { return std::abs(letter.weight); });
  return {text, letters};
}

int main(int argc, char** argv) {
  std::string sum;
  backtrack::cli::Command command("cryptarithm", "Gives each letter of a sum a digit of its own.");
  command.argument("SUM", sum, "such as SEND+MORE=MONEY");
  return command.run(argc, argv, [&] { return backtrack::copied(parse(sum)); });
}
