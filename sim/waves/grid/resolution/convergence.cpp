#include "sim/waves/grid/resolution/convergence.h"

#include <fmt/format.h>

#include "sim/waves/grid/memory.h"
#include "sim/waves/grid/resolution/cells.h"

namespace phasor::waves {
namespace {

constexpr double kCoarser = 1.5;
constexpr double kAim = 0.008;     // the error that is good enough
constexpr double kPromise = 0.02;  // and that which must be told of
constexpr double kUseless = 0.2;
constexpr double kSpectralShift = 0.001;  // a feature that moves by this share of its frequency is still the same

// The furthest that the fine spectrum lies outside what the coarse one does nearby.
double distance_from_spectrum(const Metrics& coarse, std::size_t at, double value) {
  const std::vector<double>& x = coarse.frequencies;
  double low = coarse.all[at].value;
  double high = low;
  for (const int way : {-1, 1}) {
    for (std::size_t i = at, next = at + way; next < x.size(); i = next, next += way) {
      const double share = std::min(1.0, (kSpectralShift * x[at] - std::abs(x[i] - x[at])) / std::abs(x[next] - x[i]));
      const double there = std::lerp(coarse.all[i].value, coarse.all[next].value, share);
      low = std::min(low, there);
      high = std::max(high, there);
      if (!(share == 1)) break;
    }
  }
  return std::max({0.0, low - value, value - high});
}

// Each mode against the nearest on the other grid.
double resonances_moved(const Metrics& coarse, const Metrics& fine) {
  double most = fine.all.empty() || coarse.all.empty() ? NAN : 0;
  for (std::size_t i = 0; i < fine.all.size() && !coarse.all.empty(); i += 2) {
    std::size_t nearest = 0;
    for (std::size_t j = 0; j < coarse.all.size(); j += 2) {
      if (std::abs(coarse.all[j].value - fine.all[i].value) < std::abs(coarse.all[nearest].value - fine.all[i].value))
        nearest = j;
    }
    const double shift = std::abs(coarse.all[nearest].value / fine.all[i].value - 1);
    // One that the other grid lacks has only crossed the end of the band, or the threshold.
    if (shift > 0.03) continue;
    const Metrics::Metric& loss = fine.all[i + 1];
    most = std::max({most, shift, (std::abs(coarse.all[nearest + 1].value - loss.value) - 1e-6) / (3 * loss.value)});
  }
  return most;
}

double moved(const Metrics& coarse, const Metrics& fine) {
  constexpr double kFaintestShare = 3;  // times the noise, over the aim
  if (fine.kind == Metrics::Kind::resonances) return resonances_moved(coarse, fine);
  double most = NAN;
  for (std::size_t i = 0; i < std::min(coarse.all.size(), fine.all.size()); ++i) {
    const auto [value, scale, noise] = fine.all[i];
    const double distance = fine.kind == Metrics::Kind::spectrum ? distance_from_spectrum(coarse, i, value)
                                                                 : std::abs(value - coarse.all[i].value);
    const double against =
        std::max({scale * (fine.kind == Metrics::Kind::pattern ? 1.5 : 1), fine.null, kFaintestShare * noise / kAim});
    if (!std::isnan(value + coarse.all[i].value)) most = std::fmax(most, distance > 0 ? distance / against : 0);
  }
  return most;
}

// The error falls as the square of the cell.
std::vector<Movement> errors_of(const Run& coarse, const Run& fine, double ratio) {
  std::vector<Movement> errors = movements(coarse, fine);
  for (Movement& each : errors) each.share = std::isnan(each.share) ? 0 : each.share / (ratio * ratio - 1);
  return errors;
}

// Of the same run on cells that many times finer; infinite if there would be too many.
double work_at(const FinishedRun& last, double factor) {
  const Grid& coarse = last.run->grid();
  if (std::max(coarse.x.total, coarse.y.total) * factor > Grid::kLongestSide / 2.0) return HUGE_VAL;
  const Scene finer = with_finer_cells(last.run->scene(), factor);
  if (finer.domain.size.x * finer.domain.size.y >
      2 * kMostChosenCells * std::pow(finer.domain.cell, 2) * finer.domain.stretch.x * finer.domain.stretch.y)
    return HUGE_VAL;
  return work_per_step(finer, Grid(finer)) * static_cast<double>(last.run->step()) * factor;
}

// How many times finer the next run should be; 1 if there should be none.
double next_factor(const FinishedRun& last, double error) {
  constexpr double kLeastFactor = 1.3;
  // A thin part's error may fall more slowly than is assumed, so while it costs next to nothing the aim is higher.
  if (error <= kAim) return error > kAim / 4 && work_at(last, 2) < kCheapWork ? 2 : 1;
  // In quarters, since the error's last digits differ from one system to another, and the grid should not.
  double factor = std::clamp(std::round(4 * std::sqrt(error / (0.7 * kAim))) / 4, kLeastFactor, 3.0);
  // An error that is within the promise already is not worth a long wait.
  const double budget = error < 0.7 * kPromise ? kMostChosenWork / 10 : kMostChosenWork;
  while (factor >= kLeastFactor && work_at(last, factor) > budget) factor /= 1.1;
  return factor >= kLeastFactor ? factor : 1;
}

// With a given duration, the readings are what they are at its end.
bool has_readings(const FinishedRun& outcome) { return outcome.settled || outcome.run->scene().duration_is_given; }

// Returns false, and changes nothing, if the finer run does not settle.
bool refine(Processor& processor, double factor, const RunWatcher& watcher, FinishedRun& outcome,
            std::vector<Movement>& errors) {
  constexpr double kPatience = 6;  // times as long as the coarser run took to settle
  const double latest = kPatience * outcome.run->time();
  FinishedRun finer = finish(processor, with_finer_cells(outcome.run->scene(), factor), watcher, latest);
  if (!has_readings(finer)) return false;
  errors = errors_of(*outcome.run, *finer.run, factor);
  outcome = std::move(finer);
  return true;
}

void tell_of(const std::vector<Movement>& errors, FinishedRun& outcome) {
  const Scene& scene = outcome.run->scene();
  for (const Movement& error : errors) {
    if (error.share <= kPromise) continue;
    const bool useless = error.is_single && error.share > kUseless;
    outcome.warnings.push_back(
        fmt::format("monitor '{}': its reading still depends on the cell, by about {:.0f}%{}, and finer cells would "
                    "take too long unasked; set domain.cell to {} and wait",
                    error.monitor, 100 * error.share, useless ? ", so it has no value" : "",
                    format_quantity(rounded_down(scene.domain.cell / std::sqrt(error.share / kAim)), kLength)));
    const auto monitor = std::ranges::find(scene.monitors, error.monitor, &Monitor::name);
    if (useless) drop_values(*monitor, outcome.readings[monitor - scene.monitors.begin()]);
  }
}

// What is absorbed is a difference of readings, and a weak loss is in their last digits.
void tell_of_weak_loss(FinishedRun& outcome) {
  const Scene& scene = outcome.run->scene();
  // Nobody means glass to absorb.
  const auto is_meant = [&](const Material& material) {
    const std::complex<double> index = material.index(1 / reference_period(scene));
    return material.has_memory() && (material.name.empty() || index.imag() > 1e-3 * index.real());
  };
  if (!is_meant(scene.background) && std::ranges::none_of(scene.objects, is_meant, &Object::material)) return;
  const auto is_weak = [&](const Metrics::Metric& absorbed) {
    return absorbed.value != 0 && absorbed.scale > absorbed.noise && absorbed.scale < 25 * absorbed.noise;
  };
  for (const Metrics& metrics : metrics_of(*outcome.run)) {
    if (metrics.kind != Metrics::Kind::balance || std::ranges::none_of(metrics.all, is_weak)) continue;
    outcome.warnings.emplace_back(
        "what is absorbed is only a few millionths of the power, which single precision gives only roughly; the "
        "readings themselves hold");
    return;
  }
}

}  // namespace

std::vector<Movement> movements(const Run& coarse_run, const Run& fine_run) {
  const std::vector<Metrics> coarse = metrics_of(coarse_run);
  const std::vector<Metrics> fine = metrics_of(fine_run);
  std::vector<Movement> found;
  for (std::size_t i = 0; i < std::min(coarse.size(), fine.size()); ++i) {
    const double share = moved(coarse[i], fine[i]);
    const auto own = std::ranges::find(found, fine[i].monitor, &Movement::monitor);
    if (own == found.end()) {
      found.push_back({fine[i].monitor, share, fine[i].kind == Metrics::Kind::values});
    } else {
      own->share = std::fmax(own->share, share);
    }
  }
  return found;
}

FinishedRun converge(Processor& processor, const Scene& scene, const RunWatcher& watcher) {
  if (scene.cell_is_given || !scene.has_converging_monitor() || !scene.unresolved.empty())
    return finish(processor, scene, watcher);
  FinishedRun outcome = finish(processor, with_detail(scene, 1), watcher);
  std::vector<Movement> errors;
  // Where it costs next to nothing, the second grid is a finer one, which leaves less to chance.
  const bool is_cheap = has_readings(outcome) && work_at(outcome, 2) < kCheapWork;
  const bool refined = is_cheap && refine(processor, 2, watcher, outcome, errors);
  if (!refined && has_readings(outcome)) {
    const FinishedRun coarse = finish(processor, with_finer_cells(outcome.run->scene(), 1 / kCoarser), watcher);
    errors = errors_of(*coarse.run, *outcome.run, kCoarser);
  }
  while (!errors.empty()) {
    const double factor = next_factor(outcome, std::ranges::max(errors, {}, &Movement::share).share);
    if (factor == 1 || !refine(processor, factor, watcher, outcome, errors)) break;
  }
  if (scene.detail != 1) {
    const Scene asked = with_detail(outcome.run->scene(), scene.detail);
    outcome = {};
    outcome = finish(processor, asked, watcher);
    for (Movement& error : errors) error.share /= scene.detail * scene.detail;
  }
  tell_of(errors, outcome);
  if (scene.is_lossy() && has_readings(outcome)) tell_of_weak_loss(outcome);
  return outcome;
}

}  // namespace phasor::waves
