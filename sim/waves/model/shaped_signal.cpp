#include "sim/waves/model/shaped_signal.h"

#include <fmt/format.h>

#include <bit>
#include <unsupported/Eigen/FFT>

#include "sim/core/constants.h"

namespace phasor::waves {
namespace {

constexpr double kSamplesPerPeriod = 23.7;  // not whole, so that no harmonic hides between them
constexpr double kLongestPulse = 1000;      // periods
constexpr double kFaintest = 1e-5;          // of its peak

}  // namespace

ShapedSignal::ShapedSignal(TimeFormula formula, double frequency)
    : formula_(std::move(formula)), frequency_(frequency) {
  const double interval = 1 / (kSamplesPerPeriod * frequency);
  std::vector<double> samples(static_cast<std::size_t>(1.2 * kLongestPulse * kSamplesPerPeriod));
  double largest = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = value_at(static_cast<double>(i) * interval);
    largest = std::max(largest, std::abs(samples[i]));
  }
  if (largest == 0)
    throw InputError(fmt::format("this is zero for the source's first {} periods; t is in seconds", kLongestPulse));
  if (!(largest < 1e9)) throw InputError("this grows without bound; a waveform should stay near 1");
  while (std::abs(samples.back()) < kFaintest * largest) samples.pop_back();
  if (static_cast<double>(samples.size()) > kLongestPulse * kSamplesPerPeriod) return;

  duration_ = static_cast<double>(samples.size()) * interval + 0.25 / frequency;
  samples.resize(std::bit_ceil(std::max<std::size_t>(16 * samples.size(), 4096)));
  resolution_ = 1 / (interval * static_cast<double>(samples.size()));
  std::vector<std::complex<double>> transform;
  Eigen::FFT<double>().fwd(transform, samples);
  std::vector<double> sizes(transform.size() / 2);
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = std::abs(transform[i]) * interval;
  peak_ = std::ranges::max(sizes);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] > peak_ / 2)
      bandwidth_ = std::max(bandwidth_, 2 * std::abs(static_cast<double>(i) * resolution_ - frequency) + resolution_);
  }
  if (bandwidth_ > kSamplesPerPeriod / 2 * frequency)
    throw InputError("this changes far faster than the source's frequency; set that near the waveform's own");
  spectrum_ = std::make_shared<const std::vector<double>>(std::move(sizes));
}

ShapedSignal ShapedSignal::ricker(double frequency) {
  const Scope scope{.values = {{"f", {frequency, kFrequency}}}};
  const Expression wavelet("(1 - 2 * (pi * (f * t - 1.3))^2) * exp(-((pi * (f * t - 1.3))^2))");
  return {TimeFormula({wavelet, scope}), frequency};
}

// Where the formula has no value, as when() may leave it, the source is silent.
double ShapedSignal::value_at(double seconds) const {
  const double value = seconds < 0 ? 0 : formula_(seconds);
  return std::isnan(value) ? 0 : value;
}

std::complex<double> ShapedSignal::at(double seconds) const {
  const double quarter = 0.25 / frequency_;
  return {value_at(seconds), (value_at(seconds + quarter) - value_at(seconds - quarter)) / 2};
}

double ShapedSignal::spectrum_at(double frequency) const {
  const double place = frequency / resolution_;
  if (!spectrum_ || !(place + 1 < static_cast<double>(spectrum_->size()))) return 0;
  const auto below = static_cast<std::size_t>(place);
  return std::lerp((*spectrum_)[below], (*spectrum_)[below + 1], place - static_cast<double>(below));
}

}  // namespace phasor::waves
