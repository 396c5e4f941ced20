#include "address.hpp"

#include "packing.hpp"

namespace backtrack::pencil {
namespace detail {
namespace {

// Mail and chat put an address in angle brackets, and a spreadsheet in quotes.
std::string_view bareAddress(std::string_view text) {
  text = trimmed(unquoted(text));
  return text.starts_with('<') && text.ends_with('>') ? text.substr(1, text.size() - 2) : text;
}

// Leaves only the puzzle in `HOST/p?type=editor&PUZZLE/&tracker=1#fragment`.
void narrowToPuzzle(AddressCursor& cursor) {
  const std::size_t query = cursor.rest().find('?');
  if (query == std::string_view::npos) {
    cursor.refuse("it holds no puzzle, as puzz.link/p?GENRE/COLUMNS/ROWS/CELLS does");
  }
  cursor.skip(query + 1);
  if (contains(cursor.part(), "&")) cursor.skip(cursor.part().rfind('&') + 1);
  cursor.keep(cursor.rest().find_first_of("&#"));
  cursor.keep(cursor.rest().find_last_not_of("/=") + 1);
}

[[noreturn]] void refuseFlag(const AddressCursor& cursor) {
  cursor.refuse("the flag " + quote(cursor.part()) + " marks a variant, which is not supported");
}

void takeGenre(AddressCursor& cursor, const Notation& notation) {
  std::string name = lowered(cursor.part());
  if (name.starts_with("v:")) refuseFlag(cursor);
  if (name.starts_with("pzprv")) {
    cursor.refuse("it holds a saved game; export the puzzle's own address");
  }
  if (name.ends_with("_edit") || name.ends_with("_play")) name.resize(name.rfind('_'));
  if (name.empty() || contains(name, "=")) cursor.refuse("it names no genre of puzz.link");
  if (std::ranges::find(notation.names, name) == notation.names.end()) {
    cursor.refuse("the genre is " + quote(name) + ", not " + quote(notation.names.at(0)));
  }
  cursor.skipPart();
  if (!cursor.part().empty() && isLetter(cursor.part().front())) refuseFlag(cursor);
}

int takeCount(AddressCursor& cursor, const std::string& noun) {
  if (cursor.rest().empty()) cursor.refuse("the address ends before the number of " + noun);
  const auto count = numberOf(cursor.part());
  if (!count) cursor.refuse(quote(cursor.part()) + " is not a number of " + noun);
  cursor.skipPart();
  return *count;
}

}  // namespace

Sheet readAddress(std::string_view address, std::size_t line, const Notation& notation) {
  AddressCursor cursor(bareAddress(address), line);
  narrowToPuzzle(cursor);
  takeGenre(cursor, notation);

  const std::size_t size = cursor.position();
  Sheet sheet;
  sheet.columns = takeCount(cursor, "columns");
  sheet.rows = takeCount(cursor, "rows");
  if (notation.cells == Notation::Cells::regions) sheet.stars = takeCount(cursor, "stars");
  if (const Fault fault = faultOfSize(sheet, notation)) cursor.refuseAt(size, *fault);

  unpackCells(cursor, sheet, notation);
  return sheet;
}

}  // namespace detail

bool isAddress(std::string_view word) {
  const std::string address = detail::lowered(detail::bareAddress(word));
  if (address.starts_with("http://") || address.starts_with("https://")) return true;
  const std::string_view host =
      std::string_view(address).substr(address.starts_with("www.") ? 4 : 0);
  // A folder may be named after a site, but its files have no question mark.
  return detail::contains(address, "?") &&
         (host.starts_with("puzz.link/") || host.starts_with("pzv.jp/") ||
          host.starts_with("pzprxs.vercel.app/"));
}

}  // namespace backtrack::pencil
