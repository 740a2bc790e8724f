#include "sim/waves3d/monitors/recorder.h"

namespace phasor::waves3d {
namespace {

constexpr int kTraceSteps = 256;  // that wait in the processor's memory

// From 1 to 0, with a slope that goes as sin⁴.
double fading(double share) {
  return 1 - share + (8 * std::sin(kTwoPi * share) - std::sin(2 * kTwoPi * share)) / (12 * kPi);
}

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
      usual_window_(window),
      window_(window),
      stride_(static_cast<int>(
          std::clamp(1 / (6 * std::max(scene.band().second, frequencies_.back()) * dt_), 1.0, window / 8.0 + 1))),
      first_step_(step),
      step_(step),
      patience_(grid.steps_in(2 * scene.usual_duration())),
      of_state_(processor),
      of_drive_(processor),
      values_(processor, samples_.kinds.size() * (keeps_trace_ ? kTraceSteps : 1)),
      turns_(processor),
      sums_(processor, keeps_trace_ ? 0 : 2 * frequencies_.size() * samples_.kinds.size()),
      faded_(processor),
      sent_(frequencies_.size()),
      last_changes_(frequencies_.size(), HUGE_VAL),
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

void Recorder::add_turned(const Buffer<float>& sums, double weight) {
  std::vector<float> turns;
  for (const double frequency : frequencies_) {
    const Complex turn = weight * turn_at(frequency);
    turns.insert(turns.end(), {static_cast<float>(turn.real()), static_cast<float>(turn.imag())});
  }
  turns_.assign(turns);
  for_each_listed(*processor_, AddTurned{values_.data(), turns_.data(), sums.data(), values_.size(),
                                         static_cast<int>(frequencies_.size())});
}

void Recorder::take(const float* state, const float* drive, double signal) {
  const bool sums = sums_next();
  ++step_;
  if (keeps_trace_) {
    of_state_.set(state, values_.data() + uncollected_ * samples_.kinds.size());
    if (++uncollected_ == kTraceSteps) collect();
    return;
  }
  ++age_;
  if (sums) {
    of_state_.set(state, values_.data());
    of_drive_.add(drive, values_.data());
    const double share = static_cast<double>(age_) / static_cast<double>(window_);
    const double weight = is_pulsed_ ? 1 : std::pow(std::sin(kPi * share), 4);
    add_turned(sums_, weight);
    if (faded_.size() > 0) add_turned(faded_, fading(share));
    for (std::size_t f = 0; f < sent_.size(); ++f)
      sent_[f] += is_pulsed_ ? turn_at(frequencies_[f]) * signal : weight / 2;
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
  const double windows = static_cast<double>(step_ - first_step_) / usual_window_ - 1;
  return usual_field_ * kRounding * (field < kDark * usual_field_ ? 1 + windows * windows / 16 : 1);
}

void Recorder::end_window() {
  constexpr double kFaintest = 1e-3;
  const std::vector<float> sums = (faded_.size() > 0 ? faded_ : sums_).read();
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
    last_changes_[f] =
        (std::sqrt(moved) - ignored(std::sqrt(size / static_cast<double>(count))) * std::sqrt(count)) / std::sqrt(size);
    change = std::fmax(change, last_changes_[f]);
  }
  changes_ = {change, changes_[0], changes_[1]};
  ++version_;
  begin_window();
}

void Recorder::begin_window() {
  age_ = 0;
  const bool rings_on = step_ - first_step_ >= patience_;
  if (rings_on && change_to_come() >= kFinal)
    window_ = usual_window_ * std::max<std::int64_t>(1, (step_ - first_step_) / usual_window_ / 4);
  if (!is_pulsed_) {
    sums_.reset(sums_.size());
    std::ranges::fill(sent_, 0);
  } else if (rings_on && sums_.size() > 0) {
    faded_.resize(sums_.size());
    processor_->copy(faded_.data(), sums_.data(), sums_.size() * sizeof(float));
  }
}

// By now a window is a fifth of the run.
void Recorder::give_up() {
  const std::size_t count = amplitudes_.size() / frequencies_.size();
  for (std::size_t f = 0; f < frequencies_.size(); ++f) {
    if (last_changes_[f] > kFinal / 4) std::ranges::fill(std::span(amplitudes_).subspan(f * count, count), NAN);
  }
  has_given_up_ = true;
  ++version_;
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
