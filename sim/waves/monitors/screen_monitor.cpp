#include "sim/waves/solver/run.h"

namespace phasor::waves {

namespace {

// A plane wave's intensity for an out-of-plane field of 1. Where ε is negative and has no loss, no wave carries any, so
// the size of the admittance is taken: the screen then shows how the field dies away.
double admittance_of(const Material& material, Polarization polarization, double frequency) {
  const std::complex<double> ez = material.index(frequency) / material.mu;
  const std::complex<double> own = polarization == Polarization::ez ? ez : 1.0 / ez;
  return own.real() > 1e-3 * std::abs(own) ? own.real() : std::abs(own);
}

// By a cubic, since another grid has its samples elsewhere.
double value_between(const Curve& curve, double x) {
  const std::vector<double>& places = curve.x.values;
  const std::ptrdiff_t count = std::min<std::ptrdiff_t>(4, std::ssize(places));
  const std::ptrdiff_t first = std::clamp<std::ptrdiff_t>(std::ranges::lower_bound(places, x) - places.begin() - 2, 0,
                                                          std::ssize(places) - count);
  double sum = 0;
  for (std::ptrdiff_t i = first; i < first + count; ++i) {
    double weight = 1;
    for (std::ptrdiff_t other = first; other < first + count; ++other)
      weight *= other == i ? 1 : (x - places[other]) / (places[i] - places[other]);
    sum += weight * curve.y[0].values[i];
  }
  return sum;
}

}  // namespace

std::vector<Curve> ScreenMonitor::read(const Recorded& recorded) {
  const Scene& scene = recorded.scene;
  const Harmonics& harmonics = recorded.harmonics();
  Curve curve =
      recorded.curve_along(harmonics.pieces(), {{"intensity", harmonics.is_transform() ? "J/m²/Hz" : "W/m²"}});
  const std::vector<std::vector<Harmonics::Amplitudes>> all = harmonics.read(recorded.run.medium());
  const std::vector<double> weights = weights_in_total(recorded.monitor, harmonics);
  const Material* last = nullptr;
  std::vector<double> admittances(all.size());
  for (std::size_t i = 0; i < harmonics.pieces().size(); ++i) {
    const Vec2 point = harmonics.pieces()[i].point;
    const Object* object = scene.object_at(point);
    const bool filled = object && !object->is_wall() && object->material.kind == Material::Kind::ordinary;
    const Material& material = filled ? object->material : scene.background;
    const bool is_new = std::exchange(last, &material) != &material || material.grading;
    for (std::size_t f = 0; f < all.size(); ++f) {
      if (is_new)
        admittances[f] = admittance_of(material.as_at(point), scene.domain.polarization, harmonics.frequencies()[f]);
      curve.y[0].values[i] += std::norm(all[f][i].field) * weights[f] * admittances[f];
    }
  }
  return {curve};
}

std::vector<Metrics> ScreenMonitor::metrics(const Recorded& recorded) const {
  constexpr int kPlaces = 200;
  const Curve curve = recorded.curves().front();
  const Vec2 shift = recorded.grid.into_period(from, to);
  const Span span = clip_segment(from + shift, to + shift, recorded.scene.domain.size / 2);
  const std::string along = along_name(path());
  std::vector<double> values;
  for (int i = 0; i < kPlaces && !curve.x.values.empty(); ++i) {
    const Vec2 offset = (to - from) * std::lerp(span.from, span.to, 0.05 + 0.9 * i / (kPlaces - 1));
    const Vec2 point = from + shift + offset;
    values.push_back(value_between(curve, along == "x" ? point.x : (along == "y" ? point.y : length(offset))));
  }
  return {
      pattern_metrics(recorded.name, values, kFaintestPattern * sent_intensity(recorded.scene, recorded.harmonics()))};
}

}  // namespace phasor::waves
