#include <complex>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

namespace phasor::waves {
namespace {

// Calls work(incidence, amplitude, cosine from the axis) for each plane wave of the beam that meets the surface.
template <class Work>
void for_each_plane_wave(const GaussianBeam& beam, double index, const Work& work) {
  constexpr int kWaves = 400;
  const double spread = beam.wavelength / (kPi * index * beam.waist);  // the sine at which the amplitude is 1/e
  for (int i = 0; i < kWaves; ++i) {
    const double sine = std::min(1.0, 4 * spread) * ((2 * i + 1.0) / kWaves - 1);
    const double incidence = beam.incidence + std::asin(sine);
    if (std::abs(incidence) < kPi / 2)
      work(incidence, std::exp(-std::pow(sine / spread, 2)), std::sqrt(1 - sine * sine));
  }
}

}  // namespace

double GaussianBeam::reflectance(std::span<const Layer> layers, bool ez) const {
  double sent = 0;
  double returned = 0;
  for_each_plane_wave(*this, layers.front().index, [&](double angle, double amplitude, double cosine) {
    sent += amplitude * amplitude * cosine;
    returned += amplitude * amplitude * cosine * waves::reflectance(layers, wavelength, angle, ez);
  });
  return returned / sent;
}

double GaussianBeam::evanescent_depth(double before, double after, double reach, bool ez) const {
  if (!(before * std::abs(std::sin(incidence)) > after)) return NAN;
  std::complex<double> at_surface;
  std::complex<double> at_reach;
  for_each_plane_wave(*this, before, [&](double angle, double amplitude, double /*cosine*/) {
    const auto across = std::sqrt(std::complex(after * after - std::pow(before * std::sin(angle), 2)));
    const double admittance = before * std::cos(angle) * (ez ? 1 : std::pow(after / before, 2));
    const std::complex<double> passed = 2 * amplitude * admittance / (admittance + across);
    at_surface += passed;
    at_reach += passed * std::exp(std::complex(0.0, kTwoPi * reach / wavelength) * across);
  });
  return reach / std::log(std::abs(at_surface / at_reach));
}

}  // namespace phasor::waves
