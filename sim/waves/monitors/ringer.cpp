#include "sim/waves/monitors/ringer.h"

#include "sim/waves/monitors/taps.h"
#include "sim/waves/sources/currents.h"
#include "sim/waves/sources/waveform.h"

namespace phasor::waves {
namespace {

constexpr int kStrikers = 5;

// Centres that a wave can reach, from that place in the sequence on.
std::vector<Vec2> open_points(const Scene& scene, const Medium& medium, double frequency, int first, int count) {
  constexpr int kMostTries = 2000;
  const Grid& grid = medium.grid();
  std::vector<Vec2> found;
  for (int i = first; std::ssize(found) < count && i < first + kMostTries; ++i) {
    const Vec2 share = scattered_point(i);
    const Place place{grid.y.first + static_cast<int>(share.y * grid.y.visible),
                      grid.x.first + static_cast<int>(share.x * grid.x.visible)};
    const Vec2 point = grid.position(kCentre, place.x, place.y);
    const Material& material = scene.material_at(point);
    if (medium.gain(place) > 0 && material.kind == Material::Kind::ordinary && !material.is_opaque_at(frequency))
      found.push_back(point);
  }
  return found;
}

}  // namespace

Ringer::Ringer(const Scene& scene, const Medium& medium, const BandsMonitor& bands, Vec2 k, const Signal& pulse,
               int strike, Rect changed, Solver& solver)
    : solver_(solver), pulse_(pulse), dt_(medium.grid().dt) {
  const std::vector<Vec2> shifts = bands.translations(scene.domain);
  // Calls use(place, weight) for each cell that shares in the point or in one of its images.
  const auto repeat = [&](Vec2 point, const auto& use) {
    for (const Vec2 shift : shifts) {
      const Vec2 image = scene.domain.wrapped(point + shift);
      const std::complex<double> phase = std::polar(1.0, kTwoPi * dot(bands.wavevector(k), image - point));
      for (const auto& [place, weight] : smooth_stencil(medium.grid(), kCentre, image)) use(place, weight * phase);
    }
  };
  std::vector<Current> currents;
  for (int i = 0;
       const Vec2 point : open_points(scene, medium, pulse.highest_frequency(), 101 + 37 * strike, kStrikers)) {
    const std::complex<double> own = std::polar(1.0, 2.4 * ++i * (1 + strike));
    repeat(point, [&](Place place, std::complex<double> weight) {
      currents.push_back({place, own * weight * double{medium.gain(place)}});
    });
  }
  Taps taps;
  for (int listener = 0; const Vec2 point : open_points(scene, medium, pulse.highest_frequency(), 7, kListeners)) {
    repeat(point, [&](Place place, std::complex<double> weight) {
      taps_.push_back({listener, taps.number(place), std::conj(weight)});
    });
    ++listener;
  }
  // The channels of any modulation come first, and stay at rest.
  const auto first = static_cast<int>(scene.modulations().size());
  std::vector<Injection> injections = CurrentFeed::connect(currents);
  for (Injection& each : injections) each.term.channel += first;
  solver.set_bloch(bands.bloch_cycles(scene.domain, k));
  solver.update(medium, changed,
                merge_sites(medium.sites(), injections, first + CurrentFeed::channels(), taps.places()));
}

void Ringer::advance(int steps) {
  const auto channels = static_cast<std::size_t>(solver_.sites().channels);
  std::vector<float> real(steps * channels);
  std::vector<float> imaginary(real.size());
  const bool listens = !is_sending();
  for (std::size_t end = channels; end <= real.size(); end += channels, ++step_) {
    const std::complex<double> value = is_sending() ? pulse_at(pulse_, (static_cast<double>(step_) + 0.5) * dt_) : 0.0;
    CurrentFeed::emit(value, 0, std::span(real).first(end).last(2));
    CurrentFeed::emit({value.imag(), -value.real()}, 0, std::span(imaginary).first(end).last(2));
  }
  solver_.advance(steps, real, imaginary);
  if (!listens) return;
  const std::vector<float> heard = solver_.read_record(solver_.sites().taps);
  const std::vector<float> heard_imaginary = solver_.imaginary()->read_record(solver_.sites().taps);
  for (std::vector<double>& trace : traces_) trace.resize(trace.size() + steps);
  for (const auto& [listener, number, weight] : taps_) {
    const std::span<double> real_part = std::span(traces_.at(listener)).last(steps);
    const std::span<double> imaginary_part = std::span(traces_.at(kListeners + listener)).last(steps);
    for (int i = 0; i < steps; ++i) {
      const std::complex<double> value =
          weight * std::complex<double>(heard[number * kBatchSteps + i], heard_imaginary[number * kBatchSteps + i]);
      real_part[i] += value.real();
      imaginary_part[i] += value.imag();
    }
  }
}

void show_mode(const Scene& scene, const Medium& medium, Rect changed, Solver& solver) {
  constexpr double kNarrowest = 0.02;  // of its frequency; a narrower pulse would keep the user waiting
  const BandsMonitor& bands = *scene.showing_mode();
  const auto [k, frequency, apart] = bands.shown.value_or(BandsMonitor::Mode());
  const double width = std::clamp(0.6 * apart, kNarrowest * frequency, frequency / 2);
  solver.clear();
  Ringer ringer(scene, medium, bands, k, {.frequency = frequency, .bandwidth = width}, 0, changed, solver);
  while (ringer.is_sending()) ringer.advance(kBatchSteps);
  if (const double peak = std::max(solver.peak(), solver.imaginary()->peak()); peak > 0)
    solver.scale(static_cast<float>(1 / peak));
}

}  // namespace phasor::waves
