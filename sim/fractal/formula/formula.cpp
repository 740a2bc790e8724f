#include "sim/fractal/formula/formula.h"

#include <fmt/format.h>

#include <numbers>

#include "sim/core/text.h"
#include "sim/fractal/formula/complex_writer.h"
#include "sim/fractal/job.h"

namespace phasor::fractal {
namespace {

using Step = Expression::Step;
using Kind = Operation::Kind;

bool is_own_name(const std::string& name) {
  return std::ranges::count(std::array<std::string_view, 6>{"z", "c", "i", "e", "pi", "π"}, lowercase(name)) > 0;
}

struct Moving {
  double value;
  double slope;
};

// The chain rule.
double slope_of(Kind kind, Moving a, Moving b, double result) {
  if (a.slope == 0 && (kind < Kind::add || b.slope == 0)) return 0;
  switch (kind) {
    case Kind::negate:
      return -a.slope;
    case Kind::abs:
      return std::copysign(1.0, a.value) * a.slope;
    case Kind::sqrt:
      return a.slope / (2 * result);
    case Kind::exp:
      return a.slope * result;
    case Kind::log:
      return a.slope / a.value;
    case Kind::sin:
      return a.slope * std::cos(a.value);
    case Kind::cos:
      return -a.slope * std::sin(a.value);
    case Kind::add:
      return a.slope + b.slope;
    case Kind::subtract:
      return a.slope - b.slope;
    case Kind::multiply:
      return a.slope * b.value + a.value * b.slope;
    case Kind::divide:
      return (a.slope - result * b.slope) / b.value;
    default:
      return (a.slope * b.value - a.value * b.slope) / (a.value * a.value + b.value * b.value);
  }
}

// Turns a parsed formula into a program, and into the terms that bound it.
class Translation {
 public:
  Translation(std::string_view text, const Scope& scope, std::vector<Letter>& letters, bool knows_z)
      : scope_(scope), letters_(letters), knows_z_(knows_z) {
    const Expression parsed(text, Expression::Dialect::formula);
    for (const Step& step : parsed.steps()) {
      try {
        take(step);
      } catch (const InputError& error) {
        throw Mistake(error.what(), step.place);
      }
    }
  }

  [[nodiscard]] FormulaProgram program() const { return writer_.finish(stack_.back().parts.x, stack_.back().parts.y); }
  [[nodiscard]] const std::vector<PowerTerm>& terms() const { return terms_; }

 private:
  struct Value {
    Parts parts;
    std::optional<double> known{};  // if it is real and the same for every pixel
  };

  void push(Value value, PowerTerm term) {
    if (const double* x = writer_.value_of(value.parts.x); x && writer_.is(value.parts.y, 0)) value.known = *x;
    stack_.push_back(value);
    terms_.push_back(term);
  }

  void push_number(double x, double y = 0) {
    push({writer_.number(x, y)}, {PowerTerm::Kind::number, std::hypot(x, y)});
  }

  Value pop() {
    const Value top = stack_.back();
    stack_.pop_back();
    return top;
  }

  void take(const Step& step) {
    if (step.kind == Step::Kind::constant) return push_number(step.constant.value);
    if (step.kind == Step::Kind::name) return take_name(step.name);
    if (step.kind == Step::Kind::call) return take_call(step);
    const Value right = pop();
    if (step.kind == Step::Kind::negate) {
      return push({writer_.difference(writer_.number(0), right.parts),
                   right.known ? std::optional(-*right.known) : std::nullopt},
                  {PowerTerm::Kind::same_size});
    }
    const Parts left = pop().parts;
    if (step.kind == Step::Kind::add) return push({writer_.sum(left, right.parts)}, {PowerTerm::Kind::sum});
    if (step.kind == Step::Kind::subtract) return push({writer_.difference(left, right.parts)}, {PowerTerm::Kind::sum});
    if (step.kind == Step::Kind::multiply)
      return push({writer_.product(left, right.parts)}, {PowerTerm::Kind::product});
    if (step.kind == Step::Kind::divide)
      return push({writer_.quotient(left, right.parts)}, {PowerTerm::Kind::quotient});
    const double n = right.known.value_or(0.5);
    if (n == std::round(n) && std::abs(n) <= ComplexWriter::kLargestPower)
      return push({writer_.whole_power(left, static_cast<int>(n))}, {PowerTerm::Kind::power, n});
    push({writer_.power(left, right.parts)}, {PowerTerm::Kind::function});
  }

  void take_name(const std::string& typed) {
    const std::string name = lowercase(typed);
    if (name == "z" && !knows_z_) throw InputError("this is the first value of z, so it cannot use z");
    if (name == "z") return push({z_}, {PowerTerm::Kind::z});
    if (name == "c") return push({c_}, {PowerTerm::Kind::c});
    if (const auto found = scope_.values.find(typed); found != scope_.values.end())
      return take_letter({typed, found->second.value});
    if (name == "i") return push_number(0, 1);
    if (is_own_name(name)) return push_number(name == "e" ? std::numbers::e : std::numbers::pi);
    if (std::ranges::count(ComplexWriter::function_names(), name) > 0)
      throw InputError(fmt::format("{0} needs brackets, as in {0}(z)", name));
    throw InputError(fmt::format("{} is not known; put * between letters that multiply", in_quotes(typed)));
  }

