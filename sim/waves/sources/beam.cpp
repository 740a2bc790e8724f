#include "sim/waves/sources/beam.h"

#include "sim/waves/sources/launch.h"

namespace phasor::waves {

// It is a sum of the grid's own plane waves, so it stays exact where the paraxial formula would not.
std::vector<Current> Beam::currents(const SourceSetting& setting) const {
  constexpr double kRadii = 3.2;  // the field there is 4e-5 of the peak
  const auto& [scene, medium, grid, signal] = setting;
  const double frequency = signal.frequency;
  const Material material = scene.material_at(center).as_at(center, heading);
  const double k = stepped_wavenumber(grid, frequency) * material.travelling_index(frequency);
  const double radius_here = std::hypot(waist, 2 * focus / (k * waist));
  const double reach = kRadii * radius_here;

  struct Partial {
    Vec2 wavevector;
    double weight;
  };
  const double widest = std::min(k, 2 * kRadii / waist);
  const int half = static_cast<int>(std::clamp(2 * widest * reach / kPi, 8.0, 200.0));
  std::vector<Partial> waves;
  double total = 0;
  for (int i = -half; i <= half; ++i) {
    const double across = widest * i / (half + 0.5);
    const Vec2 way = rotated({std::sqrt(1 - across * across / (k * k)), across / k}, heading);
    waves.push_back({way * grid_wavenumber(grid, k, way), std::exp(-std::pow(across * waist / 2, 2))});
    total += waves.back().weight;
  }
  // The amplitude is E's, and in Hz the field is ηH.
  const double strength = scene.domain.is_light() && grid.polarization == Polarization::hz
                              ? material.travelling_index(frequency) / material.mu
                              : 1;
  const Vec2 narrowest = center + heading * focus;
  return launch_profile(grid, crossings_of_aperture(medium, center, heading, reach), frequency, [&](Vec2 point) {
    std::complex<double> sum;
    for (const Partial& wave : waves) sum += std::polar(wave.weight, dot(wave.wavevector, point - narrowest));
    return sum * strength / total;
  });
}

}  // namespace phasor::waves
