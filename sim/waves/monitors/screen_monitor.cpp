#include "sim/waves/solver/run.h"

namespace phasor::waves {

namespace {

// A plane wave's intensity for an out-of-plane field of 1. Where ε is negative and has no loss, no wave carries any, so
// the size of the admittance is taken: the screen then shows how the field dies away.
double admittance_of(const Material& material, Polarization polarization, double frequency) {
  const std::complex<double> ez = material.index(frequency) / material.permeability(frequency);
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

// The phase, unwrapped, over the wavenumber.
std::vector<double> paths_of(const std::vector<Harmonics::Amplitudes>& along, double wavenumber) {
  std::vector<double> paths(along.size());
  for (std::size_t i = 1; i < along.size(); ++i)
    paths[i] = paths[i - 1] + std::arg(along[i].field * std::conj(along[i - 1].field)) / wavenumber;
  return paths;
}

Curve coherent_intensity(const Recorded& recorded) {
  const Scene& scene = recorded.scene;
  const Harmonics& harmonics = recorded.harmonics();
  Curve curve = recorded.curve_along(
      harmonics.pieces(),
      {{"intensity", spectral_unit(terms_of(scene.domain.wave).intensity, harmonics.is_transform())}});
  const std::vector<std::vector<Harmonics::Amplitudes>> all = harmonics.read(recorded.run.medium());
  const std::vector<double> weights = weights_in_total(scene.domain, recorded.monitor, harmonics);
  std::vector<Glow> glows;
  for (const double frequency : harmonics.frequencies())
    glows.push_back(scene.domain.is_light() ? glow_of(kLightSpeed / frequency) : Glow());
  if (std::ranges::count(glows, Glow()) < std::ssize(glows)) curve.glow.resize(curve.x.values.size());
  const double breadth = scene.domain.wave == Wave::string ? scene.domain.size.y : 1;
  const Material* last = nullptr;
  std::vector<double> admittances(all.size());
  for (std::size_t i = 0; i < harmonics.pieces().size(); ++i) {
    const Vec2 point = harmonics.pieces()[i].point;
    const Object* object = scene.object_at(point);
    const bool filled = object && !object->is_wall() && object->material.kind == Material::Kind::ordinary;
    const Material& material = filled ? object->material : scene.background;
    const bool is_new = std::exchange(last, &material) != &material || material.varies();
    for (std::size_t f = 0; f < all.size(); ++f) {
      if (is_new)
        admittances[f] = admittance_of(material.as_at(point, harmonics.pieces()[i].normal), scene.domain.polarization,
                                       harmonics.frequencies()[f]);
      const double intensity = std::norm(all[f][i].field) * weights[f] * admittances[f] * breadth;
      curve.y[0].values[i] += intensity;
      if (!curve.glow.empty()) curve.glow[i] = curve.glow[i] + glows[f] * intensity;
    }
  }
  if (all.size() == 1 && !all[0].empty()) {
    const Vec2 middle = harmonics.pieces()[all[0].size() / 2].point;
    const double frequency = harmonics.frequencies()[0];
    const double index =
        scene.material_at(middle).as_at(middle, harmonics.pieces()[0].normal).travelling_index(frequency);
    curve.paths = paths_of(all[0], kTwoPi * frequency * index / scene.domain.speed);
  }
  return curve;
}

}  // namespace

std::vector<Curve> ScreenMonitor::read(const Recorded& recorded) { return {recorded.in_intensity(coherent_intensity)}; }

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
  const double breadth = recorded.domain.wave == Wave::string ? recorded.domain.size.y : 1;
  return {pattern_metrics(recorded.name, values,
                          kFaintestPattern * breadth * sent_intensity(recorded.scene, recorded.harmonics()))};
}

}  // namespace phasor::waves
