// The grammar of FlatZinc, by recursive descent.

#include <optional>
#include <unordered_map>

#include "lexer.hpp"

namespace backtrack::flatzinc {
namespace {

class Reader {
 public:
  explicit Reader(std::string_view text) : lexer_(text) { names_.reserve(text.size() / 128); }

  FlatModel readAll() && {
    while (!lexer_.accept("solve")) {
      if (lexer_.accept("predicate")) {
        while (lexer_.kind() != Lexer::Kind::end && lexer_.token() != ";") lexer_.next();
      } else if (lexer_.accept("constraint")) {
        readConstraint();
      } else {
        readDeclaration();
      }
      lexer_.expect(";");
    }
    readGoal();
    lexer_.expect(";");
    if (lexer_.kind() != Lexer::Kind::end) lexer_.expected("nothing after the solve item");
    return std::move(model_);
  }

 private:
  using Kind = Term::Kind;
  using Runs = std::vector<std::pair<std::int64_t, std::int64_t>>;
  static constexpr int deepestNesting = 100;

  struct Type {
    std::optional<std::int64_t> length{};  // of an array
    bool isVariable = false;
    bool isBoolean = false;
    Kind kind = Kind::integer;  // or `set` or `real`
    std::optional<Term> domain{};
  };

  [[noreturn]] void fail(const std::string& cause) const { throw Error(lexer_.line(), cause); }

  /// Moves the pending terms from `start` on to where they stay.
  std::span<const Term> keep(std::size_t start) {
    const std::size_t count = pending_.size() - start;
    Term* const kept = std::pmr::polymorphic_allocator<Term>(model_.memory.get()).allocate(count);
    std::uninitialized_copy_n(pending_.data() + start, count, kept);
    pending_.resize(start);
    return {kept, count};
  }

  std::span<const Term> readList(std::string_view closer, bool inAnnotation, int depth) {
    if (depth > deepestNesting)
      fail(concat("brackets are nested more than ", deepestNesting, " deep"));
    const std::size_t start = pending_.size();
    while (!lexer_.accept(closer)) {
      const Term item = readTerm(inAnnotation, depth + 1);
      pending_.push_back(item);
      if (lexer_.token() != closer && !lexer_.accept(","))
        lexer_.expected(concat("',' or '", closer, "'"));
    }
    return keep(start);
  }

  /// Joins the runs that overlap or touch.
  Term setOf(Runs runs) {
    std::ranges::sort(runs);
    const std::size_t start = pending_.size();
    for (const auto& [first, last] : runs) {
      if (first > last) continue;
      if (pending_.size() == start || first - 1 > pending_.back().value)
        pending_.resize(pending_.size() + 2, {.value = first});
      pending_.back().value = std::max(pending_.back().value, last);
    }
    return {.kind = Kind::set, .items = keep(start)};
  }

  Term readSet(int depth) {
    Runs runs;
    for (const Term& item : readList("}", false, depth)) {
      if (item.kind == Kind::real) return item;
      if (item.kind != Kind::integer) fail("a set may hold only integers");
      runs.emplace_back(item.value, item.value);
    }
    return setOf(std::move(runs));
  }

  Term readNamed(bool inAnnotation, int depth) {
    const std::size_t line = lexer_.line();
    const std::string_view name = lexer_.next();
    if (name == "true" || name == "false") return {Kind::integer, true, name == "true" ? 1 : 0};
    if (inAnnotation && lexer_.accept("("))
      return {.kind = Kind::annotation, .items = readList(")", true, depth), .name = name};
    const auto known = inAnnotation && depth == 0 ? names_.end() : names_.find(name);
    if (known == names_.end() && inAnnotation) return {.kind = Kind::annotation, .name = name};
    if (known == names_.end()) throw Error(line, concat("'", name, "' has not been declared"));
    if (known->second.kind != Kind::array || !lexer_.accept("[")) {
      // A variable may be called `first_fail`. Only its place in the annotation says which is
      // meant.
      Term value = known->second;
      if (inAnnotation) value.name = name;
      return value;
    }
    const std::int64_t index = lexer_.integer();
    if (index < 1 || index > std::ssize(known->second.items))
      fail(concat("'", name, "' has no element ", index));
    lexer_.expect("]");
    return known->second.items[index - 1];
  }

