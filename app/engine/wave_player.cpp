#include "app/engine/wave_player.h"

#include "app/engine/pictures.h"
#include "sim/core/platform/system.h"
#include "sim/waves/solver/finish.h"

namespace phasor::engine {
namespace {

constexpr std::size_t kProbeSamples = 16384;
constexpr double kLongestGap = 0.1;    // seconds; after a longer stall the waves do not leap
constexpr double kCpuSeconds = 0.025;  // of stepping for one frame
constexpr double kGpuSeconds = 0.0146;
constexpr double kHiddenHandover = 1.09;  // times that, if the solver goes on while the picture changes hands
constexpr double kDragSeconds = 0.008;    // of editing and stepping together
// A pattern that settles within this is never shown unfinished.
constexpr double kSettleSeconds = 0.07;

// A very coarse grid is enlarged before it is coloured, or the colours between its cells would be muddy.
picture::Size picture_size(const waves::Grid& grid, const WaveOrder& order) {
  constexpr double kFewestPixels = 640;
  const Vec2 cells{grid.squares().x * order.part.size().x, grid.squares().y * order.part.size().y};
  const Vec2 pixels = cells * std::max(1.0, std::floor(kFewestPixels / std::max(cells.x, cells.y)));
  return {std::clamp(static_cast<int>(std::lround(pixels.x)), 1, order.room.width),
          std::clamp(static_cast<int>(std::lround(pixels.y)), 1, order.room.height)};
}

picture::WaveView view_for(const WaveOrder& order, const document::Setup& side) {
  return order.light ? side.waves()->view.on_white() : side.waves()->view;
}

}  // namespace

WavePlayer::Side::Side(Processor& processor, const waves::Scene& scene, std::size_t budget)
    : run(processor, scene, {.probe_samples = kProbeSamples}), timeline(run, budget) {}

void WavePlayer::start(const std::vector<const document::Setup*>& setups) {
  sides_.clear();
  return_free_memory();
  std::vector<std::unique_ptr<Side>> sides;
  const std::size_t budget = waves::Timeline::usual_budget(processor_) / setups.size();
  seconds_per_step_ = 0;
  for (const document::Setup* setup : setups) {
    sides.push_back(std::make_unique<Side>(processor_, setup->waves()->scene, budget));
    seconds_per_step_ += 2e-9 * static_cast<double>(sides.back()->run.grid().plane_size());
  }
  sides_ = std::move(sides);
  editing_ = repeating_ = false;
  stopped_.clear();
  target_ = 0;
}

void WavePlayer::follow(const Order& order, Report& report) {
  const std::vector<const document::Setup*> setups = order.setup->sides();
  const auto all = [&](const auto& holds) {
    return std::ranges::equal(sides_, setups, [&](const auto& side, const document::Setup* setup) {
      return holds(side->run, setup->waves()->scene);
    });
  };
  if (std::exchange(start_, order.start) != order.start || sides_.size() != setups.size()) return start(setups);
  if (all([](const waves::Run& run, const waves::Scene& scene) { return run.scene() == scene; })) return;
  if (!stopped_.empty()) return start(setups);
  if (!all([](const waves::Run& run, const waves::Scene& scene) { return run.fits(scene); })) {
    report.notice = "That change needs another grid, so the waves start again.";
    return start(setups);
  }
  for (std::size_t i = 0; i < sides_.size(); ++i) sides_[i]->run.update(setups[i]->waves()->scene);
  const bool restarted = std::ranges::any_of(sides_, [](const auto& side) { return side->run.step() == 0; });
  for (const auto& side : sides_) {
    if (restarted && side->run.step() > 0) side->run.restart();
    side->timeline.suspend();
    side->reader.forget(side->run.time());
  }
  target_ = 0;
  editing_ = true;
  repeating_ = false;
}

void WavePlayer::watch(const Order& order) {
  const std::vector<const document::Setup*> setups = order.setup->sides();
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    const document::WaveSetup& setup = *setups[i]->waves();
    setup.view.prepare(sides_[i]->run);
    sides_[i]->run.watch_settling(order.setup->waves()->settle || setup.repeat || !setup.checks.empty());
  }
}

double WavePlayer::steps_per_period() const { return waves::reference_period(lead().scene()) / lead().grid().dt; }

// Two runs keep the same time, though their steps may differ.
std::int64_t WavePlayer::step_beside(const Side& side, std::int64_t step) const {
  return std::llround(static_cast<double>(step) * (lead().grid().dt / side.run.grid().dt));
}

