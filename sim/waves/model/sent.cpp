#include "sim/waves/model/sent.h"

namespace phasor::waves {
namespace {

constexpr double kFaintestStrength = 1e-3;
constexpr int kBandSamples = 17;
constexpr int kMostBandSamples = 49;
constexpr double kWidestShift = 3;  // a source near the speed of light sends a shock, which has no one band

// The transform of envelope · (carrier − its mean under the envelope), as in Waveform. Of the real signal's two
// halves this is the one about +frequency; the other matters only to a pulse of a cycle or less.
double pulse_spectrum(const Signal& signal, double frequency) {
  if (signal.shape) return signal.shape->spectrum_at(frequency);
  const auto bell = [&](double offset) {
    return std::exp(-std::pow(kTwoPi * kPulseSigma * offset / signal.bandwidth, 2) / 2);
  };
  return bell(frequency - signal.frequency) - bell(signal.frequency) * bell(frequency);
}

// Taking out the mean moves the peak up, by less than half the bandwidth.
double pulse_peak(const Signal& signal) {
  constexpr int kSteps = 32;
  if (signal.shape) return signal.shape->spectrum_peak();
  double peak = 0;
  for (int i = 0; i <= kSteps; ++i)
    peak = std::max(peak, pulse_spectrum(signal, signal.frequency + signal.bandwidth * i / (2 * kSteps)));
  return peak;
}

struct Interval {
  double low;
  double high;
};

Interval pulse_range(const Signal& signal, const std::vector<Monitor>& monitors) {
  constexpr int kSteps = 64;
  Interval range{std::max(signal.frequency - signal.bandwidth / 2, signal.frequency / 10), signal.highest_frequency()};
  const double faintest = kFaintestStrength * pulse_peak(signal);
  for (const Monitor& monitor : monitors) {
    if (monitor.band.count == 0) continue;
    const auto [from, to] = std::minmax(monitor.band.from, monitor.band.to);
    // No pulse reaches further than this, and the search need not either.
    const double low = std::max(from, signal.frequency - 2 * signal.bandwidth);
    const double high = std::min(to, signal.frequency + 2 * signal.bandwidth);
    for (int i = 0; i <= kSteps && low <= high; ++i) {
      const double frequency = std::lerp(low, high, 1.0 * i / kSteps);
      if (pulse_spectrum(signal, frequency) >= faintest)
        range = {std::min(range.low, frequency), std::max(range.high, frequency)};
    }
  }
  return range;
}

// Those that overlap become one, so that many sources make few samples.
std::vector<Interval> joined(std::vector<Interval> ranges) {
  std::ranges::sort(ranges, {}, &Interval::low);
  std::vector<Interval> found;
  for (const Interval& range : ranges) {
    if (found.empty() || range.low > found.back().high) found.push_back(range);
    found.back().high = std::max(found.back().high, range.high);
  }
  return found;
}

}  // namespace

double spectral_strength(const Signal& signal, double frequency) {
  if (!signal.pulsed()) return std::abs(frequency - signal.frequency) <= 1e-9 * signal.frequency ? 1 : 0;
  return std::clamp(pulse_spectrum(signal, frequency) / pulse_peak(signal), 0.0, 1.0);
}

double pulse_transform(const Signal& pulse, double frequency) {
  const double peak = pulse.shape ? pulse.shape->spectrum_peak() : std::sqrt(kPi / 2) * kPulseSigma / pulse.bandwidth;
  return peak * (frequency > 0 ? std::max(spectral_strength(pulse, frequency), 1e-30) : 1);
}

std::vector<double> frequencies_in_use(const Scene& scene) {
  std::vector<double> found;
  std::vector<Interval> ranges;
  for (const Source& source : scene.sending()) {
    const Signal& signal = source.signal;
    if (!signal.pulsed()) found.push_back(signal.frequency);
    Interval range =
        signal.pulsed() ? pulse_range(signal, scene.monitors) : Interval{signal.frequency, signal.frequency};
    if (source.speed() > 0) {
      const double beta = std::min(source.speed() / scene.domain.nominal_speed(), 1 - 1 / kWidestShift);
      range = {range.low / (1 + beta), range.high / (1 - beta)};
    }
    if (range.low < range.high) ranges.push_back(range);
  }
  for (const Monitor& monitor : scene.monitors) {
    if (monitor.as<BandsMonitor>() && monitor.band.count > 0)
      ranges.push_back({std::max(monitor.band.from, monitor.band.to / 10), monitor.band.to});
  }
  for (const auto& [low, high] : joined(std::move(ranges))) {
    // In equal ratios, of at most 10% if they can be: a material changes as much in a low octave as in a high one.
    const int count = std::clamp(static_cast<int>(10 * std::log(high / low)) + 1, kBandSamples, kMostBandSamples);
    for (int i = 0; i < count - 1; ++i) found.push_back(low * std::pow(high / low, 1.0 * i / (count - 1)));
    found.push_back(high);
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::vector<double> with_made_frequencies(const Scene& scene, std::vector<double> frequencies) {
  const std::size_t sent = scene.has_pulse() ? frequencies.size() : 0;
  for (int harmonic = 2; harmonic <= scene.highest_harmonic; ++harmonic) {
    for (std::size_t i = 0; i < sent; ++i) frequencies.push_back(harmonic * frequencies[i]);
  }
  frequencies.insert(frequencies.end(), scene.made_tones.begin(), scene.made_tones.end());
  std::ranges::sort(frequencies);
  frequencies.erase(std::ranges::unique(frequencies).begin(), frequencies.end());
  return frequencies;
}

}  // namespace phasor::waves