  /// An integer, or the open end of a range.
  std::int64_t readBound() {
    if (lexer_.accept("-")) {
      lexer_.expect("infinity");
      return -infinity;
    }
    return lexer_.accept("infinity") ? infinity : lexer_.integer();
  }

  Term readIntegerOrRange() {
    const Term first{.value = readBound()};
    if (first.value != -infinity && lexer_.token() != "..") return first;
    lexer_.expect("..");
    pending_.insert(pending_.end(), {first, {.value = readBound()}});
    return {.kind = Kind::set, .items = keep(pending_.size() - 2)};
  }

  /// MiniZinc 2.6 writes a set without end as in `{-3, 0} union 4..infinity`.
  Term readTerm(bool inAnnotation = false, int depth = 0) {
    const Term first = readOperand(inAnnotation, depth);
    if (first.kind != Kind::set || lexer_.token() != "union") return first;
    Runs runs;
    for (Term part = first;; part = readOperand(false, depth)) {
      if (part.kind != Kind::set) fail("a union may join only sets of integers");
      for (std::size_t run = 0; run < part.items.size(); run += 2)
        runs.emplace_back(part.items[run].value, part.items[run + 1].value);
      if (!lexer_.accept("union")) return setOf(std::move(runs));
    }
  }

  Term readOperand(bool inAnnotation, int depth) {
    switch (lexer_.kind()) {
      case Lexer::Kind::word: return readNamed(inAnnotation, depth);
      case Lexer::Kind::string: return {.kind = Kind::string, .name = lexer_.next()};
      case Lexer::Kind::real:
        lexer_.next();
        if (lexer_.accept("..")) lexer_.next();
        return {Kind::real};
      case Lexer::Kind::integer: return readIntegerOrRange();
      default:
        if (lexer_.token() == "-") return readIntegerOrRange();
        if (lexer_.accept("{")) return readSet(depth);
        if (!lexer_.accept("[")) lexer_.expected("a value");
        return {.kind = Kind::array, .items = readList("]", inAnnotation, depth)};
    }
  }

  void readAnnotations() {
    annotations_.clear();
    while (lexer_.accept("::")) annotations_.push_back(readTerm(true));
  }

  const Term* annotation(std::string_view name) const {
    const auto found = std::ranges::find(annotations_, name, &Term::name);
    return found == annotations_.end() ? nullptr : &*found;
  }

  Type readType() {
    Type type;
    if (lexer_.accept("array")) {
      for (const std::string_view token : {"[", "1", ".."}) lexer_.expect(token);
      type.length = lexer_.integer();
      for (const std::string_view token : {"]", "of"}) lexer_.expect(token);
    }
    type.isVariable = lexer_.accept("var");
    const bool isSet = lexer_.accept("set");
    if (isSet) lexer_.expect("of");
    if (lexer_.accept("bool")) {
      type.isBoolean = true;
    } else if (lexer_.accept("float")) {
      type.kind = Kind::real;
    } else if (!lexer_.accept("int")) {
      const bool isDomain = lexer_.kind() == Lexer::Kind::integer ||
                            lexer_.kind() == Lexer::Kind::real || lexer_.token() == "{" ||
                            lexer_.token() == "-";
      if (!isDomain)
        lexer_.expected(type.isVariable || type.length ? "a type"
                                                       : "a declaration, a constraint or 'solve'");
      type.domain = readOperand(false, 0);
      if (type.domain->kind == Kind::integer) lexer_.expected("'..'");
      if (type.domain->kind == Kind::real) type.kind = Kind::real;
    }
    if (isSet) type.kind = Kind::set;
    return type;
  }

  Term addVariable(const Type& type) {
    Variable& variable = model_.variables.emplace_back();
    if (type.isBoolean) variable = {0, 1};
    if (type.domain) {
      const std::span<const Term> runs = type.domain->items;
      variable =
          runs.empty() ? Variable{1, 0} : Variable{runs.front().value, runs.back().value, runs};
    }
    if (variable.runs.size() > 2 && std::max(-variable.min, variable.max) > std::int64_t{1} << 62)
      fail("a domain lists a value beyond 2^62");
    variable.isIntroduced = annotation("var_is_introduced") != nullptr;
    return {Kind::variable, type.isBoolean, std::ssize(model_.variables) - 1};
  }

