// The grammar of FlatZinc, by recursive descent.

#include "reader.hpp"

#include <array>
#include <memory_resource>

#include "lexer.hpp"
#include "names.hpp"

namespace backtrack::flatzinc {
namespace {

class Reader {
 public:
  Reader(Source source, Listener& listener) : lexer_(std::move(source)), listener_(listener) {}

  void readAll() {
    while (!lexer_.accept("solve")) {
      if (lexer_.accept("predicate")) {
        while (lexer_.kind() != Lexer::Kind::end && lexer_.token() != ";") lexer_.next();
      } else if (lexer_.accept("constraint")) {
        readConstraint();
      } else {
        readDeclaration();
      }
      lexer_.expect(";");
      lexer_.forgetEarlierTokens();
      itemMemory_.release();
    }
    const SolveItem item = readSolveItem();
    lexer_.expect(";");
    if (lexer_.kind() != Lexer::Kind::end) lexer_.expected("nothing after the solve item");
    listener_.finish(item);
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
  Term keep(Kind kind, std::size_t start) {
    const std::size_t count = pending_.size() - start;
    Term* const kept = std::pmr::polymorphic_allocator<Term>(memory_).allocate(count);
    std::uninitialized_copy_n(pending_.data() + start, count, kept);
    pending_.resize(start);
    return Term::of({kept, count}, kind);
  }

  void readEach(std::string_view closer, int depth, const std::invocable auto& readOne) {
    if (depth > deepestNesting)
      fail(concat("brackets are nested more than ", deepestNesting, " deep"));
    while (!lexer_.accept(closer)) {
      readOne();
      if (lexer_.token() != closer && !lexer_.accept(","))
        lexer_.expected(concat("',' or '", closer, "'"));
    }
  }

  Term readList(std::string_view closer, int depth) {
    const std::size_t start = pending_.size();
    readEach(closer, depth, [&] { pending_.push_back(readTerm(depth + 1)); });
    return keep(Kind::array, start);
  }

  /// Joins the runs that overlap or touch.
  Term setOf(Runs runs) {
    std::ranges::sort(runs);
    const std::size_t start = pending_.size();
    for (const auto& [first, last] : runs) {
      if (first > last) continue;
      if (pending_.size() == start || first - 1 > pending_.back().value)
        pending_.resize(pending_.size() + 2, Term::of(first));
      pending_.back().value = std::max(pending_.back().value, last);
    }
    return keep(Kind::set, start);
  }

  Term readSet(int depth) {
    Runs runs;
    bool hasReals = false;
    readEach("}", depth, [&] {
      const Term item = readTerm(depth + 1);
      hasReals |= item.kind == Kind::real;
      if (!hasReals && !isConstant(item)) fail("a set may hold only integers");
      if (!hasReals) runs.emplace_back(item.value, item.value);
    });
    return hasReals ? Term::of(0, Kind::real) : setOf(std::move(runs));
  }

  /// What a name that has just been read stands for, with its index if one follows.
  std::optional<Term> resolve(std::string_view name) {
    if (name == "true" || name == "false")
      return Term::of(name == "true" ? 1 : 0, Kind::integer, true);
    const Term* const known = names_.find(name);
    if (known == nullptr) return std::nullopt;
    if (known->kind != Kind::array || !lexer_.accept("[")) return *known;
    const std::int64_t index = lexer_.integer();
    if (index < 1 || index > known->size) fail(concat("'", name, "' has no element ", index));
    lexer_.expect("]");
    return known->items()[index - 1];
  }

  Term readNamed() {
    const std::size_t line = lexer_.line();
    const std::string_view name = lexer_.next();
    if (const std::optional<Term> value = resolve(name)) return *value;
    throw Error(line, concat("'", name, "' has not been declared"));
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
    const bool isOpen = lexer_.token() == "-";
    const Term first = Term::of(readBound());
    if (!isOpen && lexer_.token() != "..") return first;
    lexer_.expect("..");
    pending_.insert(pending_.end(), {first, Term::of(readBound())});
    return keep(Kind::set, pending_.size() - 2);
  }

  /// MiniZinc 2.6 writes a set without end as in `{-3, 0} union 4..infinity`.
  Term readTerm(int depth = 0) {
    const Term first = readOperand(depth);
    if (first.kind != Kind::set || lexer_.token() != "union") return first;
    Runs runs;
    for (Term part = first;; part = readOperand(depth)) {
      if (part.kind != Kind::set) fail("a union may join only sets of integers");
      for (std::size_t run = 0; run < part.size; run += 2)
        runs.emplace_back(part.items()[run].value, part.items()[run + 1].value);
      if (!lexer_.accept("union")) return setOf(std::move(runs));
    }
  }

  Term readOperand(int depth) {
    switch (lexer_.kind()) {
      case Lexer::Kind::word: return readNamed();
      case Lexer::Kind::string: lexer_.next(); return Term::of(0, Kind::string);
      case Lexer::Kind::real:
        lexer_.next();
        if (lexer_.accept("..")) lexer_.next();
        return Term::of(0, Kind::real);
      case Lexer::Kind::integer: return readIntegerOrRange();
      default:
        if (lexer_.token() == "-") return readIntegerOrRange();
        if (lexer_.accept("{")) return readSet(depth);
        if (!lexer_.accept("[")) lexer_.expected("a value");
        return readList("]", depth);
    }
  }

  Annotation readAnnotation(int depth) {
    Annotation result;
    const auto readPart = [&] { result.parts.push_back(readAnnotation(depth + 1)); };
    if (lexer_.accept("[")) {
      result.isList = true;
      readEach("]", depth, readPart);
    } else if (lexer_.kind() != Lexer::Kind::word) {
      result.name = lexer_.token();
      result.value = readTerm(depth);
    } else {
      result.name = lexer_.next();
      if (lexer_.accept("(")) {
        readEach(")", depth, readPart);
      } else if (depth > 0) {
        result.value = resolve(result.name);
      }
    }
    return result;
  }

  void readAnnotations() {
    annotations_.clear();
    while (lexer_.accept("::")) annotations_.push_back(readAnnotation(0));
  }

  const Annotation* annotation(std::string_view name) const {
    const auto found = std::ranges::find(annotations_, name, &Annotation::name);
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
      type.domain = readTerm();
      if (type.domain->kind == Kind::integer) lexer_.expected("'..'");
      if (type.domain->kind == Kind::real) type.kind = Kind::real;
    }
    if (isSet) type.kind = Kind::set;
    return type;
  }