  void take_letter(const Letter& letter) {
    const auto index = std::ranges::find(letters_, letter) - letters_.begin();
    if (index == kMostLetters) throw InputError(fmt::format("a formula may use at most {} parameters", kMostLetters));
    if (index == std::ssize(letters_)) letters_.push_back(letter);
    push({{writer_.letter(static_cast<int>(index)), writer_.constant(0)}, letter.value},
         {PowerTerm::Kind::number, std::abs(letter.value)});
  }

  void take_call(const Step& step) {
    const std::string name = lowercase(step.name);
    const std::optional<Parts> result = writer_.call(name, stack_.back().parts);
    if (!result) {
      throw InputError(fmt::format("{} is not a function; {}", in_quotes(step.name),
                                   suggest(name, ComplexWriter::function_names())));
    }
    if (step.arguments != 1) throw InputError(name + "() takes one value; decimals are written with a point");
    pop();
    push({*result}, {name == "conj" || name == "abs" ? PowerTerm::Kind::same_size : PowerTerm::Kind::function});
  }

  const Scope& scope_;
  std::vector<Letter>& letters_;
  bool knows_z_;
  ComplexWriter writer_;
  Parts z_{writer_.write(Kind::x), writer_.write(Kind::y)};
  Parts c_{writer_.write(Kind::cx), writer_.write(Kind::cy)};
  std::vector<Value> stack_;
  std::vector<PowerTerm> terms_;
};

}  // namespace

Formula::Formula(std::string_view text, const Scope& scope) {
  const Translation translation(text, scope, letters_, true);
  step_ = translation.program();
  terms_ = translation.terms();
  start_at("0", scope);
  const int degree = growth(2, 0, 0).degree;
  if (degree >= 2 && step_ == Translation(fmt::format("z^{} + c", degree), scope, letters_, true).program())
    power_ = degree;
}

void Formula::start_at(std::string_view text, const Scope& scope) {
  start_ = Translation(text, scope, letters_, false).program();
}

std::vector<std::string> Formula::new_letters(std::string_view text, const Scope& scope) {
  const Expression parsed(text, Expression::Dialect::formula);
  std::vector<std::string> names;
  for (const Step& step : parsed.steps()) {
    if (step.kind == Step::Kind::name && is_one_letter(step.name) && !is_own_name(step.name) &&
        !scope.values.contains(step.name) && std::ranges::count(names, step.name) == 0)
      names.push_back(step.name);
  }
  return names;
}

bool Formula::starts_at_zero() const { return start_.operations == std::vector{Operation{}}; }

bool Formula::uses_c() const {
  return std::ranges::any_of(step_.operations,
                             [](const Operation& each) { return each.kind == Kind::cx || each.kind == Kind::cy; });
}

double Formula::cost() const {
  double total = 0;
  for (const Operation& operation : step_.operations) {
    const bool quick = operation.kind <= Kind::abs || (operation.kind >= Kind::add && operation.kind <= Kind::multiply);
    total += quick ? 0.1 : 3;
  }
  return std::max(1.0, total);
}

Growth Formula::growth(double radius, double smallest_c, double largest_c) const {
  return growth_of(terms_, radius, smallest_c, largest_c);
}

void Formula::evaluate(const FormulaProgram& program, Vec2 z, Vec2 c, Values& values) const {
  const std::array inputs{z.x, z.y, c.x, c.y};
  for (std::size_t i = 0; const Operation& operation : program.operations) {
    double value = operation.constant;
    if (operation.kind <= Kind::cy) value = inputs[static_cast<std::size_t>(operation.kind)];
    if (operation.kind == Kind::letter) value = letters_[static_cast<std::size_t>(operation.constant)].value;
    if (operation.operands() > 0) value = apply(operation.kind, values[operation.a], values[operation.b]);
    values[i++] = value;
  }
}

Vec2 Formula::evaluate(const FormulaProgram& program, Vec2 z, Vec2 c) const {
  Values values;  // each is written before it is read
  evaluate(program, z, c, values);
  return {values[program.real], values[program.imaginary]};
}

Vec2 Formula::slope(Vec2 z, Vec2 c, Vec2 way) const {
  Values values;
  Values slopes;
  evaluate(step_, z, c, values);
  for (std::size_t i = 0; const auto& [kind, a, b, constant] : step_.operations) {
    double slope = kind == Kind::x ? way.x : (kind == Kind::y ? way.y : 0);
    if (kind >= Kind::negate) slope = slope_of(kind, {values[a], slopes[a]}, {values[b], slopes[b]}, values[i]);
    slopes[i++] = slope;
  }
  return {slopes[step_.real], slopes[step_.imaginary]};
}

// By the equations of Cauchy and Riemann, in each quadrant.
bool Formula::is_holomorphic() const {
  return std::ranges::none_of(std::array<Vec2, 4>{{{0.7, 0.4}, {-0.6, 0.9}, {-0.8, -0.3}, {0.2, -1.1}}}, [&](Vec2 z) {
    const Vec2 c{0.31, 0.17};
    return length(slope(z, c, {0, 1}) - left_of(slope(z, c))) > 1e-7 * length(slope(z, c));
  });
}

bool Formula::is_transcendental() const {
  // A power that is no whole number has an exponential too, and grows evenly all the same.
  const auto has = [&](Kind kind) { return std::ranges::count(step_.operations, kind, &Operation::kind) > 0; };
  return has(Kind::exp) && !has(Kind::log);
}

}  // namespace phasor::fractal
