#include "sim/fractal/formula/complex_writer.h"

namespace phasor::fractal {

using Kind = Operation::Kind;

std::vector<std::string> ComplexWriter::function_names() {
  return {"sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "log", "ln", "sqrt", "abs", "arg", "conj", "re", "im"};
}

Parts ComplexWriter::product(Parts p, Parts q) {
  const int real = subtract(multiply(p.x, q.x), multiply(p.y, q.y));
  if (p == q) return {real, multiply(add(p.x, p.x), p.y)};
  return {real, add(multiply(p.x, q.y), multiply(p.y, q.x))};
}

Parts ComplexWriter::quotient(Parts p, Parts q) {
  if (is(q.y, 0)) return {write(Kind::divide, p.x, q.x), write(Kind::divide, p.y, q.x)};
  const int inverse = write(Kind::divide, constant(1), size_squared(q));
  return product(p, {multiply(q.x, inverse), write(Kind::negate, multiply(q.y, inverse))});
}

Parts ComplexWriter::whole_power(Parts base, int exponent) {
  if (exponent < 0) return quotient(number(1), whole_power(base, -exponent));
  if (exponent < 2) return exponent == 0 ? number(1) : base;
  const Parts root = whole_power(base, exponent / 2);
  const Parts square = product(root, root);
  return exponent % 2 == 0 ? square : product(square, base);
}

Parts ComplexWriter::power(Parts base, Parts exponent) { return exp(product(exponent, log(base))); }

Parts ComplexWriter::exp(Parts p) {
  const int size = write(Kind::exp, p.x);
  return {multiply(size, write(Kind::cos, p.y)), multiply(size, write(Kind::sin, p.y))};
}

// The small constant makes 0^w come out as 0, in single precision too.
Parts ComplexWriter::log(Parts p) {
  return {multiply(constant(0.5), write(Kind::log, add(size_squared(p), constant(1e-37)))),
          write(Kind::atan2, p.y, p.x)};
}

// sin(x + iy) = sin x cosh y + i cos x sinh y, and cos(x + iy) = cos x cosh y − i sin x sinh y.
Parts ComplexWriter::sine(Parts p, bool cosine) {
  const int up = multiply(constant(0.5), write(Kind::exp, p.y));
  const int down = write(Kind::divide, constant(0.25), up);
  const int sin = write(Kind::sin, p.x);
  const int cos = write(Kind::cos, p.x);
  if (cosine) return {multiply(cos, add(up, down)), multiply(sin, subtract(down, up))};
  return {multiply(sin, add(up, down)), multiply(cos, subtract(up, down))};
}

std::optional<Parts> ComplexWriter::call(std::string_view function, Parts p) {
  const int zero = constant(0);
  if (function == "sin" || function == "cos") return sine(p, function == "cos");
  if (function == "tan") return quotient(sine(p, false), sine(p, true));
  if (function == "sinh" || function == "cosh" || function == "tanh") {
    const Parts turned = product(number(0, 1), p);
    if (function == "cosh") return sine(turned, true);
    const Parts sinh = product(number(0, -1), sine(turned, false));
    return function == "sinh" ? sinh : quotient(sinh, sine(turned, true));
  }
  if (function == "exp") return exp(p);
  if (function == "log" || function == "ln") return log(p);
  if (function == "sqrt") return power(p, number(0.5));
  if (function == "abs") return Parts{is(p.y, 0) ? write(Kind::abs, p.x) : write(Kind::sqrt, size_squared(p)), zero};
  if (function == "arg") return Parts{write(Kind::atan2, p.y, p.x), zero};
  if (function == "conj") return Parts{p.x, write(Kind::negate, p.y)};
  if (function == "re" || function == "im") return Parts{function == "re" ? p.x : p.y, zero};
  return std::nullopt;
}

}  // namespace phasor::fractal
