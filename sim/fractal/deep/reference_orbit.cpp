#include "sim/fractal/deep/reference_orbit.h"

#include <fmt/format.h>

#include "sim/core/errors.h"
#include "sim/core/platform/system.h"

namespace phasor::fractal {

double ReferenceOrbit::room() const {
  constexpr double kBytesEach = 250;  // with its skips, and while they are made
  return ended_ ? HUGE_VAL : static_cast<double>(free_host_memory()) / kBytesEach;
}

bool ReferenceOrbit::extend(int iterations, const Stopwatch& watch, double seconds) {
  constexpr std::size_t kValuesBetweenChecks = std::size_t{1} << 20U;
  // One more, so that no pixel meets the end of an orbit that could go on.
  while (!ended_ && std::ssize(values_) <= iterations + 1) {
    if (values_.size() % 256 == 0 && watch.seconds() > seconds) return false;
    if (values_.size() % kValuesBetweenChecks == 0 && static_cast<double>(values_.size()) > room()) {
      throw TooLarge(
          fmt::format("this view's reference orbit has filled the memory after {} iterations; set iterations lower",
                      values_.size()));
    }
    step();
  }
  return true;
}

void ReferenceOrbit::step() {
  const Wide slope = values_.back().doubled();
  rounding_ = rounding_ * slope.size() + Wide::of(1);
  cycle_.stretch(slope.digits_squared(), 2 * slope.exponent);
  orbit_.step();
  if (std::has_single_bit(values_.size())) cycle_.restart();
  const auto count = static_cast<int>(values_.size());
  const Wide& z = values_.emplace_back(orbit_.value());
  const bool escaped = length({z.real(), z.imaginary()}) > origin_.escape_radius;
  period_ = escaped ? 0 : cycle_.see(z, count);
  // Once its own rounding has grown to the size of the set, every pixel has long left it.
  ended_ = escaped || period_ > 0 || rounding_.exponent > origin_.bits;
}

}  // namespace phasor::fractal
