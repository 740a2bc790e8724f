#include "sim/fractal/formula/newton.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/core/text.h"

namespace phasor::fractal {

Vec2 complex_number(std::string_view text, const Scope& scope) {
  const Formula formula(text, scope);
  const auto varies = [](const Operation& each) { return each.kind <= Operation::Kind::cy; };
  if (std::ranges::any_of(formula.step().operations, varies))
    throw InputError(in_quotes(text) + " must be a number, without z or c");
  return formula.next({}, {});
}

// p′/p is the sum of 1/(z − root), which neither overflows nor cancels as p itself would. The two tiny numbers keep an
// orbit just beside its root, on which it would divide by zero.
Formula newton_formula(std::span<const Vec2> roots) {
  Scope scope;
  std::vector<std::string> terms;
  for (const Vec2 root : roots) {
    const auto name = static_cast<char>('a' + terms.size());
    scope.values[fmt::format("x_{}", name)] = {root.x};
    scope.values[fmt::format("y_{}", name)] = {root.y};
    terms.push_back(fmt::format("1/(z - x_{0} - i*y_{0} + 1e-17)", name));
  }
  return {fmt::format("z - 1/({}) + 2e-17", fmt::join(terms, " + ")), scope};
}

}  // namespace phasor::fractal
