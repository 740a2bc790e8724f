#pragma once

#include <mpfr.h>

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "sim/core/vec2.h"

namespace phasor {

// A number of many digits, with an exponent far past a double's.
class Real {
 public:
  static constexpr int kBits = 17408;  // 5,240 decimal digits
  static constexpr std::size_t kLongestText = 12'000;

  Real(double value = 0, int bits = kBits);
  Real(const Real& other);
  Real& operator=(const Real& other);
  ~Real() { mpfr_clear(&value_); }

  // Nothing unless all of the text is one finite decimal number.
  static std::optional<Real> parse(std::string_view text);

  [[nodiscard]] double rounded() const { return mpfr_get_d(&value_, MPFR_RNDN); }
  // Of its absolute value.
  [[nodiscard]] double log2() const;
  [[nodiscard]] std::string with_digits(int significant) const;
  // Without trailing zeros.
  [[nodiscard]] std::string with_decimals(int decimals) const;

  Real operator+(const Real& other) const { return combined(mpfr_add, other); }
  Real operator-(const Real& other) const { return combined(mpfr_sub, other); }
  Real operator*(const Real& other) const { return combined(mpfr_mul, other); }
  Real operator/(const Real& other) const { return combined(mpfr_div, other); }
  bool operator==(const Real& other) const { return mpfr_equal_p(&value_, &other.value_) != 0; }
  std::weak_ordering operator<=>(const Real& other) const { return mpfr_cmp(&value_, &other.value_) <=> 0; }

  [[nodiscard]] mpfr_srcptr get() const { return &value_; }
  mpfr_ptr get() { return &value_; }

 private:
  Real combined(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), const Real& other) const;

  std::remove_pointer_t<mpfr_ptr> value_{};
};

struct RealPoint {
  Real x{};
  Real y{};

  bool operator==(const RealPoint&) const = default;
  [[nodiscard]] Vec2 rounded() const { return {x.rounded(), y.rounded()}; }
  // `steps` times `unit` away.
  [[nodiscard]] RealPoint moved(Vec2 steps, const Real& unit) const { return {x + unit * steps.x, y + unit * steps.y}; }
  [[nodiscard]] Vec2 steps_from(const RealPoint& origin, const Real& unit) const {
    return {((x - origin.x) / unit).rounded(), ((y - origin.y) / unit).rounded()};
  }
};

// The factor by which a view shrinks in so many halvings, which may be far past a double's range.
Real shrink_after(double halvings);

}  // namespace phasor
