#include "sim/fractal/real.h"

#include <fmt/format.h>

#include <cstdlib>

namespace phasor {
namespace {

// The first digits of a number's size, and how many of them come before the point.
struct Digits {
  std::string text;
  long whole = 0;
};

Digits digits_of(mpfr_srcptr value, std::size_t count) {
  Digits digits{std::string(count + 8, '\0')};
  mpfr_get_str(digits.text.data(), &digits.whole, 10, count, value, MPFR_RNDN);
  std::erase(digits.text, '-');
  digits.text.erase(digits.text.find_last_of("123456789") + 1);
  return digits;
}

std::string written_out(Digits digits) {
  const auto length = static_cast<long>(digits.text.size());
  if (digits.whole <= 0) return "0." + std::string(-digits.whole, '0') + digits.text;
  if (digits.whole >= length) return digits.text + std::string(digits.whole - length, '0');
  return digits.text.insert(digits.whole, ".");
}

}  // namespace

Real::Real(double value, int bits) {
  mpfr_init2(&value_, bits);
  mpfr_set_d(&value_, value, MPFR_RNDN);
}

Real::Real(const Real& other) : Real() { *this = other; }

Real& Real::operator=(const Real& other) {
  if (this != &other) mpfr_set(&value_, &other.value_, MPFR_RNDN);
  return *this;
}

std::optional<Real> Real::parse(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  Real number;
  if (mpfr_set_str(number.get(), std::string(text).c_str(), 10, MPFR_RNDN) != 0 || mpfr_number_p(number.get()) == 0)
    return std::nullopt;
  return number;
}

double Real::log2() const {
  long exponent = 0;
  const double mantissa = mpfr_get_d_2exp(&exponent, &value_, MPFR_RNDN);
  return std::log2(std::abs(mantissa)) + static_cast<double>(exponent);
}

std::string Real::with_digits(int significant) const {
  if (*this == 0) return "0";
  const Digits digits = digits_of(&value_, significant);
  const char* sign = *this < 0 ? "-" : "";
  if (digits.whole > -4 && digits.whole < 8) return sign + written_out(digits);
  return fmt::format("{}{}e{}", sign, written_out({digits.text, 1}), digits.whole - 1);
}

std::string Real::with_decimals(int decimals) const {
  if (*this == 0) return "0";
  const long significant = decimals + digits_of(&value_, 20).whole;
  if (significant < 1) return "0";
  return (*this < 0 ? "-" : "") + written_out(digits_of(&value_, significant));
}

Real Real::combined(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), const Real& other) const {
  Real result;
  operation(result.get(), &value_, &other.value_, MPFR_RNDN);
  return result;
}

Real shrink_after(double halvings) {
  Real shrink = std::exp2(std::floor(halvings) - halvings);
  mpfr_div_2si(shrink.get(), shrink.get(), static_cast<long>(std::floor(halvings)), MPFR_RNDN);
  return shrink;
}

}  // namespace phasor
