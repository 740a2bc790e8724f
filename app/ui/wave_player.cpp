#include "app/ui/wave_player.h"

#include "sim/core/stopwatch.h"
#include "sim/waves/advice.h"
#include "sim/waves/monitors/readings.h"

namespace phasor::ui {
namespace {

constexpr std::size_t kProbeSamples = 16384;
constexpr double kLongestGap = 0.1;    // seconds; after a longer stall the waves do not leap
constexpr double kCpuSeconds = 0.025;  // of stepping for one frame
constexpr double kGpuSeconds = 0.013;
// A pattern that settles within this is never shown unfinished.
constexpr double kSettleSeconds = 0.07;

}  // namespace

void WavePlayer::follow(const Order& order, Report& report) {
  const waves::Scene& scene = order.setup->waves()->scene;
  const bool restart = order.start != start_;
  start_ = order.start;
  if (run_ && !restart && run_->fits(scene)) {
    if (scene == run_->scene()) return;
    run_->update(scene);
    reader_.forget(run_->time());
    return;
  }
  if (run_ && !restart) report.notice = "That change needs another grid, so the waves start again.";
  run_.reset();
  reader_.forget(0);
  run_ = std::make_unique<waves::Run>(processor_, scene, waves::RunOptions{.probe_samples = kProbeSamples});
  seconds_per_step_ = 2e-9 * static_cast<double>(run_->grid().plane_size());
}

double WavePlayer::steps_per_period() const { return waves::reference_period(run_->scene()) / run_->grid().dt; }

void WavePlayer::settle() {
  const waves::Settling& settling = *run_->instruments().settling();
  // A scene that rings on must not make the window sluggish for as long as it does.
  const double allowed = settling.state() == waves::Settling::State::ringing ? kGpuSeconds : kSettleSeconds;
  const double steps = std::min(static_cast<double>(settling.interval()), allowed / 2 / seconds_per_step_);
  for (const Stopwatch watch; settling.watching() && watch.seconds() < allowed;) {
    const Stopwatch chunk;
    const std::int64_t taken = steps_per_period() < 1e4
                                   ? pacer_.skip(std::max(1.0, steps / steps_per_period()), steps_per_period())
                                   : std::llround(steps) + 1;
    run_->advance(taken);
    processor_.finish();
    seconds_per_step_ = chunk.seconds() / static_cast<double>(taken);
  }
}

void WavePlayer::play(double seconds, double speed) {
  const double affordable = std::max(1.0, (processor_.is_cuda() ? kGpuSeconds : kCpuSeconds) / seconds_per_step_);
  const std::int64_t steps =
      pacer_.steps(speed * std::min(seconds, kLongestGap), affordable / steps_per_period(), steps_per_period());
  if (steps == 0) return;
  const Stopwatch watch;
  run_->advance(steps);
  processor_.finish();
  seconds_per_step_ += (watch.seconds() / static_cast<double>(steps) - seconds_per_step_) / 3;
}

void WavePlayer::serve(const Order& order, picture::Pixel* pixels, Report& report) {
  const document::WaveSetup& setup = *order.setup->waves();
  follow(order, report);
  run_->keep_averages(setup.view.needs_averages());
  run_->watch_settling(setup.settle || !setup.checks.empty());
  if (setup.settle && order.seconds > 0) settle();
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
  report.waves.measured = reader_.read(*run_, *order.setup, order.seconds == 0);
  report.waves.arrows = picture::arrow_strokes(*run_, setup.view);
  report.waves.warnings = run_->warnings();
  for (const waves::Emitter& emitter : run_->emitters()) {
    if (const auto place = emitter.position()) report.waves.travellers.push_back(*place);
  }
  if (const waves::Settling* settling = run_->instruments().settling()) {
    report.waves.settling = settling->state();
    report.waves.unsettled = settling->remaining();
  }
}

}  // namespace phasor::ui
