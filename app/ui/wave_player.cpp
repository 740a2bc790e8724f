#include "app/ui/wave_player.h"

#include "sim/core/stopwatch.h"
#include "sim/waves/advice.h"
#include "sim/waves/readings.h"

namespace phasor::ui {
namespace {

constexpr std::size_t kProbeSamples = 8192;
constexpr double kLongestGap = 0.1;    // seconds; after a longer stall the waves do not leap
constexpr double kCpuSeconds = 0.025;  // of stepping for one frame
constexpr double kGpuSeconds = 0.013;

}  // namespace

void WavePlayer::follow(const Order& order, Report& report) {
  const waves::Scene& scene = order.setup->waves()->scene;
  const bool restart = order.start != start_;
  start_ = order.start;
  if (run_ && !restart && run_->fits(scene)) {
    if (scene != run_->scene()) run_->update(scene);
    return;
  }
  if (run_ && !restart) report.notice = "That change needs another grid, so the waves start again.";
  run_.reset();
  run_ = std::make_unique<waves::Run>(processor_, scene, waves::RunOptions{.probe_samples = kProbeSamples});
  seconds_per_step_ = 2e-9 * static_cast<double>(run_->grid().plane_size());
}

void WavePlayer::play(double seconds, double speed) {
  const double steps_per_period = waves::reference_period(run_->scene()) / run_->grid().dt;
  const double affordable = std::max(1.0, (processor_.is_cuda() ? kGpuSeconds : kCpuSeconds) / seconds_per_step_);
  const std::int64_t steps =
      pacer_.steps(speed * std::min(seconds, kLongestGap), affordable / steps_per_period, steps_per_period);
  if (steps == 0) return;
  const Stopwatch watch;
  run_->advance(steps);
  processor_.finish();
  seconds_per_step_ += (watch.seconds() / static_cast<double>(steps) - seconds_per_step_) / 3;
}

void WavePlayer::serve(const Order& order, picture::Pixel* pixels, Report& report) {
  const document::WaveSetup& setup = *order.setup->waves();
  follow(order, report);
  run_->advance(order.steps);
  play(order.seconds, setup.speed);

  const waves::Grid& grid = run_->grid();
  const picture::Size cells{grid.x.visible, grid.y.visible};
  // A very coarse grid is enlarged before it is coloured, or the colours between its cells would be muddy.
  constexpr int kFewestPixels = 640;
  const int zoom = std::max(1, kFewestPixels / std::max(cells.width, cells.height));
  report.painted = {std::min(cells.width * zoom, order.room.width), std::min(cells.height * zoom, order.room.height)};
  picture::paint_waves(*run_, setup.view, {pixels, report.painted});

  report.waves.time = run_->time();
  report.waves.cells = cells;
  for (const waves::Monitor& monitor : setup.scene.monitors) {
    for (waves::Curve& curve : waves::read_monitor(*run_, monitor)) report.waves.curves.push_back(std::move(curve));
  }
}

}  // namespace phasor::ui
