#include "sim/waves/sources/beam.h"

#include "sim/core/constants.h"
#include "sim/waves/sources/launch.h"

namespace phasor::waves {

// It is a sum of the grid's own plane waves, so it stays exact where the paraxial formula would not.
std::vector<Current> beam_currents(const Scene& scene, const Medium& medium, const Source& source) {
  constexpr double kRadii = 3.2;  // the field there is 4e-5 of the peak
  const Grid& grid = medium.grid();
  const double frequency = source.signal.frequency;
  const Material material = scene.material_at(source.center).as_at(source.center);
  const double k = stepped_wavenumber(grid, frequency) * material.travelling_index(frequency);
  const double radius_here = std::hypot(source.waist, 2 * source.focus / (k * source.waist));
  const double reach = kRadii * radius_here;

  struct Wave {
    Vec2 wavevector;
    double weight;
  };
  const double widest = std::min(k, 2 * kRadii / source.waist);
  const int half = static_cast<int>(std::clamp(2 * widest * reach / kPi, 8.0, 200.0));
  std::vector<Wave> waves;
  double total = 0;
  for (int i = -half; i <= half; ++i) {
    const double across = widest * i / (half + 0.5);
    const Vec2 heading = rotated({std::sqrt(1 - across * across / (k * k)), across / k}, source.heading);
    waves.push_back({heading * grid_wavenumber(grid, k, heading), std::exp(-std::pow(across * source.waist / 2, 2))});
    total += waves.back().weight;
  }
  // The amplitude is E's, and in Hz the field is ηH.
  const double strength =
      grid.polarization == Polarization::hz ? material.travelling_index(frequency) / material.mu : 1;
  const Vec2 focus = source.center + source.heading * source.focus;
  return launch_profile(grid, crossings_of_aperture(medium, source.center, source.heading, reach), frequency,
                        [&](Vec2 point) {
                          std::complex<double> sum;
                          for (const Wave& wave : waves)
                            sum += std::polar(wave.weight, dot(wave.wavevector, point - focus));
                          return sum * strength / total;
                        });
}

}  // namespace phasor::waves
