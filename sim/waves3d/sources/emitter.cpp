#include "sim/waves3d/sources/emitter.h"

namespace phasor::waves3d {

std::optional<std::string> problem_with(const Source& source, const Scene& scene) {
  const Bounds3 room = scene.bounds().grown(1e-9 * largest(scene.size));
  const auto* port = source.as<Port>();
  const auto is_outside = [&](const auto& kind) {
    if constexpr (requires { kind.center; }) return !room.contains(kind.center);
    return port && !(room.contains(port->from) && room.contains(port->to));
  };
  if (std::visit(is_outside, source.kind)) return "it lies outside the domain";
  if (const auto* wave = source.as<PlaneWave>()) return problem_with(*wave, source.signal, scene);
  if (source.as<Mode>() && scene.bloch != Vec3()) return "a mode source cannot be used between Bloch edges";
  return std::nullopt;
}

Taps Emitter::signal_times(Complex factor) const {
  return {{first_, static_cast<float>(factor.real())}, {first_ + 1, static_cast<float>(-factor.imag())}};
}

// A current I·l radiates ηkIl / 4πr sideways.
void Emitter::feed(const Dipole& dipole, const Medium& medium, Feeds& feeds) const {
  const Grid& grid = medium.grid();
  const double frequency = source_.signal.frequency;
  const double moment =
      2 * std::pow(kTwoPi / wavenumber(background_, frequency), 2) * admittance(background_, frequency);
  for (const int part : kAxes) {
    for (const Tap& tap : stencil(grid, Field::electric, part, dipole.center)) {
      const double density = moment * dipole.direction[part] * tap.weight / grid.cell_volume();
      add_term(feeds.with_electric, tap.source, first_, -kLightSpeed * grid.dt * medium.gain(tap.source) * density,
               -tap.turn);
    }
  }
}

// A Gaussian beam, with the small field along it that keeps it free of divergence.
void Emitter::feed(const Beam& beam, const Medium& medium, Feeds& feeds) const {
  const Grid& grid = medium.grid();
  const double frequency = source_.signal.frequency;
  const double k = wavenumber(background_, frequency);
  const Complex i(0, 1);
  const auto incident = [&](Field field, int part, Vec3 point) {
    const double along = dot(point - beam.center, beam.direction);
    const Vec3 across = point - beam.center - beam.direction * along;
    const Complex spread = 1.0 + i * (2 * along / (k * beam.waist * beam.waist));
    const Complex width = spread * (beam.waist * beam.waist);
    const Complex profile = std::exp(i * k * along - dot(across, across) / width) / spread;
    if (std::abs(profile) < 1e-5) return Taps();
    const bool is_magnetic = field == Field::magnetic;
    const Polarization own = is_magnetic ? beam.polarization.crossed_by(beam.direction) : beam.polarization;
    const Complex outward(dot(own.first, across), dot(own.second, across));
    const Complex value = profile * (own[part] - 2.0 * i * outward / (k * width) * beam.direction[part]);
    return signal_times(value *
                        (is_magnetic ? std::polar(admittance(background_, frequency), -kPi * frequency * grid.dt) : 1));
  };
  launch(medium, LaunchBox::ahead_of(grid, beam.center, beam.direction), incident, feeds);
}

Taps Emitter::incident(Field field, int part, Vec3 point) const {
  using When = IncidentLine::When;
  return plane_ ? plane_->at(field == Field::electric ? When::after : When::during, part, point) : Taps();
}

void Emitter::connect(const Source& source, const Scene& scene, const Medium& medium, const WireUpdate& wires,
                      Index first, Feeds& feeds) {
  if (source.signal != source_.signal) waveform_.change(source.signal);
  source_ = source;
  background_ = scene.background.plain;
  first_ = first;
  const std::optional<PlaneFeed> running = std::exchange(plane_, {});
  if (const auto* wave = source.as<PlaneWave>()) {
    PlaneFeed& plane = plane_.emplace(*wave, source.signal, scene, medium.grid());
    if (running && plane.is_like(*running)) plane.carry_on_from(*running);
    plane.connect(scene, medium, first, feeds);
  }
  if (const auto* dipole = source.as<Dipole>()) feed(*dipole, medium, feeds);
  if (const auto* beam = source.as<Beam>()) feed(*beam, medium, feeds);
  if (!source.as<Mode>()) mode_.reset();
  if (const auto* mode = source.as<Mode>())
    (mode_ ? *mode_ : mode_.emplace()).connect(*mode, source.signal, scene, medium, first, feeds);
  for (const WireUpdate::Terminal& terminal : wires.terminals) {
    for (const Tap& tap : terminal.feeds)
      add_term(feeds.with_magnetic, tap.source, first_, terminal.port == source.id ? tap.weight : 0);
  }
}

double Emitter::emit(std::span<float> table) {
  const Complex value = waveform_.next();
  if (plane_) {
    plane_->emit(value, table);
  } else if (mode_) {
    mode_->emit(value, waveform_.age() - 1, table);
  } else {
    table[first_] = static_cast<float>(value.real());
    table[first_ + 1] = static_cast<float>(value.imag());
  }
  return value.real();
}

}  // namespace phasor::waves3d