void WavePlayer::advance(std::int64_t steps) {
  const std::int64_t end = lead().step() + steps;
  const Stopwatch watch;
  for (const auto& side : sides_) side->timeline.advance(step_beside(*side, end) - side->run.step());
  if (steps == 0) return;
  processor_.finish();
  const double weight = steps < 32 ? 1.0 / 3 : 1;  // a few steps say little about many
  seconds_per_step_ += weight * (watch.seconds() / static_cast<double>(steps) - seconds_per_step_);
}

void WavePlayer::rewind_to(std::int64_t step) {
  const bool all_can = std::ranges::all_of(sides_, [](const auto& side) { return side->timeline.can_rewind(); });
  if (!all_can) return;
  const waves::Timeline& timeline = sides_.front()->timeline;
  target_ = std::clamp(step, timeline.earliest(), timeline.latest());
  sides_.front()->timeline.approach(target_);
  for (const auto& side : sides_) {
    side->timeline.approach(step_beside(*side, lead().step()));
    side->reader.forget(static_cast<double>(timeline.earliest()) * lead().grid().dt);
  }
}

void WavePlayer::replay(double seconds) {
  const Stopwatch watch;
  do {
    advance(std::clamp<std::int64_t>(target_ - lead().step(), 0, std::llround(seconds / 2 / seconds_per_step_) + 1));
  } while (lead().step() < target_ && watch.seconds() < seconds);
}

const waves::Settling* WavePlayer::least_settled() const {
  const waves::Settling* last = sides_.back()->run.instruments().settling();
  return last && last->watching() ? last : lead().instruments().settling();
}

// It takes whole periods. If `strict`, it takes none that would overrun.
void WavePlayer::settle(double seconds, bool strict) {
  for (const Stopwatch watch; least_settled()->watching() && watch.seconds() < seconds;) {
    const double affordable = (strict ? seconds - watch.seconds() : seconds / 2) / seconds_per_step_;
    if (strict && affordable < steps_per_period()) return;
    const double steps = std::min(static_cast<double>(least_settled()->interval()), affordable);
    advance(steps_per_period() < 1e4 ? pacer_.skip(std::max(1.0, steps / steps_per_period()), steps_per_period())
                                     : std::llround(steps) + 1);
  }
}

// At full speed the solver must not stand idle while the picture is shown, so some whole periods are left until then.
bool WavePlayer::play(double periods, double seconds, bool may_postpone) {
  constexpr double kFewestShared = 4;  // periods
  const double affordable = std::max(1.0, seconds / seconds_per_step_) / steps_per_period();
  const bool shared = may_postpone && periods > affordable && affordable >= kFewestShared;
  const double later = shared ? std::floor(affordable / 3) : 0;
  advance(pacer_.steps(periods - later, affordable * (shared ? kHiddenHandover : 1) - later, steps_per_period()));
  postponed_ = pacer_.skip(later, steps_per_period());
  return periods > affordable;
}

// The first time, it runs long enough to measure. After that it ends as soon as little is left to see.
void WavePlayer::repeat(const Order& order) {
  constexpr double kFaded = 0.1;
  const waves::Scene& scene = lead().scene();
  const bool sent = std::ranges::all_of(lead().emitters(), &waves::Emitter::finished);
  const bool faded = sent && (repeating_ ? least_settled()->remaining() < kFaded : !least_settled()->watching());
  // Its spectra will stand, so the first time they must be final.
  const bool waits =
      !repeating_ && !scene.duration_is_given && least_settled()->watching() && waves::awaits_settling(scene);
  if (!scene.has_pulse() || (!faded && (waits || lead().time() < scene.duration))) return;
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    if (!repeating_) sides_[i]->reader.hold(sides_[i]->run, *order.setup->sides()[i]);
    sides_[i]->run.restart();
    sides_[i]->timeline.begin();
  }
  repeating_ = true;
}

// The last picture stays, with the reason, until the scene changes or starts again.
void WavePlayer::unless_runaway(const std::function<void()>& work) {
  try {
    work();
  } catch (const waves::Runaway& runaway) {
    stopped_ = runaway.what();
    postponed_ = 0;
  }
}

void WavePlayer::catch_up() {
  if (postponed_ > 0) unless_runaway([&] { advance(std::exchange(postponed_, 0)); });
}

void WavePlayer::serve(const Order& order, picture::Pixel* pixels, Report& report) {
  unless_runaway([&] { proceed(order, report).finish(); });
  if (!std::ranges::all_of(sides_, [](const auto& side) { return std::isfinite(side->run.field_at({})); })) {
    report.notice = "The field grew past all bounds, so the waves start again.";
    std::fputs("phasor: the field is not finite\n", stderr);
    start(order.setup->sides());
    watch(order);
  }
  describe(order, pixels, report);
}

