#include "app/engine/reading_sweep.h"

#include "app/scene/document/edits.h"
#include "app/scene/space/space_setup.h"
#include "sim/waves/solver/finish.h"
#include "sim/waves3d/solver/finish.h"
#include "sim/waves3d/theory/theory.h"

namespace phasor::engine {
namespace {

constexpr const char* kOfTheory = " (theory)";
constexpr const char* kOfScan = ".scan";

std::vector<double> places_along(const document::Slider& slider) {
  std::vector<double> places;
  for (int i = 0; i < ReadingSweep::kPlaces; ++i) {
    const double place = std::lerp(slider.low, slider.high, i / (ReadingSweep::kPlaces - 1.0));
    places.push_back(slider.step > 0 ? std::round(place / slider.step) * slider.step : place);
  }
  places.erase(std::ranges::unique(places).begin(), places.end());
  return places;
}

waves::Summary summary_of(const waves::Monitor& monitor, const waves::Curve& curve, const waves::Scene& scene) {
  return std::visit([&](const auto& kind) { return kind.summary(curve, scene); }, monitor.kind);
}

// The column of a monitor's curve whose unit that number of its summary has.
waves::Column column_for(const std::string& what, const waves::Curve& curve) {
  waves::Column column = what == curve.x.name || what == "peak_" + curve.x.name ? curve.x : curve.y.front();
  if (what == curve.y.back().name) column = curve.y.back();
  column.name = what;
  return column;
}

// Of a monitor in three dimensions: those of its columns that have a value for each frequency.
std::span<const waves::Column> spectra_of(const document::Setup& setup, const waves::Readings& readings,
                                          std::size_t monitor) {
  if (!setup.any_waves()->scene.monitors[monitor].as<waves::FluxMonitor>()) return {};
  return readings[monitor][0].y;
}

// A small run leaves most of a GPU idle. But with more than three at once, the window's own run misses frames.
int usual_workers(Backend backend) {
  return has_threads() ? std::min(usable_cores(), backend == Backend::cuda ? 3 : 10) : 1;
}

}  // namespace

waves::Summary tabulate(const document::Setup& setup, const waves::Readings& readings) {
  const waves::Scene& scene = setup.any_waves()->scene;
  const Scope scope = setup.space() ? measuring_scope(setup.scope, setup.space()->scene, readings)
                                    : measuring_scope(setup.scope, scene.monitors, readings);
  waves::Summary row;
  for (const waves::Check& check : setup.any_waves()->checks) {
    row.emplace_back(check.name, check.measure.evaluate(scope).value);
    row.emplace_back(check.name + kOfTheory, check.theory.value);
  }
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (setup.space()) {
      for (const waves::Column& column : spectra_of(setup, readings, i))
        row.emplace_back(readings[i][0].name + "." + column.name, column.values.at(column.values.size() / 2));
      continue;
    }
    for (const auto& [what, value] : summary_of(scene.monitors[i], principal(readings[i]), scene))
      row.emplace_back(scene.monitors[i].name + "." + what, value);
  }
  return row;
}

ReadingSweep::ReadingSweep(Backend backend, document::Document scene, const document::Setup& setup,
                           document::Slider slider, int workers)
    : scene_(std::move(scene)),
      slider_(std::move(slider)),
      cell_(document::RunningCell::of(setup.any_waves()->scene, false)),
      places_(places_along(slider_)),
      setups_(places_.size()) {
  scene_.root.erase(document::schema().compare.self.key);
  const std::vector<double> unknown(places_.size(), NAN);
  for (const waves::Check& check : setup.any_waves()->checks) {
    names_.push_back(check.name);
    columns_[check.name] = {"measured", "", check.theory.dimension, unknown, check.percent};
    if (!check.left_behind) columns_[check.name + kOfTheory] = columns_[check.name];
  }
  const waves::Scene& waves = setup.any_waves()->scene;
  for (const waves::Monitor& monitor : waves.monitors) {
    if (setup.space() || !waves.has_pulse() || !monitor.as<waves::ProbeMonitor>()) continue;
    scans_[monitor.name + kOfScan] = {waves.duration, std::vector<std::vector<double>>(places_.size())};
    names_.push_back(monitor.name + kOfScan);
  }
  for (int i = 0; i < (workers > 0 ? workers : usual_workers(backend)); ++i)
    workers_.emplace_back(backend, [this](Processor& processor) { return work(processor); }, 1);
}

ReadingSweep::~ReadingSweep() {
  for (auto& worker : workers_) worker.cancel();
}

std::shared_ptr<const document::Setup> ReadingSweep::setup_at(std::size_t place) {
  if (const std::scoped_lock lock(mutex_); setups_[place]) return setups_[place];
  document::Document scene = scene_;
  set_value(scene, document::schema().parameter.value.within(slider_.path),
            document::scalar(format_quantity(places_[place], slider_.value.dimension, 12)));
  try {
    auto setup = std::make_shared<const document::Setup>(resolve(scene, cell_));
    keep(place, tabulate(*setup, {}));
    const std::scoped_lock lock(mutex_);
    return setups_[place] = std::move(setup);
  } catch (const InputError&) {
    return nullptr;
  }
}

