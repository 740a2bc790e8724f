#include "app/engine/measurement_reader.h"

#include "sim/waves/solver/finish.h"

namespace phasor::engine {
namespace {

void add_theory(const document::Setup& setup, const waves::Monitor& monitor, Plot& plot) {
  const waves::Column& x = plot.curve.x;
  for (const waves::Guide& guide : setup.any_waves()->guides) {
    if (!guide.curve || guide.monitor != monitor.name) continue;
    const Expression& formula = *guide.curve;
    plot.theory.clear();
    for (const double value : x.values) {
      const std::array<Expression::Local, 1> local{{{"x", {value, x.dimension}}}};
      plot.theory.push_back(formula.evaluate(setup.scope, local).value);
    }
  }
  // A check that is a place on the x axis is marked there; one that is a distance between places is not.
  bool has_origin = false;
  for (const waves::Check& check : setup.any_waves()->checks) {
    const std::optional<waves::AxisShift> axis =
        axis_of(check, setup.scope, setup.any_waves()->scene.monitors, monitor);
    if (!axis) continue;
    if (!std::exchange(has_origin, true) && x.dimension != kFrequency) plot.shift = *axis;
    const double place = axis->origin + axis->sense * check.theory.value;
    const bool is_within = !x.values.empty() && place >= x.values.front() && place <= x.values.back();
    if (is_within || (plot.curve.style == waves::Curve::Style::stems && std::isfinite(place)))
      plot.marks.push_back(place);
  }
}

// The measure is tried with a made-up reading, to see if it leaves that as it is.
std::optional<waves::Column> column_read_by(const waves::Check& check, Scope scope,
                                            const std::vector<waves::Monitor>& monitors,
                                            const waves::Readings& readings) {
  constexpr double kMadeUp = 0.37;
  for (const char* name : {"at", "highest"})
    scope.functions[name].call = [](std::span<const Quantity> /*x*/) { return Quantity{kMadeUp, kNumber}; };
  const auto monitor =
      std::ranges::find_if(monitors, [&](const waves::Monitor& each) { return check.measure.uses(each.name); });
  if (monitor == monitors.end() || check.measure.evaluate(scope).value != kMadeUp) return std::nullopt;
  waves::Column column = principal(readings[monitor - monitors.begin()]).y.front();
  column.values.clear();
  return column;
}

}  // namespace

Measurements measurements_of(const document::Setup& setup, const waves::Scene& scene, const waves::Readings& readings,
                             const Scope& scope, bool steady) {
  const std::vector<waves::Monitor>& monitors = scene.monitors;
  Measurements measured;
  for (const waves::Check& check : setup.any_waves()->checks)
    measured.checks.push_back(
        {check.name, check.measure.evaluate(scope).value, steady, column_read_by(check, scope, monitors, readings)});
  for (std::size_t i = 0; i < monitors.size(); ++i) {
    for (const waves::Curve& curve : readings[i]) {
      if (curve.style == waves::Curve::Style::hidden) continue;
      Plot& plot = measured.plots.emplace_back(Plot{.curve = curve, .is_shown = monitors[i].is_plotted});
      if (curve.x.dimension == kFrequency) plot.speed = scene.domain.nominal_speed();
      if (&curve != &principal(readings[i])) continue;
      add_theory(setup, monitors[i], plot);
      if (scene.domain.wave == waves::Wave::sound && monitors[i].as<waves::ProbeMonitor>()) plot.probe = monitors[i].id;
    }
  }
  return measured;
}

void MeasurementReader::forget(double time) {
  changed_at_ = time;
  last_.reset();
  held_.reset();
}

void MeasurementReader::hold(const waves::Run& run, const document::Setup& setup) {
  Measurements whole = *read(run, setup, 1);
  for (figure::CheckReading& check : whole.checks) check.steady = true;
  held_ = std::make_shared<const Measurements>(std::move(whole));
}

// As `run` judges it. A scene that has no steady state, or no monitor that waits for one, is read after its duration.
bool MeasurementReader::is_steady(const waves::Run& run) const {
  using State = waves::Settling::State;
  const waves::Settling* settling = run.instruments().settling();
  if (run.is_surveying()) return false;
  if (settling && settling->state() == State::settled) return true;
  if (std::ranges::all_of(run.scene().monitors, &waves::Monitor::as<waves::BandsMonitor>)) return true;
  const bool waits = settling && settling->state() != State::never && waves::awaits_settling(run.scene());
  return !waits && run.time() - changed_at_ >= run.scene().duration;
}

std::shared_ptr<const Measurements> MeasurementReader::read(const waves::Run& run, const document::Setup& setup,
                                                            double share_of_time) {
  if (last_ && share_of_time < 1 && cost_ > 0.001 && since_reading_.seconds() * share_of_time < cost_) return last_;
  since_reading_ = {};
  const waves::Readings readings = read_monitors(run);
  const Scope scope = measuring_scope(setup.scope, run.scene().monitors, readings);
  auto measured = std::make_shared<Measurements>(measurements_of(setup, run.scene(), readings, scope, is_steady(run)));
  // Until the waves have arrived, a missing value is no problem.
  if (is_steady(run) || run.time() - changed_at_ >= run.scene().duration)
    measured->problems = problems_in(run.scene(), readings);
  if (held_) measured->checks = held_->checks;
  if (held_) measured->problems = held_->problems;
  for (std::size_t i = 0; held_ && i < std::min(held_->plots.size(), measured->plots.size()); ++i) {
    if (held_->plots[i].curve.x.dimension == kFrequency) measured->plots[i] = held_->plots[i];
  }
  cost_ = since_reading_.seconds();
  return last_ = measured;
}

}  // namespace phasor::engine
