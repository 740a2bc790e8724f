#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/fractal/formula/program.h"

namespace phasor::fractal {

// The indices of a complex value's two parts.
struct Parts {
  int x = 0;
  int y = 0;

  bool operator==(const Parts&) const = default;
};

// Writes complex arithmetic as real operations.
class ComplexWriter : public ProgramWriter {
 public:
  static constexpr int kLargestPower = 1024;  // that is multiplied out

  static std::vector<std::string> function_names();

  Parts number(double x, double y = 0) { return {constant(x), constant(y)}; }
  Parts sum(Parts p, Parts q) { return {add(p.x, q.x), add(p.y, q.y)}; }
  Parts difference(Parts p, Parts q) { return {subtract(p.x, q.x), subtract(p.y, q.y)}; }
  Parts product(Parts p, Parts q);
  Parts quotient(Parts p, Parts q);
  Parts power(Parts base, Parts exponent);
  Parts whole_power(Parts base, int exponent);
  // Nothing if there is no such function.
  std::optional<Parts> call(std::string_view function, Parts p);

 private:
  int add(int a, int b) { return write(Operation::Kind::add, a, b); }
  int subtract(int a, int b) { return write(Operation::Kind::subtract, a, b); }
  int multiply(int a, int b) { return write(Operation::Kind::multiply, a, b); }
  int size_squared(Parts p) { return add(multiply(p.x, p.x), multiply(p.y, p.y)); }
  Parts exp(Parts p);
  Parts log(Parts p);
  Parts sine(Parts p, bool cosine);
};

}  // namespace phasor::fractal
