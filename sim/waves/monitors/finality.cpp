#include "sim/waves/monitors/finality.h"

namespace phasor::waves {
namespace {

constexpr double kTolerance = 1e-3;
constexpr double kGrowth = 0.08;  // of the time so far, from one verdict to the next

double change_between(const Metrics& before, const Metrics& now) {
  if (!now.is_ready || before.all.size() != now.all.size()) return 1;
  double change = 0;
  for (std::size_t i = 0; i < now.all.size(); ++i) {
    const auto [value, scale, noise] = now.all[i];
    const double difference = std::abs(value - before.all[i].value);
    if (std::isnan(difference) && !now.has_gaps) return 1;
    if (difference > noise) change = std::max(change, (difference - noise) / scale);
  }
  return std::min(change, 1.0);
}

}  // namespace

Finality::Finality(const Scene& scene, const Grid& grid, std::int64_t step)
    : windows_(scene),
      steady_(!scene.has_pulse()),
      dt_(grid.dt),
      earliest_(sending_time(scene) + longest_delay(scene)),
      edit_step_(step) {
  constexpr double kListening = 6;  // times the pulse's length
  if (scene.has_monitor_that(MonitorTraits::Records::ringing))
    listening_ = kListening * sending_time(scene) + crossing_time(scene);
  schedule(earliest_ / (1 + 2 * kGrowth));
}

int Finality::agreements() const { return is_due_ ? std::ranges::min(agreements_) : 0; }

int Finality::agreements(const std::string& monitor) const {
  const auto own = std::ranges::find(last_, monitor, &Metrics::monitor);
  return is_due_ && own != last_.end() ? agreements_[own - last_.begin()] : 0;
}

void Finality::schedule(double since_edit) {
  const auto steps = static_cast<std::int64_t>(std::min(since_edit / dt_, 1e15));
  next_ = ((edit_step_ + steps) / kWholePasses + 1) * kWholePasses;
}

void Finality::judge(std::vector<Metrics> now) {
  const double since_edit = static_cast<double>(next_ - edit_step_) * dt_;
  // Windows that have grown long are worth two.
  const int worth = steady_ && windows_.seconds(since_edit) > since_edit / 4 ? 2 : 1;
  change_ = 0;
  agreements_.resize(now.size());
  for (std::size_t i = 0; i < now.size(); ++i) {
    const double change = i < last_.size() ? change_between(last_[i], now[i]) : 1;
    agreements_[i] = change <= kTolerance ? agreements_[i] + worth : 0;
    change_ = std::max(change_, change);
  }
  last_ = std::move(now);
  is_due_ = since_edit >= earliest_;
  has_listened_ = since_edit >= listening_;
  // Each verdict must have a new window to look at.
  schedule(since_edit + std::max(kGrowth * since_edit, steady_ ? 1.05 * windows_.seconds(since_edit) : 0));
}

}  // namespace phasor::waves
