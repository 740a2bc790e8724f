#include "sim/waves3d/monitors/far_field.h"

namespace phasor::waves3d {
namespace {

// The library's product also looks for infinities, which takes most of its time.
Complex product(Complex a, Complex b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

}  // namespace

FarFieldSum::FarFieldSum(std::span<const Patch> patches, std::span<const Complex> amplitudes, double wavenumber,
                         double admittance)
    : patches_(patches),
      amplitudes_(amplitudes),
      wavenumber_(wavenumber),
      admittance_(admittance),
      folded_(patches.size()) {}

std::array<Complex, 2> FarFieldSum::sum(std::size_t number, Vec3 slopes) {
  const Patch& patch = patches_[number];
  const auto& [columns, rows] = patch.strips;
  const auto [u, v] = patch.axes();
  Folded& folded = folded_[number];
  if (!(std::abs(folded.slope - slopes[v]) < 1e-9 * wavenumber_)) {
    folded = {slopes[v], std::vector<std::array<Complex, 2>>(columns.size())};
    const Complex* sample = &amplitudes_[patch.first];
    for (const Patch::Strip& row : rows) {
      const Complex turn = std::polar(row.width, -slopes[v] * row.position);
      for (std::array<Complex, 2>& pair : folded.sums) {
        for (Complex& each : pair) each += product(turn, *sample++);
      }
    }
  }
  std::array<Complex, 2> total{};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Complex turn =
        std::polar(columns[i].width, -slopes[u] * columns[i].position - slopes[patch.normal] * patch.plane);
    for (const int field : {0, 1}) total[field] += product(turn, folded.sums[i][field]);
  }
  return total;
}

// With J = n × H and M = −n × E, the far field is ik/4π times the part of J − r × M that is across r.
FarFieldSum::Wave FarFieldSum::toward(double theta, double phi) {
  const Vec3 out{std::sin(theta) * std::cos(phi), std::sin(theta) * std::sin(phi), std::cos(theta)};
  const Vec3 round{-std::sin(phi), std::cos(phi), 0};
  const Vec3 down = cross(round, out);
  Wave wave;
  for (std::size_t number = 0; number < patches_.size(); ++number) {
    const Patch& patch = patches_[number];
    const auto [electric, magnetic] = sum(number, out * wavenumber_);
    const Vec3 normal = Vec3::along(patch.normal) * patch.side;
    const Vec3 from_magnetic = cross(normal, Vec3::along(patch.magnetic_part())) / admittance_;
    const Vec3 from_electric = cross(out, cross(normal, Vec3::along(patch.part)));
    wave.polar += magnetic * dot(from_magnetic, down) + electric * dot(from_electric, down);
    wave.azimuthal += magnetic * dot(from_magnetic, round) + electric * dot(from_electric, round);
  }
  const Complex factor(0, wavenumber_ / (4 * kPi));
  return {wave.polar * factor, wave.azimuthal * factor};
}

}  // namespace phasor::waves3d
