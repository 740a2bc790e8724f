#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <optional>
#include "sim/core/errors.h"
#include "sim/core/units.h"

namespace phasor {

struct ScopeFunction {
  std::size_t arity = 1;
  std::function<Quantity(std::span<const Quantity>)> call;
  bool open_ended = false;  // it may take more than that
};

// The names that an expression may use, beyond pi, c and the usual functions.
struct Scope {
  std::map<std::string, Quantity, std::less<>> values;
  std::map<std::string, ScopeFunction, std::less<>> functions;
};

// Parsed arithmetic with units: "633 nm", "gap / 2", "asin(wavelength / gap)". Mistakes throw InputError.
class Expression {
 public:
  static constexpr std::size_t kLongestText = 4000;
  static constexpr int kDeepestNesting = 64;

  // One step of a postfix program.
  struct Step {
    enum class Kind { constant, name, call, negate, add, subtract, multiply, divide, power };
    Kind kind = Kind::constant;
    Quantity constant{};
    std::string name{};
    std::size_t arguments = 0;
    Mistake::Place place{};

    bool operator==(const Step& other) const {
      return kind == other.kind && constant == other.constant && name == other.name && arguments == other.arguments;
    }
  };

  enum class Dialect {
    quantity,
    formula,  // no units; neighbours multiply, as in 2z(1 − z)
  };

  explicit Expression(std::string_view text, Dialect dialect = Dialect::quantity);

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

  // A name whose value changes from one evaluation to the next. It hides one in the scope.
  using Local = std::pair<std::string_view, Quantity>;

  [[nodiscard]] Quantity evaluate(const Scope& scope, std::span<const Local> locals = {}) const;
  // A finite value of the given dimension. A bare number is taken to be in SI units, or degrees.
  [[nodiscard]] double evaluate_as(Dimension dimension, const Scope& scope) const;
  [[nodiscard]] bool uses(std::string_view name) const;
  [[nodiscard]] bool calls(std::string_view function) const;
  [[nodiscard]] bool is_literal() const;

  bool operator==(const Expression&) const = default;

 private:
  std::vector<Step> steps_;
};

// The value, if it has that dimension or is a bare number.
double value_as(Quantity quantity, Dimension dimension);

// The text with some of its steps written otherwise. `replace` returns nothing for those that stay as they were typed.
std::string rewritten(std::string text,
                      const std::function<std::optional<std::string>(const Expression::Step&)>& replace);

bool is_identifier(std::string_view text);
// Such as a, λ or k2.
bool is_one_letter(std::string_view name);
// Without the signs and spaces that web pages and word processors use.
std::string plain_signs(std::string_view typed);

}  // namespace phasor