// A drag starts a band diagram again at every frame, so that waits for its end.
bool WavePlayer::survey(const Order& order, double seconds, Report& report) {
  bool is_left = false;
  for (const auto& side : sides_) {
    const Stopwatch watch;
    while (!order.dragging && watch.seconds() < seconds && side->run.survey()) {
    }
    is_left = is_left || side->run.is_surveying();
  }
  report.unfinished = report.unfinished || (is_left && !order.exact);
  return is_left && order.exact && !order.dragging;
}

Task<> WavePlayer::proceed(const Order& order, Report& report) {
  const Stopwatch frame;
  const document::WaveSetup& setup = *order.setup->waves();
  follow(order, report);
  // A drag is one edit, which ends when the user lets go.
  if (!order.dragging && std::exchange(editing_, false)) {
    for (const auto& side : sides_) side->timeline.begin();
  }
  if (order.time) rewind_to(std::llround(*order.time / lead().grid().dt));
  if (order.steps < 0) rewind_to(std::max(target_, lead().step()) + order.steps);
  watch(order);
  if (order.time || order.steps < 0) stopped_.clear();
  if (!stopped_.empty()) co_return {};
  const bool fresh = lead().step() == 0;
  const double usual = processor_.is_cuda() ? kGpuSeconds : kCpuSeconds;
  if (target_ > 0) replay(usual);
  report.unfinished = lead().step() < target_;
  if (!report.unfinished) {
    target_ = 0;
    advance(std::max(0, order.steps));
    const double seconds = order.dragging ? std::max(kDragSeconds / 4, kDragSeconds - frame.seconds()) : usual;
    report.saturated = order.exact ? play(setup.speed * order.seconds, HUGE_VAL, false)
                                   : play(setup.speed * std::min(order.seconds, kLongestGap), seconds, !order.dragging);
  }
  while (survey(order, usual, report)) co_yield 0;
  // Who has rewound wants to watch. And a scene that rings on must not make the window sluggish for as long as it does.
  if (order.seconds == 0 || lead().step() != sides_.front()->timeline.latest()) co_return {};
  if (setup.settle && !repeating_ && order.exact) {
    // The same on every machine.
    const double end = lead().time() + lead().scene().duration / (fresh ? 1 : 12);
    while (least_settled()->state() == waves::Settling::State::changing && lead().time() < end) {
      advance(std::max<std::int64_t>(1, pacer_.skip(1, std::min(1e4, steps_per_period()))));
      co_yield 0;
    }
  } else if (setup.settle && !repeating_) {
    const bool ringing = least_settled()->state() == waves::Settling::State::ringing;
    settle(order.dragging ? kDragSeconds - frame.seconds() : (ringing ? kGpuSeconds : kSettleSeconds), order.dragging);
  }
  if (setup.repeat) repeat(order);
  co_return {};
}

std::vector<RunReport> WavePlayer::observe(const Order& order, double reading) {
  std::vector<RunReport> all;
  for (const document::Setup* setup : order.setup->sides()) {
    Side& side = *sides_[all.size()];
    RunReport& own = all.emplace_back(look_at(side.run, view_for(order, *setup), order.print, order.printed_part));
    own.measured = side.reader.read(side.run, *setup, reading);
    if (order.pointer) own.pointed = side.run.field_at(*order.pointer);
  }
  return all;
}

void WavePlayer::describe(const Order& order, picture::Pixel* pixels, Report& report) {
  const waves::Grid& grid = lead().grid();
  const waves::Timeline& timeline = sides_.front()->timeline;
  const picture::Size size = picture_size(grid, order);
  const double reading = order.seconds == 0 ? 1 : (report.saturated ? 0.03 : 0.15);  // shares of the time
  report.painted = {size.width, size.height * static_cast<int>(sides_.size())};
  report.time = lead().time();
  report.earliest = static_cast<double>(timeline.earliest()) * grid.dt;
  report.latest = static_cast<double>(timeline.latest()) * grid.dt;
  report.cells = {grid.x.visible, grid.y.visible};
  report.warnings = lead().warnings();
  if (!stopped_.empty()) report.warnings.push_back(stopped_);
  for (std::size_t side = 0; const document::Setup* setup : order.setup->sides()) {
    picture::paint_waves(sides_[side]->run, view_for(order, *setup), {pixels + side * size.pixels(), size}, order.part);
    ++side;
  }
  report.runs = observe(order, order.print.width > 0 ? 1 : reading);
  if (const waves::Settling* settling = least_settled()) {
    report.settling = repeating_ ? waves::Settling::State::settled : settling->state();
    report.unsettled = settling->remaining();
  }
}

}  // namespace phasor::engine
