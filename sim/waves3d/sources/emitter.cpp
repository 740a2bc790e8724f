#include "sim/waves3d/sources/emitter.h"

namespace phasor::waves3d {
namespace {

double wavenumber(const waves::Material& background, double frequency) {
  return kTwoPi * frequency * background.travelling_index(frequency) / kLightSpeed;
}

// ηH over E in a travelling wave.
double admittance(const waves::Material& background, double frequency) {
  return background.travelling_index(frequency) / background.mu;
}

}  // namespace

std::optional<std::string> problem_with(const Source& source, const Scene& scene) {
  const Bounds3 room = scene.bounds().grown(1e-9 * largest(scene.size));
  const auto* port = source.as<Port>();
  const auto* beam = source.as<Beam>();
  if ((source.as<Dipole>() && !room.contains(source.as<Dipole>()->center)) || (beam && !room.contains(beam->center)) ||
      (port && !(room.contains(port->from) && room.contains(port->to))))
    return "it lies outside the domain";
  const auto* wave = source.as<PlaneWave>();
  if (!wave) return std::nullopt;
  if (!scene.background.is_clear())
    return "a plane wave needs a background with one plain index, such as { index = 1.33 }";
  for (const int a : kAxes) {
    if (scene.boundaries[a] != Boundary::absorbing && wave->direction[a] != 0)
      return "a plane wave can come in only through absorbing edges, and must run along any others";
    if (scene.boundaries[a] == Boundary::metal && std::abs(std::abs(wave->polarization[a]) - 1) > 1e-9)
      return "between metal edges, a plane wave's E must point straight at them";
  }
  return std::nullopt;
}

double clear_run(const PlaneWave& wave, const Scene& scene) {
  const Bounds3 room = scene.bounds();
  double run = HUGE_VAL;
  for (const Object& object : scene.objects) {
    const Bounds3 box = object.solid.bounds().grown(scene.cell / 2);
    const auto leaves = [&](int a) {
      return scene.boundaries[a] == Boundary::absorbing && (box.low[a] < room.low[a] || box.high[a] > room.high[a]);
    };
    if (object.material == scene.background || std::ranges::none_of(kAxes, leaves)) continue;
    for (unsigned corner = 0; corner < 8; ++corner)
      run = std::min(run, dot(room.nearest_to(box.corner(corner)), wave.direction));
  }
  return run;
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
      add_term(feeds.with_electric, tap.source, first_, -kLightSpeed * grid.dt * medium.gain(tap.source) * density);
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
  const int normal = main_axis(beam.direction);
  const Axis& axis = grid.axes[normal];
  LaunchBox box;
  (beam.direction[normal] > 0 ? box.low : box.high)[normal] =
      std::clamp(static_cast<int>(std::lround(axis.index(beam.center[normal]))), 2, axis.total - 2);
  launch(medium, box, incident, feeds);
}

// The box lies just outside the picture. It ends where an object runs out through it, since the wave is not plane past
// that.
void Emitter::feed(const PlaneWave& wave, const Scene& scene, const Medium& medium, Feeds& feeds) const {
  const Grid& grid = medium.grid();
  LaunchBox box;
  for (const int a : kAxes) {
    if (!grid.axes[a].absorbs()) continue;
    box.low[a] = grid.axes[a].first - 1;
    box.high[a] = grid.axes[a].first + grid.axes[a].visible + 1;
  }
  const int main = main_axis(wave.direction);
  const double run = clear_run(wave, scene) + grid.cell / 2;
  const bool is_channel = std::ranges::count_if(grid.axes, &Axis::absorbs) == 1;
  if (is_channel || std::isfinite(run)) {
    const int side = wave.direction[main] > 0 ? 1 : -1;
    (side > 0 ? box.high : box.low)[main] = side * LaunchBox::kOpen;
  }
  const auto incident = [&](Field field, int part, Vec3 point) {
    const bool is_entry =
        std::abs(point[main]) > grid.axes[main].extent() / 2 && point[main] * wave.direction[main] < 0;
    if (!is_entry && dot(point, wave.direction) > run) return Taps();
    return on_line(field == Field::electric ? IncidentLine::When::before : IncidentLine::When::during, part, point);
  };
  launch(medium, box, incident, feeds);
}

// Its phase is that at the origin.
Taps Emitter::on_line(IncidentLine::When when, int part, Vec3 point) const {
  const auto* wave = source_.as<PlaneWave>();
  if (!wave || !line_) return {};
  const double frequency = source_.signal.frequency;
  const Complex own = when == IncidentLine::When::during
                          ? wave->polarization.crossed_by(wave->direction)[part] * admittance(background_, frequency)
                          : wave->polarization[part];
  const double phase = source_.signal.pulsed() ? 0 : wavenumber(background_, frequency) * line_->start();
  Taps taps = std::abs(own) < 1e-12 ? Taps() : line_->at(when, point, own * std::polar(1.0, phase));
  for (Tap& tap : taps) tap.source += first_;
  return taps;
}

Taps Emitter::incident(Field field, int part, Vec3 point) const {
  return on_line(field == Field::electric ? IncidentLine::When::after : IncidentLine::When::during, part, point);
}

void Emitter::connect(const Source& source, const Scene& scene, const Medium& medium, const WireUpdate& wires,
                      Index first, Feeds& feeds) {
  const auto* wave = source.as<PlaneWave>();
  const auto* was = source_.as<PlaneWave>();
  if (!wave || !was || wave->direction != was->direction || background_ != scene.background.plain) line_.reset();
  if (source.signal != source_.signal) waveform_.change(source.signal);
  source_ = source;
  background_ = scene.background.plain;
  first_ = first;
  if (wave && !line_) line_.emplace(medium.grid(), background_, wave->direction);
  if (wave) feed(*wave, scene, medium, feeds);
  if (const auto* dipole = source.as<Dipole>()) feed(*dipole, medium, feeds);
  if (const auto* beam = source.as<Beam>()) feed(*beam, medium, feeds);
  for (const WireUpdate::Terminal& terminal : wires.terminals) {
    for (const Tap& tap : terminal.feeds)
      add_term(feeds.with_magnetic, tap.source, first_, terminal.port == source.id ? tap.weight : 0);
  }
}

double Emitter::emit(std::span<float> table) {
  const Complex value = waveform_.next();
  if (line_) {
    line_->step(value, table.subspan(first_));
  } else {
    table[first_] = static_cast<float>(value.real());
    table[first_ + 1] = static_cast<float>(value.imag());
  }
  return value.real();
}

}  // namespace phasor::waves3d
