#include "sim/fractal/deep/references.h"

#include "sim/fractal/deep/skips.h"

namespace phasor::fractal {
namespace {

constexpr int kBitsAhead = 64;        // so that the orbits outlast some more zooming
constexpr double kFarthestPoint = 8;  // from the view's centre, in heights; each doubling costs an offset one bit

bool serves(const std::unique_ptr<ReferenceOrbit>& orbit, const FractalScene& scene, int bits) {
  return orbit && orbit->origin().escape_radius == scene.escape_radius && orbit->origin().bits >= bits;
}

const RealPoint& point_of(const ReferenceOrbit& orbit, const FractalScene& scene) {
  return scene.mandelbrot ? orbit.origin().c : orbit.origin().start;
}

}  // namespace

bool References::choose_orbits(const FractalScene& scene) {
  const int bits = bits_for(scene.height, scene.mandelbrot);
  if (scene.mandelbrot != (critical_ == nullptr)) central_.reset();
  if (scene.mandelbrot) {
    critical_.reset();
  } else if (!serves(critical_, scene, bits) || critical_->origin().c != scene.c) {
    central_.reset();
    critical_ =
        std::make_unique<ReferenceOrbit>(ReferenceOrbit::Origin{{}, scene.c, scene.escape_radius, bits + kBitsAhead});
  }
  if (serves(central_, scene, bits) &&
      length(scene.center.steps_from(point_of(*central_, scene), scene.height)) < kFarthestPoint)
    return false;
  central_ = std::make_unique<ReferenceOrbit>(ReferenceOrbit::Origin{scene.mandelbrot ? RealPoint{} : scene.center,
                                                                     scene.mandelbrot ? scene.center : scene.c,
                                                                     scene.escape_radius, bits + kBitsAhead});
  ++generation_;
  return true;
}

void References::aim(const FractalScene& scene, const Job& job) {
  const bool new_orbit = choose_orbits(scene);
  const Real pixel = scene.height / job.end_row;
  const Vec2 shift = scene.center.steps_from(point_of(*central_, scene), pixel);
  const double farthest = length(shift) + length({job.width + 1.0, job.end_row + 1.0}) / 2;
  // A power of two keeps u exact.
  pixel_ = std::exp2(-std::ceil(std::log2(farthest)));
  corner_ = (shift + Vec2{job.full.column_shift, job.full.row_shift}) * pixel_;
  const Series::View view{scene.mandelbrot, to_wide(pixel / pixel_), farthest * pixel_, scene.escape_radius,
                          scene.trap != Trap::none};
  if (new_orbit || view != series_.view() || series_.count() > job.iterations) series_ = Series(view);
}

bool References::extend(int iterations, double seconds) {
  constexpr int kBetweenChecks = 4096;
  const Stopwatch watch;
  if (!central_->extend(iterations, watch, seconds)) return false;
  const std::span<const Wide> orbit = central_->values();
  while (!series_.extend(orbit.first(std::min<std::size_t>(orbit.size(), iterations + 2)), kBetweenChecks)) {
    if (watch.seconds() > seconds) return false;
  }
  return !critical_ || critical_->extend(iterations - series_.count(), watch, seconds);
}

double References::room() const { return std::min(central_->room(), critical_ ? critical_->room() : HUGE_VAL); }

template <class N>
void References::publish(Tables<N>& tables) const {
  // Rounded up, so that the skips outlast a few steps of zoom.
  const int least = series_.view().radius.exponent + 1;
  const int exponent = critical_ ? Wide::kZero : least + 3 - wrapped(least + 3, 4);
  const std::tuple wanted(generation_, central_->values().size() + (critical_ ? critical_->values().size() : 0),
                          exponent);
  if (tables.of == wanted) return;
  std::vector<WideOf<N>> values;
  std::vector<Point<N>> rounded;
  std::vector<Skip<N>> skips;
  values.reserve(std::get<1>(wanted));
  rounded.reserve(std::get<1>(wanted));
  const auto add = [&](const ReferenceOrbit& orbit) {
    const auto first = static_cast<int>(values.size());
    for (const Wide& value : orbit.values()) {
      values.push_back(WideOf<N>::from(value));
      rounded.push_back({N(value.real()), N(value.imaginary())});
    }
    rounded.back().x = N(std::numeric_limits<double>::quiet_NaN());
    return Reference{first, static_cast<int>(values.size()) - 1, orbit.period(),
                     add_skips(orbit.values(), Wide::of(1, 0, exponent), skips)};
  };
  tables.of.reset();
  tables.critical = add(critical_ ? *critical_ : *central_);
  tables.central = critical_ ? add(*central_) : tables.critical;
  tables.values.assign(values);
  tables.rounded.assign(rounded);
  tables.skips.assign(skips);
  tables.of = wanted;
}

template <class N>
Perturbation<N> References::perturbation(int iterations) {
  auto& tables = std::get<Tables<N>>(tables_);
  if (series_.count() < iterations) publish(tables);
  Perturbation<N> result{tables.values.data(),
                         tables.rounded.data(),
                         tables.skips.data(),
                         tables.central,
                         tables.critical,
                         {N(corner_.x), N(corner_.y)},
                         N(pixel_),
                         WideOf<N>::from(series_.view().radius),
                         series_.count(),
                         series_.exponent()};
  for (int k = 0; k < kSeriesTerms; ++k) result.terms.at(k) = {N(series_.term(k).x), N(series_.term(k).y)};
  return result;
}

template Perturbation<double> References::perturbation(int);
template Perturbation<FloatPair> References::perturbation(int);

}  // namespace phasor::fractal
