#include "app/play/measurement_reader.h"

#include <algorithm>

#include "sim/waves/advice.h"

namespace phasor::play {
namespace {

constexpr std::size_t kLongestHistory = 4096;

void add_theory(const document::Setup& setup, const waves::Monitor& monitor, Plot& plot) {
  const waves::Column& x = plot.curve.x;
  for (const waves::Guide& guide : setup.waves()->guides) {
    if (!guide.curve || guide.monitor != monitor.name) continue;
    const Expression& formula = *guide.curve;
    plot.theory.clear();
    for (const double value : x.values) {
      const std::array<Expression::Local, 1> local{{{"x", {value, x.dimension}}}};
      plot.theory.push_back(formula.evaluate(setup.scope, local).value);
    }
  }
  for (const waves::Check& check : setup.waves()->checks) {
    const bool in_range =
        !x.values.empty() && check.theory.value >= x.values.front() && check.theory.value <= x.values.back();
    // A check that is a place on the x axis is marked there; one that is a distance between places is not.
    if (in_range && check.measure.uses(monitor.name) && check.theory.dimension == x.dimension &&
        check.measure.is_call_of({"peak", "dip", "resonance"})) {
      plot.marks.push_back(check.theory.value);
    }
  }
}

}  // namespace

void MeasurementReader::forget(double time) {
  changed_at_ = time;
  history_.clear();
  last_.reset();
  held_.reset();
}

void MeasurementReader::hold(const waves::Run& run, const document::Setup& setup) {
  Measurements whole = *read(run, setup, 1);
  for (CheckReading& check : whole.checks) check.steady = true;
  held_ = std::make_shared<const Measurements>(std::move(whole));
}

// Once the whole pattern has settled; or, where it never does, once the number has held for as long as a wave takes to
// cross.
bool MeasurementReader::is_steady(const waves::Run& run, std::size_t check, double tolerance) const {
  const waves::Settling* settling = run.instruments().settling();
  if (settling && settling->state() == waves::Settling::State::settled) return true;
  const double crossing = crossing_time(run.scene());
  if (run.time() - changed_at_ < automatic_duration(run.scene())) return false;
  const double now = history_.back().values[check];
  for (const Moment& moment : history_ | std::views::reverse) {
    if (!(std::abs(moment.values[check] - now) <= tolerance / 8)) return false;
    if (moment.time < run.time() - crossing) return true;
  }
  return history_.size() == kLongestHistory;
}

std::shared_ptr<const Measurements> MeasurementReader::read(const waves::Run& run, const document::Setup& setup,
                                                            double share_of_time) {
  if (last_ && share_of_time < 1 && cost_ > 0.001 && since_reading_.seconds() * share_of_time < cost_) return last_;
  since_reading_ = {};
  const waves::Readings readings = read_monitors(run);
  const std::vector<waves::Monitor>& monitors = run.scene().monitors;
  const std::vector<waves::Check>& checks = setup.waves()->checks;
  const Scope scope = measuring_scope(setup.scope, monitors, readings);
  if (!history_.empty() && history_.back().values.size() != checks.size()) history_.clear();
  if (history_.size() == kLongestHistory) history_.pop_front();
  history_.push_back({run.time(), {}});
  for (const waves::Check& check : checks) history_.back().values.push_back(check.measure.evaluate(scope).value);

  auto measured = std::make_shared<Measurements>();
  for (std::size_t i = 0; i < checks.size(); ++i)
    measured->checks.push_back({checks[i].name, history_.back().values[i], is_steady(run, i, checks[i].tolerance)});
  for (std::size_t i = 0; i < monitors.size(); ++i) {
    for (const waves::Curve& curve : readings[i]) {
      if (curve.style == waves::Curve::Style::hidden) continue;
      Plot& plot = measured->plots.emplace_back(Plot{curve});
      if (&curve == &principal(readings[i])) add_theory(setup, monitors[i], plot);
      constexpr double kPeriodsShown = 12;
      if (curve.x.dimension == kTime && monitors[i].type == waves::Monitor::Type::probe) {
        plot.span = (run.scene().has_pulse() ? 8 : 1) * kPeriodsShown * reference_period(run.scene());
      }
    }
  }
  if (held_) measured->checks = held_->checks;
  for (std::size_t i = 0; held_ && i < std::min(held_->plots.size(), measured->plots.size()); ++i) {
    if (held_->plots[i].curve.x.dimension == kFrequency) measured->plots[i] = held_->plots[i];
  }
  cost_ = since_reading_.seconds();
  return last_ = measured;
}

}  // namespace phasor::play