void ReadingSweep::keep(std::size_t place, const waves::Summary& row) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, value] : row) {
    if (const auto column = columns_.find(name); column != columns_.end()) column->second.values[place] = value;
  }
}

Task<> ReadingSweep::work(Processor& processor) {
  for (std::size_t turn = next_++; turn < 2 * places_.size(); turn = next_++) {
    const std::shared_ptr<const document::Setup> setup = setup_at(turn % places_.size());
    co_yield 0;
    if (turn < places_.size()) continue;
    if (setup) {
      Task<> running = setup->space() ? run_in_space(processor, *setup, turn % places_.size())
                                      : run_flat(processor, *setup, turn % places_.size());
      while (running.advance()) co_yield 0;
      running.finish();
    }
    ++finished_;
  }
  co_return {};
}

Task<> ReadingSweep::run_flat(Processor& processor, const document::Setup& setup, std::size_t place) {
  constexpr int kStepsBetweenFrames = 16;
  const waves::Scene& scene = setup.waves()->scene;
  Task<waves::FinishedRun> running =
      finishing(processor, scene, {}, HUGE_VAL, has_threads() ? waves::kBatchSteps : kStepsBetweenFrames);
  while (running.advance()) co_yield 0;
  waves::Readings readings;
  try {
    readings = running.finish().readings;
  } catch (const waves::Runaway&) {
    co_return {};  // that place is a gap in the curve
  }
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const waves::Curve& curve = principal(readings[i]);
    for (const auto& [what, value] : summary_of(scene.monitors[i], curve, scene))
      add_column(scene.monitors[i].name + "." + what, column_for(what, curve));
  }
  add_traces(place, readings);
  keep(place, tabulate(setup, readings));
  co_return {};
}

Task<> ReadingSweep::run_in_space(Processor& processor, const document::Setup& setup, std::size_t place) {
  waves3d::Run run(processor, setup.space()->scene);
  Task<waves3d::Outcome> running = finishing(run);
  while (running.advance()) co_yield 0;
  const waves::Readings readings = running.finish().readings;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    for (const waves::Column& column : spectra_of(setup, readings, i))
      add_column(readings[i][0].name + "." + column.name, column);
  }
  keep(place, tabulate(setup, readings));
  co_return {};
}

void ReadingSweep::add_column(const std::string& name, waves::Column column) {
  const std::scoped_lock lock(mutex_);
  column.values.assign(places_.size(), NAN);
  if (columns_.try_emplace(name, std::move(column)).second) names_.push_back(name);
}

void ReadingSweep::add_traces(std::size_t place, const waves::Readings& readings) {
  constexpr int kRows = 120;
  const std::scoped_lock lock(mutex_);
  for (const waves::Curve& curve : readings | std::views::join) {
    const auto scan = scans_.find(curve.name + kOfScan);
    for (int row = 0; scan != scans_.end() && row < kRows; ++row) {
      const double time = scan->second.duration * (row + 0.5) / kRows;
      const auto sample =
          static_cast<std::size_t>(std::ranges::lower_bound(curve.x.values, time) - curve.x.values.begin());
      scan->second.traces[place].push_back(sample < curve.x.values.size() ? curve.y[0].values[sample] : 0);
    }
  }
}

bool ReadingSweep::is_done() { return std::ranges::all_of(workers_, &BackgroundJob<std::monostate>::is_done); }

void ReadingSweep::wait() {
  for (const auto& worker : workers_) static_cast<void>(worker.result());
}

std::vector<std::string> ReadingSweep::readings() const {
  const std::scoped_lock lock(mutex_);
  return names_;
}

std::shared_ptr<const figure::Plot> ReadingSweep::plot(const std::string& reading, double slider_value) const {
  const std::scoped_lock lock(mutex_);
  const std::string name = std::ranges::count(names_, reading) > 0 || names_.empty() ? reading : names_.front();
  figure::Plot plot{.curve = {.name = name,
                              .x = {slider_.label, "", slider_.value.dimension, places_},
                              .y = {{.values = std::vector<double>(places_.size(), NAN)}}},
                    .marks = {slider_value},
                    .is_sweep = true};
  if (scans_.contains(name)) {
    plot.scan = scans_.at(name);
    plot.curve.y[0] = {"time", "", kTime, plot.curve.y[0].values};
  }
  if (columns_.contains(name)) plot.curve.y = {columns_.at(name)};
  if (columns_.contains(name + kOfTheory)) plot.theory = columns_.at(name + kOfTheory).values;
  return std::make_shared<const figure::Plot>(std::move(plot));
}

}  // namespace phasor::engine