  /// An alias or an array has a domain of its own, which its values must keep to.
  Term readValue(const Type& type, std::string_view name) {
    const Term value = readTerm();
    if (type.length && (value.kind != Kind::array ||
                        std::ssize(value.items) != std::max<std::int64_t>(*type.length, 0))) {
      fail(concat("'", name, "' needs an array of length ", *type.length));
    }
    for (const Term& item : type.length ? value.items : std::span(&value, 1)) {
      const bool isAllowed = type.isVariable ? isNumber(item) : isConstant(item);
      const bool fits = type.kind == Kind::integer
                            ? isAllowed && item.isBoolean == type.isBoolean
                            : type.kind == Kind::real || item.kind == Kind::set;
      if (!fits) fail(concat("the value of '", name, "' is not of its type"));
      if (!type.domain || type.kind != Kind::integer) continue;
      pending_.insert(pending_.end(), {item, *type.domain});
      model_.constraints.push_back({"set_in", keep(pending_.size() - 2), lexer_.line()});
    }
    return value;
  }

  void noteOutput(std::string_view name, const Term& value) {
    if (value.kind != Kind::array) {
      if (annotation("output_var")) model_.outputs.push_back({name, value});
    } else if (const Term* const shape = annotation("output_array")) {
      const auto isRange = [](const Term& term) {
        return term.kind == Kind::set && term.items.size() <= 2;
      };
      if (shape->items.size() != 1 || shape->items[0].items.empty() ||
          !std::ranges::all_of(shape->items[0].items, isRange)) {
        fail("output_array needs a list of ranges");
      }
      model_.outputs.push_back({name, value, shape->items[0].items});
    }
  }

  void readDeclaration() {
    const Type type = readType();
    lexer_.expect(":");
    const std::string_view name = lexer_.word();
    if (type.isVariable && type.kind == Kind::real)
      fail(concat("'", name, "' is a float variable, and Backtrack has no floats"));
    if (type.isVariable && type.kind == Kind::set) {
      fail(concat("'", name,
                  "' is a set variable; flatten with --solver backtrack, which removes those"));
    }
    readAnnotations();
    const bool hasValue = lexer_.accept("=");
    if (!hasValue && (!type.isVariable || type.length)) lexer_.expected("'='");
    const Term value = hasValue ? readValue(type, name) : addVariable(type);
    if (!names_.emplace(name, value).second) fail(concat("'", name, "' is declared twice"));
    if (type.kind == Kind::integer) noteOutput(name, value);
  }

  void readConstraint() {
    Constraint constraint{.name = {}, .arguments = {}, .line = lexer_.line()};
    constraint.name = lexer_.word();
    lexer_.expect("(");
    constraint.arguments = readList(")", false, 0);
    readAnnotations();
    if (annotation("bounds") || annotation("bounds_propagation"))
      constraint.consistency = Constraint::Consistency::bounds;
    if (annotation("domain") || annotation("domain_propagation"))
      constraint.consistency = Constraint::Consistency::domain;
    for (const Term& argument : constraint.arguments) {
      for (const Term& item : scalarsOf(argument)) {
        if (item.kind == Kind::variable) ++model_.variables[item.value].occurrences;
      }
    }
    model_.constraints.push_back(constraint);
  }

  void readGoal() {
    model_.solveLine = lexer_.line();
    readAnnotations();
    model_.annotations = annotations_;
    if (lexer_.accept("satisfy")) return;
    if (lexer_.token() != "minimize" && lexer_.token() != "maximize")
      lexer_.expected("satisfy, minimize or maximize");
    model_.goal =
        lexer_.next() == "minimize" ? FlatModel::Goal::minimize : FlatModel::Goal::maximize;
    model_.objective = readTerm();
    if (!isNumber(model_.objective)) fail("the objective must be an integer");
  }

  Lexer lexer_;
  FlatModel model_;
  std::unordered_map<std::string_view, Term> names_;
  std::vector<Term> pending_;      // of the lists that are being read
  std::vector<Term> annotations_;  // of the current item
};

}  // namespace

FlatModel read(std::string_view text) { return Reader(text).readAll(); }

}  // namespace backtrack::flatzinc
