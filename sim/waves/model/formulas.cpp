#include "sim/waves/model/formulas.h"

#include <array>

namespace phasor::waves {

Formula::Formula(Expression expression, const Scope& scope) : expression_(std::move(expression)) {
  for (const auto& [name, value] : scope.values) {
    if (expression_.uses(name)) scope_.values[name] = value;
  }
}

Quantity Formula::at(Vec2 place) const {
  const std::array<Expression::Local, 3> locals{
      {{"x", {place.x, kLength}}, {"y", {place.y, kLength}}, {"r", {length(place), kLength}}}};
  return expression_.evaluate(scope_, locals);
}

Quantity Formula::at(Quantity time) const {
  const std::array<Expression::Local, 1> locals{{{"t", time}}};
  return expression_.evaluate(scope_, locals);
}

TimeFormula::TimeFormula(Formula formula) : formula_(std::move(formula)) {
  const auto mistake_with = [&](Dimension unit) -> std::optional<std::string> {
    try {
      if (formula_.at(Quantity{0, unit}).dimension == kNumber) return std::nullopt;
      return "this must be a plain number; divide t by a time";
    } catch (const InputError& error) {
      return error.what();
    }
  };
  const std::optional<std::string> mistake = mistake_with(kTime);
  if (mistake && mistake_with(kNumber)) throw InputError(*mistake);
  if (mistake) unit_ = kNumber;
}

}  // namespace phasor::waves
