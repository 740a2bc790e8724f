#pragma once

#include <vector>

#include "sim/core/vec2.h"

namespace phasor::fractal {

// One real operation. `a` and `b` are the indices of earlier ones.
struct Operation {
  enum class Kind {
    x,
    y,
    cx,
    cy,
    letter,  // `constant` is its index
    constant,
    negate,
    abs,
    sqrt,
    exp,
    log,
    sin,
    cos,
    add,
    subtract,
    multiply,
    divide,
    atan2,
  };

  Kind kind = Kind::constant;
  int a = 0;
  int b = 0;
  double constant = 0;

  bool operator==(const Operation&) const = default;
  [[nodiscard]] int operands() const { return kind >= Kind::add ? 2 : (kind >= Kind::negate ? 1 : 0); }
};

// The result of an operation that has operands.
double apply(Operation::Kind kind, double a, double b);

// A complex function of z and c, as real operations.
struct FormulaProgram {
  static constexpr int kMostOperations = 512;

  std::vector<Operation> operations;
  int real = 0;  // the indices of the result's parts
  int imaginary = 0;

  bool operator==(const FormulaProgram&) const = default;
};

// Writes a program, with no operation twice and none that constants settle. Each function returns an index.
class ProgramWriter {
 public:
  // Throws InputError past the limit.
  int write(Operation::Kind kind, int a = 0, int b = 0);
  int constant(double value);
  int letter(int index);

  // Null unless it is a constant.
  [[nodiscard]] const double* value_of(int index) const;
  [[nodiscard]] bool is(int index, double value) const { return value_of(index) && *value_of(index) == value; }
  // Only what these two need.
  [[nodiscard]] FormulaProgram finish(int real, int imaginary) const;

 private:
  int place(const Operation& operation);
  // −1 if nothing is simpler.
  int simplified(Operation::Kind kind, int a, int b);

  std::vector<Operation> operations_;
};

}  // namespace phasor::fractal
