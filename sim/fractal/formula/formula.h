#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/expression.h"
#include "sim/fractal/formula/growth.h"
#include "sim/fractal/formula/program.h"

namespace phasor::fractal {

// A parameter that a formula uses.
struct Letter {
  std::string name;
  double value = 0;

  bool operator==(const Letter&) const = default;
};

// A map that the user typed, such as "c*sin(z)". Mistakes throw Mistake, which has their place in the text.
class Formula {
 public:
  Formula(std::string_view text, const Scope& scope);
  // Where z starts in the map of c. Until this is called, at 0.
  void start_at(std::string_view text, const Scope& scope);

  // The single letters in the text that mean nothing yet.
  static std::vector<std::string> new_letters(std::string_view text, const Scope& scope);

  bool operator==(const Formula&) const = default;

  [[nodiscard]] const FormulaProgram& step() const { return step_; }
  [[nodiscard]] const FormulaProgram& start() const { return start_; }
  [[nodiscard]] const std::vector<Letter>& letters() const { return letters_; }
  // n if it is zⁿ + c, and otherwise 0.
  [[nodiscard]] int power() const { return power_; }
  [[nodiscard]] bool starts_at_zero() const;
  [[nodiscard]] bool uses_c() const;
  // Of an iteration, in those of z² + c.
  [[nodiscard]] double cost() const;
  // For |z| past the radius, and |c| between those two.
  [[nodiscard]] Growth growth(double radius, double smallest_c, double largest_c) const;

  [[nodiscard]] Vec2 first(Vec2 c) const { return evaluate(start_, {}, c); }
  [[nodiscard]] Vec2 next(Vec2 z, Vec2 c) const { return evaluate(step_, z, c); }
  // How fast next() changes as z moves that way. Along the real axis, it is the derivative.
  [[nodiscard]] Vec2 slope(Vec2 z, Vec2 c, Vec2 way = {1, 0}) const;
  // True if it has a complex derivative, which abs, conj and the like do not.
  [[nodiscard]] bool is_holomorphic() const;
  // True if it has an exponential or a sine in it, and so is small again in some directions however large z is.
  [[nodiscard]] bool is_transcendental() const;

 private:
  using Values = std::array<double, FormulaProgram::kMostOperations>;

  void evaluate(const FormulaProgram& program, Vec2 z, Vec2 c, Values& values) const;
  [[nodiscard]] Vec2 evaluate(const FormulaProgram& program, Vec2 z, Vec2 c) const;

  std::vector<Letter> letters_;
  std::vector<PowerTerm> terms_;
  FormulaProgram step_;
  FormulaProgram start_;
  int power_ = 0;
};

}  // namespace phasor::fractal
