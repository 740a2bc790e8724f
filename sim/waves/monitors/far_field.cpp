#include "sim/waves/monitors/far_field.h"

#include "sim/core/constants.h"

namespace phasor::waves {
namespace {

constexpr int kAngles = 720;

// ∫ ((n·r̂)·field + flow/Y) exp(−ik r̂·x) dl
std::complex<double> radiation(const std::vector<Piece>& pieces, const std::vector<Harmonics::Amplitudes>& amplitudes,
                               Vec2 toward, double k, double admittance) {
  std::complex<double> sum;
  std::complex<double> phase;
  std::complex<double> step;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Piece& piece = pieces[i];
    // Along one side the pieces are evenly spaced, so the phase advances by a fixed factor.
    if (i == 0 || piece.normal != pieces[i - 1].normal) {
      phase = std::polar(1.0, -k * dot(toward, piece.point));
      step = std::polar(1.0, -k * dot(toward, pieces[std::min(i + 1, pieces.size() - 1)].point - piece.point));
    }
    sum += (dot(piece.normal, toward) * amplitudes[i].field + amplitudes[i].flow / admittance) * phase * piece.length;
    phase *= step;
  }
  return sum;
}

}  // namespace

Curve far_field(const Scene& scene, const Monitor& monitor, const Harmonics& harmonics) {
  const bool loop = monitor.path.size() > 2;
  const Vec2 normal = left_of(monitor.path[0] - monitor.path[1]);
  const double middle = loop ? 0 : std::atan2(normal.y + 0.0, normal.x) / kDegree;
  Curve curve{
      .name = monitor.name,
      .x = {.name = "angle", .dimension = kAngle},
      .y = {{"power", harmonics.is_transform() ? "J/m/Hz/rad" : "W/m/rad", {}, std::vector<double>(kAngles + 1)}},
      .style = Curve::Style::polar};
  for (int i = 0; i <= kAngles; ++i) curve.x.values.push_back(middle + (loop ? 360 : 180) * (1.0 * i / kAngles - 0.5));

  const Vec2 place = (monitor.path[0] + monitor.path[1]) / 2;
  const Material material = scene.material_at(place).as_at(place);
  const auto all = harmonics.read();
  for (std::size_t f = 0; f < all.size(); ++f) {
    const double index = material.travelling_index(harmonics.frequencies()[f]);
    const double k = kTwoPi * harmonics.frequencies()[f] * index / kLightSpeed;
    const double admittance = scene.domain.polarization == Polarization::ez ? index / material.mu : material.mu / index;
    // Far away, |field|² = k·|radiation|² / 8πr.
    const double scale = admittance * k / (8 * kPi) * harmonics.summed_scale();
    for (int i = 0; i <= kAngles; ++i) {
      curve.y[0].values[i] += scale * std::norm(radiation(harmonics.pieces(), all[f],
                                                          direction(curve.x.values[i] * kDegree), k, admittance));
    }
  }
  return curve;
}

}  // namespace phasor::waves
