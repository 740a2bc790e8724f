#pragma once

#include "sim/core/expression.h"
#include "sim/core/vec2.h"

// Values that a scene gives as expressions in the place or in the time.
namespace phasor::waves {

// It keeps only the parameters that it uses, so that no other slider makes it differ.
class Formula {
 public:
  Formula(Expression expression, const Scope& scope);

  bool operator==(const Formula& other) const {
    return expression_ == other.expression_ && scope_.values == other.scope_.values;
  }
  [[nodiscard]] bool uses(std::string_view name) const { return expression_.uses(name); }
  // With x, y and r at that place.
  [[nodiscard]] Quantity at(Vec2 place) const;
  [[nodiscard]] Quantity at(Quantity time) const;

 private:
  Expression expression_;
  Scope scope_;
};

// A plain number that depends on the time t.
class TimeFormula {
 public:
  // Throws InputError if it is no such thing.
  explicit TimeFormula(Formula formula);

  bool operator==(const TimeFormula&) const = default;
  [[nodiscard]] double operator()(double seconds) const { return formula_.at(Quantity{seconds, unit_}).value; }

 private:
  Formula formula_;
  Dimension unit_ = kTime;  // a plain number, if the expression is written in bare SI numbers
};

}  // namespace phasor::waves