  Term addVariable(const Type& type) {
    const std::span<const Term> runs = type.domain ? type.domain->items() : std::span<Term>();
    if (runs.size() >= 2 && (runs[1].value < -edge || runs[runs.size() - 2].value > edge))
      fail("a domain lists a value beyond 9e18 in size, which is the limit");
    return listener_.addVariable(type.isBoolean, type.domain,
                                 annotation("var_is_introduced") != nullptr);
  }

  /// An alias or an array has a domain of its own, which its values must keep to.
  Term readValue(const Type& type, std::string_view name) {
    memory_ = &namedMemory_;
    const Term value = readTerm();
    memory_ = &itemMemory_;
    if (type.length &&
        (value.kind != Kind::array || value.size != std::max<std::int64_t>(*type.length, 0))) {
      fail(concat("'", name, "' needs an array of length ", *type.length));
    }
    for (const Term& item : type.length ? value.items() : std::span(&value, 1)) {
      const bool isAllowed = type.isVariable ? isNumber(item) : isConstant(item);
      const bool fits = type.kind == Kind::integer
                            ? isAllowed && item.isBoolean == type.isBoolean
                            : type.kind == Kind::real || item.kind == Kind::set;
      if (!fits) fail(concat("the value of '", name, "' is not of its type"));
      if (!type.domain || type.kind != Kind::integer) continue;
      const std::array arguments{item, *type.domain};
      listener_.addConstraint({"set_in", arguments, lexer_.line()});
    }
    return value;
  }

  void noteOutput(std::string_view name, const Term& value) {
    if (value.kind != Kind::array) {
      if (annotation("output_var")) listener_.addOutput(name, value, {});
    } else if (const Annotation* const shape = annotation("output_array")) {
      const auto isRange = [](const Term& term) {
        return term.kind == Kind::set && term.size <= 2;
      };
      const auto indexSets = shape->parts.size() == 1 ? shape->parts[0].elements() : std::nullopt;
      if (!indexSets || indexSets->empty() || !std::ranges::all_of(*indexSets, isRange))
        fail("output_array needs a list of ranges");
      listener_.addOutput(name, value, *indexSets);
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
    if (!names_.add(name, value)) fail(concat("'", name, "' is declared twice"));
    if (type.kind == Kind::integer) noteOutput(name, value);
  }

  void readConstraint() {
    Constraint constraint{.name = {}, .arguments = {}, .line = lexer_.line()};
    constraint.name = lexer_.word();
    lexer_.expect("(");
    constraint.arguments = readList(")", 0).items();
    readAnnotations();
    if (annotation("bounds") || annotation("bounds_propagation"))
      constraint.consistency = Constraint::Consistency::bounds;
    if (annotation("domain") || annotation("domain_propagation"))
      constraint.consistency = Constraint::Consistency::domain;
    listener_.addConstraint(constraint);
  }

  SolveItem readSolveItem() {
    SolveItem item{.line = lexer_.line()};
    readAnnotations();
    item.annotations = annotations_;
    if (lexer_.accept("satisfy")) return item;
    if (lexer_.token() != "minimize" && lexer_.token() != "maximize")
      lexer_.expected("satisfy, minimize or maximize");
    item.goal = lexer_.next() == "minimize" ? Goal::minimize : Goal::maximize;
    item.objective = readTerm();
    if (!isNumber(item.objective)) fail("the objective must be an integer");
    return item;
  }

  Lexer lexer_;
  Listener& listener_;
  Names names_;
  std::vector<Term> pending_;            // of the lists that are being read
  std::vector<Annotation> annotations_;  // of the current item

  // Only the arrays and sets that have a name outlast their item.
  std::pmr::monotonic_buffer_resource namedMemory_;
  std::array<std::byte, 4096> usualItem_{};
  std::pmr::monotonic_buffer_resource itemMemory_{usualItem_.data(), usualItem_.size()};
  std::pmr::memory_resource* memory_ = &itemMemory_;
};

}  // namespace

void read(Source source, Listener& listener) { Reader(std::move(source), listener).readAll(); }

}  // namespace backtrack::flatzinc
