#pragma once

#include <cstdint>
#include <vector>

#include "sim/fractal/attractors.h"
#include "sim/fractal/iterator.h"
#include "sim/picture/colour.h"
#include "tests/support/scenes.h"

namespace phasor::test {

inline std::vector<std::int32_t> counts_of(Processor& processor, const fractal::FractalScene& scene, picture::Size size,
                                           fractal::Precision precision, std::optional<bool> find_cycles = {}) {
  const Buffer<std::int32_t> buffer(processor, size.pixels());
  fractal::Job job = make_job(scene, size.width, size.height);
  job.counts = buffer.data();
  job.find_cycles = find_cycles.value_or(job.find_cycles);
  fractal::Iterator iterator(processor);
  iterator.start(scene, job, precision);
  iterator.finish();
  return buffer.read();
}

// All that `phasor run` finds.
struct Fates {
  std::vector<std::int32_t> counts;
  std::vector<fractal::Cycle> cycles;
  int limit = 0;
  int undecided = 0;
};

inline Fates fates_of(const fractal::FractalScene& scene, picture::Size size,
                      std::optional<fractal::Precision> precision = {}, Processor& processor = best_processor()) {
  const Buffer<std::int32_t> counts(processor, size.pixels());
  const Buffer<fractal::Cycle> cycles(processor, size.pixels());
  fractal::Job job = make_job(scene, size.width, size.height);
  job.counts = counts.data();
  job.cycles = cycles.data();
  fractal::Iterator iterator(processor);
  iterator.start(scene, job, precision.value_or(careful_precision(scene, size.height)));
  iterator.finish();
  return {counts.read(), cycles.read(), iterator.limit(), iterator.undecided()};
}

inline fractal::FractalScene fractal_of(const std::string& keys) { return setup_of(keys).fractal()->scene; }

inline RealPoint point_of(const fractal::FractalScene& scene, picture::Size size, int at) {
  const auto [row, column] = std::div(at, size.width);
  return scene.center.moved({column + 0.5 - size.width / 2.0, size.height / 2.0 - row - 0.5},
                            scene.height / size.height);
}

// Of z² + c by direct iteration in MPFR, which shares no code with the program's reference orbits.
inline int direct_count(const fractal::FractalScene& scene, const RealPoint& point, int iterations) {
  const double digits = std::ceil(-scene.height.log2() / std::log2(10));
  const int bits = static_cast<int>((2 * digits + 60) * std::log2(10)) + 1;
  const auto shortened = [&](const Real& value) { return Real(0, bits) = value; };
  const Real cx = shortened(scene.mandelbrot ? point.x : scene.c.x);
  const Real cy = shortened(scene.mandelbrot ? point.y : scene.c.y);
  Real x = shortened(scene.mandelbrot ? 0 : point.x);
  Real y = shortened(scene.mandelbrot ? 0 : point.y);
  Real xx(0, bits);
  Real yy(0, bits);
  for (int n = 1; n <= iterations; ++n) {
    mpfr_sqr(xx.get(), x.get(), MPFR_RNDN);
    mpfr_sqr(yy.get(), y.get(), MPFR_RNDN);
    mpfr_mul(y.get(), x.get(), y.get(), MPFR_RNDN);
    mpfr_mul_2ui(y.get(), y.get(), 1, MPFR_RNDN);
    mpfr_add(y.get(), y.get(), cy.get(), MPFR_RNDN);
    mpfr_sub(x.get(), xx.get(), yy.get(), MPFR_RNDN);
    mpfr_add(x.get(), x.get(), cx.get(), MPFR_RNDN);
    const bool large = mpfr_cmpabs_ui(x.get(), 1) > 0 || mpfr_cmpabs_ui(y.get(), 1) > 0;
    if (large && std::hypot(x.rounded(), y.rounded()) > scene.escape_radius) return n;
  }
  return 0;
}

}  // namespace phasor::test
