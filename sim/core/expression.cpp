#include "sim/core/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/core/constants.h"
#include "sim/core/text.h"

namespace phasor {
namespace {

using Kind = Expression::Step::Kind;
using Arguments = std::span<const Quantity>;

// A bare number takes the other side's unit.
Dimension common(Quantity a, Quantity b) {
  if (a.dimension == b.dimension || b.dimension == kNumber) return a.dimension;
  if (a.dimension == kNumber) return b.dimension;
  throw InputError(fmt::format("{} cannot be combined with {}", describe(a.dimension), describe(b.dimension)));
}

double plain(Quantity x) {
  if (x.dimension != kNumber) throw InputError("a plain number is needed in place of " + describe(x.dimension));
  return x.value;
}

double radians(Quantity x) { return x.dimension == kAngle ? x.value * kDegree : plain(x); }
Quantity number(double value) { return {value, kNumber}; }
Quantity angle(double in_radians) { return {in_radians / kDegree, kAngle}; }

struct Builtin {
  std::string_view name;
  std::size_t arity;
  Quantity (*call)(Arguments);
};

constexpr auto kBuiltins = std::to_array<Builtin>({
    {"sin", 1, [](Arguments x) { return number(std::sin(radians(x[0]))); }},
    {"cos", 1, [](Arguments x) { return number(std::cos(radians(x[0]))); }},
    {"tan", 1, [](Arguments x) { return number(std::tan(radians(x[0]))); }},
    {"asin", 1, [](Arguments x) { return angle(std::asin(plain(x[0]))); }},
    {"acos", 1, [](Arguments x) { return angle(std::acos(plain(x[0]))); }},
    {"atan", 1, [](Arguments x) { return angle(std::atan(plain(x[0]))); }},
    {"atan2", 2, [](Arguments x) { return angle(std::atan2(x[0].value, x[1].value)); }},
    {"sinh", 1, [](Arguments x) { return number(std::sinh(plain(x[0]))); }},
    {"cosh", 1, [](Arguments x) { return number(std::cosh(plain(x[0]))); }},
    {"tanh", 1, [](Arguments x) { return number(std::tanh(plain(x[0]))); }},
    {"step", 1, [](Arguments x) { return number(x[0].value > 0 ? 1 : 0); }},
    {"exp", 1, [](Arguments x) { return number(std::exp(plain(x[0]))); }},
    {"log", 1, [](Arguments x) { return number(std::log(plain(x[0]))); }},
    {"round", 1, [](Arguments x) { return number(std::round(plain(x[0]))); }},
    {"sqrt", 1, [](Arguments x) { return Quantity{std::sqrt(x[0].value), x[0].dimension.power(0.5)}; }},
    {"when", 2, [](Arguments x) { return Quantity{x[0].value > 0 ? x[1].value : NAN, x[1].dimension}; }},
    {"abs", 1, [](Arguments x) { return Quantity{std::abs(x[0].value), x[0].dimension}; }},
    {"min", 2, [](Arguments x) { return Quantity{std::min(x[0].value, x[1].value), common(x[0], x[1])}; }},
    {"max", 2, [](Arguments x) { return Quantity{std::max(x[0].value, x[1].value), common(x[0], x[1])}; }},
});

Quantity look_up(const std::string& name, const Scope& scope) {
  if (const auto found = scope.values.find(name); found != scope.values.end()) return found->second;
  if (same_word(name, "pi") || name == "π") return number(kPi);
  if (name == "c") return {kLightSpeed, kSpeed};
  std::vector<std::string> names{"pi", "c"};
  for (const auto& [known, value] : scope.values) names.push_back(known);
  throw InputError(fmt::format("{} is neither a number nor a parameter; {}", in_quotes(name), suggest(name, names)));
}

Quantity call(const std::string& typed, Arguments arguments, const Scope& scope) {
  const std::string name = lowercase(typed);
  const auto expect = [&](std::size_t arity) {
    if (arguments.size() != arity) {
      throw InputError(fmt::format("{}() takes {} value{}, not {}; decimals are written with a point", name, arity,
                                   arity == 1 ? "" : "s", arguments.size()));
    }
  };
  if (const auto found = scope.functions.find(name); found != scope.functions.end()) {
    if (!found->second.open_ended || arguments.size() < found->second.arity) expect(found->second.arity);
    return found->second.call(arguments);
  }
  if (const auto found = std::ranges::find(kBuiltins, name, &Builtin::name); found != kBuiltins.end()) {
    expect(found->arity);
    return found->call(arguments);
  }
  std::vector<std::string> names;
  for (const auto& [known, function] : scope.functions) names.push_back(known);
  for (const Builtin& builtin : kBuiltins) names.emplace_back(builtin.name);
  throw InputError(fmt::format("{} is not a function; {}", in_quotes(typed), suggest(name, names)));
}

Quantity combine(Kind kind, Quantity a, Quantity b) {
  if (kind == Kind::add) return {a.value + b.value, common(a, b)};
  if (kind == Kind::subtract) return {a.value - b.value, common(a, b)};
  if (kind == Kind::multiply) return {a.value * b.value, a.dimension * b.dimension};
  if (kind == Kind::divide) return {a.value / b.value, a.dimension * b.dimension.power(-1)};
  return {std::pow(a.value, plain(b)), a.dimension.power(b.value)};
}

}  // namespace

Quantity Expression::evaluate(const Scope& scope, std::span<const Local> locals) const {
  std::vector<Quantity> stack;
  stack.reserve(steps_.size());
  for (const Step& step : steps_) {
    if (step.kind == Kind::constant) {
      stack.push_back(step.constant);
    } else if (step.kind == Kind::name) {
      const auto local = std::ranges::find(locals, step.name, &Local::first);
      stack.push_back(local != locals.end() ? local->second : look_up(step.name, scope));
    } else if (step.kind == Kind::negate) {
      stack.back().value = -stack.back().value;
    } else if (step.kind == Kind::call) {
      const Quantity result = call(step.name, Arguments(stack).last(step.arguments), scope);
      stack.resize(stack.size() - step.arguments + 1);
      stack.back() = result;
    } else {
      const Quantity right = stack.back();
      stack.pop_back();
      stack.back() = combine(step.kind, stack.back(), right);
    }
  }
  return stack.back();
}

double Expression::evaluate_as(Dimension dimension, const Scope& scope) const {
  const Quantity result = evaluate(scope);
  if (!std::isfinite(result.value)) throw InputError("the value is not a finite number");
  return value_as(result, dimension);
}

double value_as(Quantity quantity, Dimension dimension) {
  if (quantity.dimension == dimension || quantity.dimension == kNumber) return quantity.value;
  throw InputError(fmt::format("this is {}, but {} is needed", describe(quantity.dimension), describe(dimension)));
}

bool Expression::uses(std::string_view name) const {
  return std::ranges::any_of(steps_, [&](const Step& step) { return step.kind == Kind::name && step.name == name; });
}

bool Expression::calls(std::string_view function) const {
  return std::ranges::any_of(
      steps_, [&](const Step& step) { return step.kind == Kind::call && same_word(step.name, function); });
}

bool Expression::is_literal() const {
  return std::ranges::all_of(steps_,
                             [](const Step& step) { return step.kind == Kind::constant || step.kind == Kind::negate; });
}

}  // namespace phasor
