#include "sim/waves/monitors/settling.h"

#include <limits>
#include <numeric>

namespace phasor::waves {
namespace {

constexpr int kWatchedPoints = 1024;
constexpr int kCorners = 4;
constexpr int kVerdictsPerCrossing = 8;
constexpr int kCrossingsUntilRinging = 10;
constexpr double kSettled = 0.005;    // of the pattern
constexpr double kPulseGone = 0.002;  // of its peak
constexpr int kFewestVerdicts = 4;
constexpr double kSlowestDecay = 0.002;  // from one verdict to the next
constexpr std::size_t kMostTones = 4;
constexpr int kFewestAgreements = 2;
constexpr int kAgreementsWhileRinging = 4;

// Each point is a square of four cells, whose sum cannot see the grid's own two-cell ripples.
std::vector<Place> scatter(const Grid& grid) {
  std::vector<Place> places;
  for (int i = 0; i < kWatchedPoints; ++i) {
    const Vec2 share = scattered_point(i);
    const int x = grid.x.first + static_cast<int>(share.x * (grid.x.visible - 1));
    const int y = grid.y.first + static_cast<int>(share.y * (grid.y.visible - 1));
    for (int corner = 0; corner < kCorners; ++corner)
      places.push_back({std::min(y + corner / 2, grid.y.total - 1), std::min(x + corner % 2, grid.x.total - 1)});
  }
  return places;
}

}  // namespace

Settling::Settling(Processor& processor, const Scene& scene, const Grid& grid, std::int64_t step)
    : sampler_(processor, scatter(grid)),
      turns_(tones(scene)),
      only_pulses_(scene.only_pulses()),
      stride_(quadrature_stride(turns_, grid.dt)) {
  const bool mixed = scene.has_pulse() && !only_pulses_;
  if (scene.has_converging_monitor() && scene.unresolved.empty()) readings_.emplace(scene, grid, step);
  if (turns_.size() > kMostTones) pattern_state_ = readings_ ? State::ringing : State::never;
  if (scene.has_moving_source() || (mixed && readings_) || pattern_state_ == State::never) state_ = State::never;
  const double vacuum_crossing = length(scene.domain.size) / scene.domain.nominal_speed();
  const double seconds = std::max(vacuum_crossing / kVerdictsPerCrossing, 2 / std::ranges::min(turns_));
  const double steps = std::clamp(seconds / grid.dt, 2.0 * stride_ * static_cast<double>(turns_.size()), 1e12);
  interval_ = kWholePasses * static_cast<std::int64_t>(std::ceil(steps / kWholePasses));
  verdict_step_ = (step / kWholePasses + 1) * kWholePasses + interval_;
  for (double& turn : turns_) turn *= grid.dt;
}

std::int64_t Settling::next_stop() const {
  if (!watching() || pattern_state_ == State::settled || turns_.size() > kMostTones)
    return std::numeric_limits<std::int64_t>::max();
  return verdict_step_ - stride_ * (2 * std::ssize(turns_) - 1 - std::ssize(samples_));
}

void Settling::visit(const Pass& pass, bool pulses_over) {
  samples_.push_back(sampler_.read(pass));
  if (samples_.size() < 2 * turns_.size()) return;
  judge(pattern(verdict_step_), pulses_over);
  samples_.clear();
  verdict_step_ += interval_;
  conclude();
}

std::int64_t Settling::next_verdict() const {
  return watching() && readings_ ? readings_->next_verdict() : std::numeric_limits<std::int64_t>::max();
}

void Settling::judge_readings(std::vector<Metrics> metrics) {
  if (readings_) readings_->judge(std::move(metrics));
  conclude();
}

void Settling::conclude() {
  state_ = pattern_state_;
  if (!readings_) return;
  const int agreements = readings_->agreements();
  if (pattern_state_ == State::settled) {
    if (agreements < kFewestAgreements) state_ = State::changing;
  } else if (pattern_state_ == State::ringing && agreements >= kAgreementsWhileRinging && readings_->has_listened()) {
    state_ = State::settled;
  }
}

bool Settling::is_changing(const std::string& monitor) const {
  return state_ != State::settled && (!readings_ || readings_->agreements(monitor) < kAgreementsWhileRinging);
}

bool Settling::is_nearly_settled() const {
  constexpr double kNearly = 4e-3;
  return state_ == State::settled || (readings_ && state_ != State::never && readings_->change() < kNearly);
}

// For each frequency, s[n+1] − 2cos(θ)·s[n] + s[n−1] removes another, and the two samples left give a complex
// amplitude.
Settling::Pattern Settling::pattern(std::int64_t step) const {
  Pattern all;
  for (const double turn : turns_) {
    const std::complex<double> back = std::polar(1.0, kTwoPi * turn * static_cast<double>(step));
    const std::complex<double> apart = std::polar(1.0, -kTwoPi * turn * stride_);
    std::vector<double> series(samples_.size());
    for (int point = 0; point < kWatchedPoints; ++point) {
      for (std::size_t n = 0; n < series.size(); ++n)
        series[n] = std::reduce(&samples_[n][kCorners * point], &samples_[n][kCorners * point] + kCorners);
      for (const double other : turns_) {
        for (std::size_t n = 0; other != turn && n + 2 < series.size(); ++n)
          series[n] += series[n + 2] - 2 * std::cos(kTwoPi * other * stride_) * series[n + 1];
      }
      all.push_back(back * (series[1] * apart - series[0]));
    }
  }
  return all;
}

void Settling::judge(const Pattern& now, bool pulses_over) {
  last_.resize(now.size());
  last_change_.resize(now.size());
  double size = 0;
  double change = 0;
  double change_before = 0;
  std::complex<double> overlap;
  for (std::size_t i = 0; i < now.size(); ++i) {
    const std::complex<double> difference = now[i] - last_[i];
    size += std::norm(now[i]);
    change += std::norm(difference);
    change_before += std::norm(last_change_[i]);
    overlap += difference * std::conj(last_change_[i]);
    last_change_[i] = difference;
  }
  last_ = now;
  peak_ = std::max(peak_, size);
  // If each change goes on being the last times this ratio, as a resonance's is, their sum is change / (1 − ratio).
  const std::complex<double> ratio = change_before > 0 ? overlap / change_before : 0;
  const double to_come =
      size > 0 ? std::sqrt(change / size) / std::clamp(std::abs(1.0 - ratio), kSlowestDecay, 1.0) : 0;
  const double before =
      std::exchange(remaining_, only_pulses_ ? (peak_ > 0 ? std::sqrt(size / peak_) : 0) : std::min(1.0, to_come));
  if (++verdicts_ >= kFewestVerdicts && pulses_over &&
      std::max(before, remaining_) < (only_pulses_ ? kPulseGone : kSettled)) {
    pattern_state_ = State::settled;
  } else if (verdicts_ > kVerdictsPerCrossing * kCrossingsUntilRinging) {
    pattern_state_ = State::ringing;
  }
}

}  // namespace phasor::waves
