#include "sim/waves3d/monitors/recorder.h"

namespace phasor::waves3d {
namespace {

constexpr int kTraceSteps = 256;  // that wait in the processor's memory

}  // namespace

Recorder::Recorder(Processor& processor, const Monitor& monitor, const Scene& scene, Samples samples, const Grid& grid,
                   std::int64_t step, int window, std::size_t longest_trace)
    : processor_(&processor),
      samples_(std::move(samples)),
      frequencies_(scene.frequencies(monitor)),
      keeps_trace_(traces(monitor)),
      is_pulsed_(scene.only_pulses()),
      dt_(grid.dt),
      usual_field_(monitor.as<Impedance>() ? 0 : scene.usual_field()),
      window_(window),
      stride_(static_cast<int>(
          std::clamp(1 / (6 * std::max(scene.band().second, frequencies_.back()) * dt_), 1.0, window / 8.0 + 1))),
      step_(step),
      of_state_(processor),
      of_drive_(processor),
      values_(processor, samples_.kinds.size() * (keeps_trace_ ? kTraceSteps : 1)),
      turns_(processor),
      sums_(processor, keeps_trace_ ? 0 : 2 * frequencies_.size() * samples_.kinds.size()),
      sent_(frequencies_.size()),
      longest_trace_(monitor.as<Probe>() ? longest_trace : std::numeric_limits<std::size_t>::max()),
      trace_start_(step + 1) {
  of_state_.assign(std::exchange(samples_.of_state, {}));
  of_drive_.assign(std::exchange(samples_.of_drive, {}));
  if (is_pulsed_) {
    // That of a Gaussian envelope, or of the typed waveform.
    const waves::Signal signal = scene.signals().front();
    strongest_ =
        (signal.shape ? signal.shape->spectrum_peak() : std::sqrt(kPi / 2) * waves::kPulseSigma / signal.bandwidth) /
        (dt_ * stride_);
  }
}

void Recorder::add_turned(double weight, double signal) {
  std::vector<float> turns;
  for (std::size_t f = 0; f < frequencies_.size(); ++f) {
    const Complex turn = std::polar(weight, kTwoPi * frequencies_[f] * dt_ * static_cast<double>(step_));
    turns.insert(turns.end(), {static_cast<float>(turn.real()), static_cast<float>(turn.imag())});
    sent_[f] += is_pulsed_ ? turn * signal : weight / 2;
  }
  turns_.assign(turns);
  for_each_listed(*processor_, AddTurned{values_.data(), turns_.data(), sums_.data(), values_.size(),
                                         static_cast<int>(frequencies_.size())});
}

void Recorder::take(const float* state, const float* drive, double signal) {
  const bool sums = sums_next();
 ++step_; if (keeps_trace_) {
    of_state_.set(state, values_.data() + uncollected_ * samples_.kinds.size());
    if (++uncollected_ == kTraceSteps) collect();
    return;
  }
  ++age_;
  if (sums) {
    of_state_.set(state, values_.data());
    of_drive_.add(drive, values_.data());
    add_turned(is_pulsed_ ? 1 : std::pow(std::sin(kPi * age_ / window_), 4), signal);
  }
  if (age_ == window_) end_window();
}

void Recorder::collect() {
  const std::size_t width = samples_.kinds.size();
  if (uncollected_ == 0) return;
  const std::vector<float> fresh = values_.read(0, std::exchange(uncollected_, 0) * width);
  trace_.insert(trace_.end(), fresh.begin(), fresh.end());
  if (trace_.size() / width / 2 <= longest_trace_) return;
  const std::size_t dropped = trace_.size() / width - longest_trace_;
  trace_.erase(trace_.begin(), trace_.begin() + static_cast<std::ptrdiff_t>(dropped * width));
  trace_start_ += static_cast<std::int64_t>(dropped);
}

// A monitor in the dark reads only rounding, and what lingers at a guide's cut-off. Neither is worth a long wait.
double Recorder::ignored(double field) const {
  constexpr double kRounding = 1e-6;
  constexpr double kDark = 1e-3;
  return usual_field_ * kRounding * (field < kDark * usual_field_ ? 1 + version_ * version_ / 16.0 : 1);
}

void Recorder::end_window() {
  constexpr double kFaintest = 1e-3;
  const std::vector<float> sums = sums_.read();
  const std::size_t count = samples_.kinds.size();
  amplitudes_.resize(frequencies_.size() * count);
  double change = 0;
  for (std::size_t f = 0; f < frequencies_.size(); ++f) {
    const Complex scale = std::abs(sent_[f]) > kFaintest * strongest_ ? 1.0 / sent_[f] : NAN;
    const Complex older = std::polar(1.0, -kPi * frequencies_[f] * dt_);
    double size = 1e-300;
    double moved = 0;
    for (std::size_t i = f * count; i < (f + 1) * count; ++i) {
      const Complex now =
          Complex(sums[2 * i], sums[2 * i + 1]) * scale * (samples_.kinds[i % count] == Field::magnetic ? older : 1);
      size += std::norm(now);
      moved += std::norm(now - std::exchange(amplitudes_[i], now));
    }
    change = std::fmax(change,
                       (std::sqrt(moved) - ignored(std::sqrt(size / static_cast<double>(count))) * std::sqrt(count)) /
                           std::sqrt(size));
  }
  changes_ = {change, changes_[0], changes_[1]};
  age_ = 0;
  ++version_;
  if (is_pulsed_) return;
  sums_.reset(sums_.size());
  std::ranges::fill(sent_, 0);
}

std::span<const Complex> Recorder::amplitudes(std::size_t frequency) const {
  const std::size_t count = amplitudes_.empty() ? 0 : samples_.kinds.size();
  return std::span(amplitudes_).subspan(frequency * count, count);
}

// As the sum of a geometric series, at the slower of the last two rates.
double Recorder::change_to_come() const {
  constexpr double kSlowest = 0.98;
  if (keeps_trace_ || !samples_.problem.empty()) return 0;
  const auto [last, before, first] = changes_;
  const double rate = std::fmin(kSlowest, std::fmax(last / before, before / first));
  return std::max(last, before * rate) / (1 - rate);
}

}  // namespace phasor::waves3d
