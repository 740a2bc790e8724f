#include "sim/fractal/formula/program.h"

#include <fmt/format.h>

#include "sim/core/errors.h"

namespace phasor::fractal {

using Kind = Operation::Kind;

double apply(Kind kind, double a, double b) {
  switch (kind) {
    case Kind::negate:
      return -a;
    case Kind::abs:
      return std::abs(a);
    case Kind::sqrt:
      return std::sqrt(a);
    case Kind::exp:
      return std::exp(a);
    case Kind::log:
      return std::log(a);
    case Kind::sin:
      return std::sin(a);
    case Kind::cos:
      return std::cos(a);
    case Kind::add:
      return a + b;
    case Kind::subtract:
      return a - b;
    case Kind::multiply:
      return a * b;
    case Kind::divide:
      return a / b;
    default:
      return std::atan2(a, b);
  }
}

int ProgramWriter::place(const Operation& operation) {
  const auto found = std::ranges::find(operations_, operation);
  if (found != operations_.end()) return static_cast<int>(found - operations_.begin());
  if (operations_.size() == FormulaProgram::kMostOperations)
    throw InputError(
        fmt::format("the formula takes more than the limit of {} operations", FormulaProgram::kMostOperations));
  operations_.push_back(operation);
  return static_cast<int>(operations_.size()) - 1;
}

int ProgramWriter::constant(double value) {
  if (!std::isfinite(value)) throw InputError("this does not give a finite number");
  return place({.constant = value + 0.0});
}

int ProgramWriter::letter(int index) { return place({.kind = Kind::letter, .constant = 1.0 * index}); }

const double* ProgramWriter::value_of(int index) const {
  return operations_[index].kind == Kind::constant ? &operations_[index].constant : nullptr;
}

// Real numbers have a constant 0 for their imaginary part, so these rules spare most of their work.
int ProgramWriter::simplified(Kind kind, int a, int b) {
  if (kind == Kind::add && is(a, 0)) return b;
  if ((kind == Kind::add || kind == Kind::subtract) && is(b, 0)) return a;
  if (kind == Kind::subtract && is(a, 0)) return write(Kind::negate, b);
  if (kind == Kind::multiply && (is(a, 1) || is(b, 0))) return b;
  if (kind == Kind::divide && is(b, 0)) throw InputError("this divides by zero");
  if ((kind == Kind::multiply || kind == Kind::divide) && (is(b, 1) || is(a, 0))) return a;
  return -1;
}

int ProgramWriter::write(Kind kind, int a, int b) {
  const int operands = Operation{kind}.operands();
  if (operands == 0) return place({kind});
  if (operands == 1) b = a;
  if (const int simpler = simplified(kind, a, b); simpler >= 0) return simpler;
  if (value_of(a) && value_of(b)) return constant(apply(kind, *value_of(a), *value_of(b)));
  if ((kind == Kind::add || kind == Kind::multiply) && a > b) std::swap(a, b);
  return place({kind, a, b});
}

FormulaProgram ProgramWriter::finish(int real, int imaginary) const {
  std::vector<bool> needed(operations_.size());
  needed[real] = needed[imaginary] = true;
  for (std::size_t i = operations_.size(); i-- > 0;) {
    if (needed[i] && operations_[i].operands() > 0) needed[operations_[i].a] = needed[operations_[i].b] = true;
  }
  FormulaProgram program;
  std::vector<int> moved(operations_.size());
  for (std::size_t i = 0; i < operations_.size(); ++i) {
    if (!needed[i]) continue;
    moved[i] = static_cast<int>(program.operations.size());
    const Operation& old = operations_[i];
    program.operations.push_back({old.kind, moved[old.a], moved[old.b], old.constant});
  }
  program.real = moved[real];
  program.imaginary = moved[imaginary];
  return program;
}

}  // namespace phasor::fractal
