#include "sim/waves/model/tones.h"

#include <array>
#include <set>
#include "sim/core/constants.h"
#include "sim/waves/model/sent.h"

namespace phasor::waves {
namespace {

double highest_index(const Scene& scene, double frequency) {
  const auto own = [&](const Material& material) {
    const std::optional<Modulation>& modulation = material.activity.modulation;
    return material.travelling_index(frequency) * (modulation ? std::sqrt(std::max(1.0, modulation->most)) : 1);
  };
  double index = own(scene.background);
  for (const Object& object : scene.objects) index = std::max(index, own(object.material));
  return index;
}

void add_tone(double frequency, double slack, std::vector<double>& known) {
  if (std::ranges::none_of(known, [&](double each) { return std::abs(each / frequency - 1) < slack; }))
    known.push_back(frequency);
}

std::vector<double> sent_tones(const Scene& scene) {
  std::vector<double> found;
  for (const Source& source : scene.sending()) add_tone(source.signal.frequency, 1e-9, found);
  if (found.empty()) found.push_back(1 / reference_period(scene));
  return found;
}

// The sums and the differences of one from each list.
std::vector<double> mixed(const std::vector<double>& some, const std::vector<double>& others) {
  std::vector<double> found;
  for (const double a : some) {
    for (const double b : others) found.insert(found.end(), {a + b, std::abs(a - b)});
  }
  return found;
}

}  // namespace

std::optional<double> shortest_wavelength(const Scene& scene) {
  // A monitor may look further up a pulse's spectrum, and a resonance within the band may slow the wave.
  std::vector<double> frequencies = scene.has_pulse() ? frequencies_in_use(scene) : std::vector<double>();
  for (const Source& source : scene.sources) frequencies.push_back(source.signal.highest_frequency());
  for (const Monitor& monitor : scene.monitors) {
    if (monitor.as<BandsMonitor>() && monitor.band.count > 0) frequencies.push_back(monitor.band.to);
  }
  // A third harmonic is seldom matched in phase, so it stays weak and may have half the cells.
  const double shortening = std::array{1.0, 2.0, 1.5}.at(scene.highest_harmonic - 1);
  std::optional<double> shortest;
  for (const double frequency : frequencies) {
    const double wavelength = scene.domain.speed / frequency / highest_index(scene, frequency) / shortening;
    shortest = std::min(shortest.value_or(wavelength), wavelength);
  }
  return shortest;
}

double reference_period(const Scene& scene) {
  if (const BandsMonitor* bands = scene.showing_mode(); bands && bands->shown) return 1 / bands->shown->frequency;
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
    longest = std::max(longest, signal.pulsed() ? signal.duration() : kRampPeriods / signal.frequency);
  return longest;
}

std::vector<Signal> sent_signals(const Scene& scene) {
  std::vector<Signal> signals;
  for (const Source& source : scene.sending()) signals.push_back(source.signal);
  return signals;
}

std::vector<double> tones(const Scene& scene) {
  std::vector<double> found = sent_tones(scene);
  found.insert(found.end(), scene.made_tones.begin(), scene.made_tones.end());
  return found;
}

void foresee_made_tones(Scene& scene) {
  constexpr std::size_t kMostTones = 16;
  constexpr double kSame = 1e-3;
  const bool quadratic = scene.has_material_that([](const Material& each) { return each.activity.chi2 != 0; });
  const bool cubic = scene.has_material_that([](const Material& each) { return each.activity.chi3 != 0; });
  const bool typed =
      std::ranges::any_of(sent_signals(scene), [](const Signal& each) { return each.shape.has_value(); });
  scene.highest_harmonic = quadratic ? 2 : (cubic ? 3 : 1);
  scene.made_tones.clear();
  if (scene.has_pulse() || scene.sources.empty() || !(typed || scene.is_active())) return;

  const std::vector<double> sent = sent_tones(scene);
  std::vector<double> made = quadratic ? mixed(sent, sent) : std::vector<double>();
  if (cubic) std::ranges::copy(mixed(mixed(sent, sent), sent), std::back_inserter(made));
  // What a modulation or a waveform makes cannot be foreseen, but the monitors may say where to look.
  for (const Monitor& monitor : scene.monitors) {
    const auto [from, to, count] = monitor.band;
    for (int i = 0; i < count && count <= static_cast<int>(kMostTones) / 2; ++i)
      made.push_back(std::lerp(from, to, count > 1 ? i / (count - 1.0) : 0));
  }
  std::vector<double> all = sent;
  for (const double frequency : made) {
    if (all.size() < kMostTones && frequency > std::ranges::min(sent) / 20) add_tone(frequency, kSame, all);
  }
  scene.made_tones.assign(all.begin() + std::ssize(sent), all.end());
}

bool is_single_tone(const Scene& scene) {
  return tones(scene).size() == 1 && !scene.has_pulse() && !scene.has_moving_source();
}

double beat_period(const Scene& scene) {
  std::vector<double> all = scene.has_pulse() ? std::vector<double>() : sent_tones(scene);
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
