#include "sim/waves/model/tones.h"

#include <set>
#include "sim/core/constants.h"
#include "sim/waves/model/sent.h"

namespace phasor::waves {
namespace {

double highest_index(const Scene& scene, double frequency) {
  double index = scene.background.travelling_index(frequency);
  for (const Object& object : scene.objects) index = std::max(index, object.material.travelling_index(frequency));
  return index;
}

}  // namespace

std::optional<double> shortest_wavelength(const Scene& scene) {
  // A monitor may look further up a pulse's spectrum, and a resonance within the band may slow the wave.
  std::vector<double> frequencies = scene.has_pulse() ? frequencies_in_use(scene) : std::vector<double>();
  for (const Source& source : scene.sources) frequencies.push_back(source.signal.highest_frequency());
  std::optional<double> shortest;
  for (const double frequency : frequencies) {
    const double wavelength = scene.domain.speed / frequency / highest_index(scene, frequency);
    shortest = std::min(shortest.value_or(wavelength), wavelength);
  }
  return shortest;
}

double reference_period(const Scene& scene) {
  if (scene.sources.empty()) return kUsualCellsPerWavelength * scene.domain.cell / scene.domain.nominal_speed();
  return 1 / scene.sources.front().signal.frequency;
}

double nominal_wavelength(const Scene& scene) { return scene.domain.nominal_speed() * reference_period(scene); }

double background_wavelength(const Scene& scene) {
  const double period = reference_period(scene);
  return scene.domain.speed * period / scene.background.travelling_index(1 / period);
}

double crossing_time(const Scene& scene) {
  const double index = highest_index(scene, 1 / reference_period(scene));
  return length(scene.domain.size) * std::max(1.0, index) / scene.domain.speed;
}

double longest_delay(const Scene& scene) {
  const double frequency = 1 / reference_period(scene);
  const double around = std::max(1.0, scene.background.travelling_index(frequency));
  const Bounds seen = Bounds::about({}, scene.domain.size);
  double path = around * length(scene.domain.size);
  for (const Object& object : scene.objects) {
    const Bounds box = object.shape.bounds();
    const Vec2 inside = seen.nearest_to(box.high) - seen.nearest_to(box.low);
    // A plane wave crosses a slab the short way.
    const bool crossed = object.shape.as<Rectangle>() && std::ranges::all_of(scene.sources, &Source::as<PlaneWave>);
    path += std::max(0.0, object.material.travelling_index(frequency) - around) *
            (crossed ? std::min(object.shape.thickness(), length(inside)) : length(inside));
  }
  return std::min(path / scene.domain.speed, crossing_time(scene));
}

double sending_time(const Scene& scene) {
  constexpr double kRampPeriods = 4;
  double longest = 0;
  for (const Signal& signal : sent_signals(scene))
    longest = std::max(longest, signal.pulsed() ? kPulseEnd / signal.bandwidth : kRampPeriods / signal.frequency);
  return longest;
}

std::vector<Signal> sent_signals(const Scene& scene) {
  std::vector<Signal> signals;
  for (const Source& source : scene.sending()) signals.push_back(source.signal);
  return signals;
}

std::vector<double> tones(const Scene& scene) {
  std::vector<double> found;
  for (const Source& source : scene.sending()) {
    const double frequency = source.signal.frequency;
    if (std::ranges::none_of(found, [&](double known) { return std::abs(known / frequency - 1) < 1e-9; }))
      found.push_back(frequency);
  }
  if (found.empty()) found.push_back(1 / reference_period(scene));
  return found;
}

bool is_single_tone(const Scene& scene) {
  return tones(scene).size() == 1 && !scene.has_pulse() && !scene.has_moving_source();
}

double beat_period(const Scene& scene) {
  std::vector<double> all = scene.has_pulse() ? std::vector<double>() : tones(scene);
  std::ranges::sort(all);
  double longest = 0;
  for (std::size_t i = 1; i < all.size(); ++i) longest = std::max(longest, 1 / (all[i] - all[i - 1]));
  return longest;
}

std::vector<int> coherence_groups(const Scene& scene) {
  std::set<int> numbers;
  for (const Signal& signal : sent_signals(scene)) numbers.insert(signal.coherence);
  return {numbers.begin(), numbers.end()};
}

}  // namespace phasor::waves
