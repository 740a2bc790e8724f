#include "sim/waves/monitors/averages.h"

#include "sim/core/for_each.h"
#include "sim/waves/model/sent.h"
#include "sim/waves/monitors/operations.h"
#include "sim/waves/monitors/snapshots.h"

namespace phasor::waves {

Averages::Averages(Processor& processor, const Grid& grid, Component component, bool by_tone)
    : processor_(processor),
      grid_(grid),
      component_(component),
      by_tone_(by_tone),
      newer_(processor, grid.plane_size()),
      older_(processor, grid.plane_size()) {}

void Averages::follow(const Scene& scene, std::int64_t step) {
  constexpr std::size_t kMostBeating = 4;
  const std::vector<double> all = tones(scene);
  turns_ = turns_at(step);
  turns_step_ = step;
  frequency_ = all.front();
  // A mean of squares also holds the sums and differences of the frequencies, and none of those may alias to zero.
  std::vector<double> beats = all;
  for (std::size_t i = 1; i < std::min(all.size(), kMostBeating); ++i) {
    for (const double other : std::span(all).first(i)) {
      beats.push_back((other + all[i]) / 2);
      // A slow beat is there to be seen.
      if (std::abs(other - all[i]) > 0.1 * other) beats.push_back(std::abs(other - all[i]) / 2);
    }
  }
  stride_ =
      by_tone_ ? quadrature_stride(beats, grid_.dt, 16) : quadrature_stride(beats, grid_.dt);  // colours must keep up
  pulse_steps_ = 0;
  // The longest pulse sets the scale, and the highest frequency the stride.
  double highest = 0;
  for (const Signal& signal : sent_signals(scene)) {
    highest = std::max({highest, (signal.frequency + signal.bandwidth) / 0.45, signal.frequency / 0.35});
    if (scene.only_pulses())
      pulse_steps_ = std::max(pulse_steps_, std::sqrt(kPi) * kPulseSigma / signal.bandwidth / grid_.dt);
  }
  if (scene.has_pulse()) stride_ = std::max(1, static_cast<int>(1 / (grid_.dt * highest)));
  tone_frequencies_ = all;
  tone_frequencies_.resize(by_tone_ ? std::min<std::size_t>(all.size(), kMostColours) : 0);
  pulse_weights_.clear();
  if (by_tone_ && scene.only_pulses() && all.size() == 1 && !scene.sources.empty())
    spread_tones(sent_signals(scene).front());
  if (const std::size_t sums = grid_.plane_size() * tone_frequencies_.size(); tones_.size() != sums) tones_.reset(sums);
  const std::size_t size = is_single_tone(scene) && !by_tone_ ? 0 : grid_.plane_size();
  if (mean_square_.size() != size) mean_square_.reset(size);
  if (size == 0) squares_ = 0;
}

// A pulse that covers the visible stands for white light, so it is sampled there.
void Averages::spread_tones(const Signal& pulse) {
  constexpr double kReddest = kLightSpeed / 660e-9;
  constexpr double kBluest = kLightSpeed / 430e-9;
  double low = std::max(pulse.frequency - pulse.bandwidth / 2, pulse.frequency / 10);
  double high = pulse.highest_frequency();
  if (low < kBluest && high > kReddest)
    std::tie(low, high) = std::pair(std::max(low, kReddest), std::min(high, kBluest));
  tone_frequencies_.clear();
  for (int i = 0; i < kMostColours; ++i) {
    const double frequency = tone_frequencies_.emplace_back(std::lerp(low, high, i / (kMostColours - 1.0)));
    pulse_weights_.push_back(stride_ * grid_.dt / pulse_transform(pulse, frequency));
  }
}

std::int64_t Averages::next_stop(std::int64_t step, std::int64_t end) const {
  const std::int64_t next = (step / stride_ + 1) * stride_;
  return mean_square_.size() > 0 ? next : std::max(next, (end / stride_ - 1) * stride_);
}

void Averages::visit(const Pass& pass, std::int64_t step) {
  constexpr int kRemembered = 48;  // snapshots
  std::swap(newer_, older_);
  older_step_ = std::exchange(newer_step_, step);
  processor_.copy(newer_.data(), pass.in.field[component_], newer_.size() * sizeof(float));
  if (mean_square_.size() == 0) return;
  squares_ = std::min(squares_ + 1, kRemembered);
  const auto share = static_cast<float>(pulse_steps_ > 0 ? stride_ / pulse_steps_ : 1.0 / squares_);
  for_each(processor_, grid_.x.total, grid_.y.total,
           AddSquares{newer_.data(), mean_square_.data(), grid_.pitch, pulse_steps_ > 0 ? 1 : 1 - share, 2 * share});
  if (by_tone_) add_tones(step);
}

void Averages::add_tones(std::int64_t step) {
  constexpr double kShare = 1.0 / 20;
  AddTones add{newer_.data(), tones_.data(), grid_.pitch, static_cast<int>(tone_frequencies_.size()),
               static_cast<float>(pulse_weights_.empty() ? 1 / (2 * kShare) : 0)};
  for (std::size_t tone = 0; const double frequency : tone_frequencies_) {
    const double size = pulse_weights_.empty() ? 2 * kShare : pulse_weights_[tone];
    const std::complex<float> weight(std::polar(size, kTwoPi * frequency * grid_.dt * static_cast<double>(step)));
    add.weights.at(tone++) = {weight.real(), weight.imag()};
  }
  for_each(processor_, grid_.x.total, grid_.y.total, add);
}

AveragesView Averages::view() const {
  const double apart = kTwoPi * frequency_ * grid_.dt * static_cast<double>(newer_step_ - older_step_);
  const std::complex<float> turn(std::polar(1.0, kTwoPi * turns_at(newer_step_)));
  // Just after an edit the two snapshots may be nearly in phase.
  const double sine = std::copysign(std::max(std::abs(std::sin(apart)), 0.3), std::sin(apart));
  return {newer_.data(),
          older_.data(),
          mean_square_.data(),
          static_cast<float>(std::cos(apart)),
          static_cast<float>(1 / sine),
          turn.real(),
          turn.imag(),
          tones_.data(),
          static_cast<int>(tone_frequencies_.size())};
}

}  // namespace phasor::waves
