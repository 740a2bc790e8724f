#include "app/engine/space_player.h"

#include "app/engine/measurement_reader.h"

#include "sim/waves3d/theory/theory.h"

namespace phasor::engine {

void SpacePlayer::follow(const waves3d::Scene& scene, int start, waves3d::Care care) {
  constexpr std::size_t kProbeSamples = 200000;
  if (std::exchange(start_, start) == start && run_ && run_->fits(scene)) {
    if (scene != run_->scene() || (care == waves3d::Care::full && run_->care() != care)) run_->update(scene, care);
    return;
  }
  run_.reset();
  run_ = std::make_unique<waves3d::Run>(processor_, scene, waves3d::RunOptions{.probe_samples = kProbeSamples});
  seconds_per_step_ = run_->grid().cells() / (processor_.is_cuda() ? 1e10 : 2e8);
}

void SpacePlayer::advance(std::int64_t steps) {
  if (steps <= 0) return;
  const Stopwatch clock;
  run_->advance(steps);
  processor_.finish();
  seconds_per_step_ = std::lerp(seconds_per_step_, clock.seconds() / static_cast<double>(steps), 0.3);
}

bool SpacePlayer::is_steady() const {
  const std::optional<double> duration = run_->scene().duration;
  return run_->has_settled() || (duration && run_->age() >= *duration);
}

RunReport SpacePlayer::observe(const document::Setup& setup) const {
  const waves::Readings readings = run_->readings();
  const Scope scope = waves3d::measuring_scope(setup.scope, run_->scene(), readings);
  auto measured =
      std::make_shared<Measurements>(measurements_of(setup, setup.any_waves()->scene, readings, scope, is_steady()));
  if (run_->age() > run_->scene().usual_duration()) measured->problems = waves3d::problems_in(readings);
  return {measured};
}

void SpacePlayer::serve(const Order& order, picture::Pixel* pixels, Report& report) {
  const document::SpaceSetup& setup = *order.setup->space();
  follow(setup.scene, order.start, order.dragging ? waves3d::Care::quick : waves3d::Care::full);
  const double steps_per_period = 1 / (setup.scene.frequency() * run_->grid().dt);

  const bool hurries = setup.flat.settle && order.seconds > 0 && !order.dragging && !order.exact && !is_steady();
  // In seconds. On a CPU, the pictures must not take most of the wait for a steady pattern.
  const double on_cpu = hurries ? std::clamp(3 * seconds_per_picture_, 0.045, 0.2) : (order.dragging ? 0.015 : 0.045);
  const double on_gpu = order.dragging ? 0.004 : 0.008;
  const double most_steps = std::max(1.0, (processor_.is_cuda() ? on_gpu : on_cpu) / seconds_per_step_);
  const double wanted = hurries ? 1e3 : setup.flat.speed * (order.exact ? order.seconds : std::min(order.seconds, 0.2));
  // A frame with less than a whole period's steps to spend still spends them all.
  advance(order.steps +
          (hurries && most_steps < 1.1 * steps_per_period
               ? static_cast<std::int64_t>(most_steps)
               : pacer_.steps(wanted, order.exact ? HUGE_VAL : most_steps / steps_per_period, steps_per_period)));

  constexpr double kCpuPixels = 5e5;
  constexpr double kCpuRays = 4e4;
  const bool is_lean = !processor_.is_cuda() && !order.exact && (order.seconds > 0 || order.dragging);
  const double shrink = is_lean ? std::min(1.0, std::sqrt(kCpuPixels / static_cast<double>(order.room.pixels()))) : 1;
  report.painted = {std::max(1, static_cast<int>(order.room.width * shrink)),
                    std::max(1, static_cast<int>(order.room.height * shrink))};
  const Stopwatch painting;
  volume::VolumeView view = setup.view;
  view.orbit = order.orbit;
  picture_.paint(*run_, view, view.pattern ? run_->readings() : waves::Readings(), {pixels, report.painted},
                 processor_.is_cuda() ? HUGE_VAL : kCpuRays * (is_lean ? 1 : 6));
  seconds_per_picture_ = painting.seconds();
  report.runs = {observe(*order.setup)};
  report.time = report.latest = run_->time();
  report.settling = is_steady() ? waves::Settling::State::settled : waves::Settling::State::changing;
}

Task<> SpacePlayer::play(const document::Setup& setup, double seconds) {
  constexpr std::int64_t kSlice = 16;
  follow(setup.space()->scene, start_);
  owed_seconds_ += seconds;
  const std::int64_t steps = std::llround(owed_seconds_ / run_->grid().dt);
  owed_seconds_ -= static_cast<double>(steps) * run_->grid().dt;
  for (std::int64_t done = 0; done < steps; done += kSlice) {
    advance(std::min(kSlice, steps - done));
    co_yield static_cast<double>(done) / static_cast<double>(steps);
  }
  co_return {};
}

std::vector<picture::Pixel> SpacePlayer::print(const document::Setup& setup, picture::Size size) {
  const Buffer<picture::Pixel> canvas(processor_, size.pixels());
  picture_.paint(*run_, setup.space()->view, run_->readings(), {canvas.data(), size});
  return canvas.read();
}

}  // namespace phasor::engine
