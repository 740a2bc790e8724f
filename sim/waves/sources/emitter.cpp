#include "sim/waves/sources/emitter.h"

#include "sim/waves/sources/beam.h"
#include "sim/waves/sources/guided_mode.h"
#include "sim/waves/sources/plane_wave.h"

namespace phasor::waves {

using Type = Source::Type;

void Emitter::change(const Source& source) {
  if (source == source_) return;
  waveform_.change(source.signal);
  injections_.reset();
  source_ = source;
}

std::vector<Current> Emitter::currents(const Scene& scene, const Medium& medium) const {
  switch (source_.type) {
    case Type::point:
      return point_currents(medium, source_.center, source_.signal.frequency);
    case Type::line:
      return line_currents(medium, source_.from, source_.to);
    case Type::beam:
      return beam_currents(scene, medium, source_);
    case Type::dipole:
      return dipole_currents(medium, source_);
    case Type::array:
      return array_currents(medium, source_);
    case Type::mode:
      return mode_currents(medium, source_);
    case Type::moving:
      return {};  // its Track has them
    case Type::plane:
      break;
  }
  const Vec2 wavevector = periodic_wavevector(scene, medium.grid(), source_).value_or(Vec2{});
  return launch_profile(medium.grid(), plane_wave_crossings(scene, medium, source_), source_.signal.frequency,
                        [&](Vec2 point) { return std::polar(plane_wave_strength(scene), dot(wavevector, point)); });
}

// A plane wave has the longest boundary of all, and most edits leave that alone.
const std::vector<Injection>& Emitter::connect(const Scene& scene, const Medium& medium, Rect changed) {
  const bool stands = injections_ && source_.type == Type::plane &&
                      (changed.empty() || changed.within(plane_wave_interior(medium.grid(), source_)) == changed);
  if (!stands) {
    std::vector<Injection> laid_out = lay_out(scene, medium);
    std::ranges::stable_sort(laid_out, {}, &Injection::place);
    injections_ = std::make_shared<const std::vector<Injection>>(std::move(laid_out));
  }
  return *injections_;
}

std::vector<Injection> Emitter::lay_out(const Scene& scene, const Medium& medium) {
  const bool on_line = source_.type == Type::plane && !periodic_wavevector(scene, medium.grid(), source_);
  line_ = on_line ? std::optional(line_.value_or(IncidentLine())) : std::nullopt;
  track_ = source_.type == Type::moving ? std::optional(track_.value_or(Track())) : std::nullopt;
  line_strength_ = plane_wave_strength(scene);
  if (line_)
    return line_->connect(medium.grid(), scene.background, source_.heading,
                          plane_wave_crossings(scene, medium, source_));
  if (track_) return track_->connect(medium, source_);
  std::vector<Injection> injections;
  for (const auto& [place, weight] : currents(scene, medium)) {
    if (weight.real() != 0) injections.push_back({place, {0, static_cast<float>(weight.real())}});
    if (weight.imag() != 0) injections.push_back({place, {1, static_cast<float>(-weight.imag())}});
  }
  return injections;
}

void Emitter::emit(const Grid& grid, std::span<float> channels) {
  const std::complex<double> value = waveform_.next();
  if (line_) return line_->emit(line_strength_ * value.real(), channels);
  if (track_) return track_->emit(grid, source_, value.real(), channels);
  channels[0] = static_cast<float>(value.real());
  channels[1] = static_cast<float>(value.imag());
}

}  // namespace phasor::waves
