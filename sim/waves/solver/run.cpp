#include "sim/waves/solver/run.h"

#include <fmt/format.h>

#include "sim/waves/grid/memory.h"
#include "sim/waves/model/tones.h"
#include "sim/waves/monitors/readings.h"

namespace phasor::waves {
namespace {

Scene reference_scene(Scene scene) {
  std::erase_if(scene.objects, [](const Object& object) { return !object.in_reference; });
  const std::vector<Monitor> all = scene.monitors;
  std::erase_if(scene.monitors, [&](const Monitor& monitor) { return !serves_reference(monitor, all); });
  return scene;
}

// The other sources stay, silent, so that every part keeps the same frequencies and windows.
Scene part_scene(Scene scene, int group) {
  for (Source& source : scene.sources) {
    if (std::exchange(source.signal.coherence, 0) != group) source.signal.amplitude = 0;
  }
  return scene;
}

bool measures_whole_run(const Scene& scene) {
  return (scene.has_pulse() && scene.has_converging_monitor()) || scene.showing_mode();
}

// A change of amplitude or phase glides, but any other takes effect at once.
bool moves_a_source(const Scene& before, const Scene& after) {
  return !std::ranges::equal(before.sources, after.sources, [](Source a, const Source& b) {
    a.signal.amplitude = b.signal.amplitude;
    a.signal.phase = b.signal.phase;
    a.enabled = b.enabled;
    return a == b;
  });
}

}  // namespace

Run::Run(Processor& processor, const Grid& grid, RunOptions options, Role role)
    : processor_(processor),
      role_(role),
      options_(options),
      medium_(grid),
      solver_(processor, grid, options.method),
      shades_(processor, grid.plane_size()),
      instruments_(processor, grid, options.probe_samples) {}

Run::Run(Processor& processor, const Scene& scene, RunOptions options)
    : Run(processor, affordable_grid(processor, scene, options.probe_samples), options, Role::main) {
  update(scene);
}

void Run::update(const Scene& scene) {
  const bool new_reference = needs_reference(scene) && !reference_;
  if (!needs_reference(scene)) reference_.reset();
  // NOLINTNEXTLINE(modernize-make-unique): the constructor is private
  if (new_reference) reference_.reset(new Run(processor_, grid(), options_, Role::reference));
  const bool regrouped =
      coherence_groups(scene) != coherence_groups(scene_) && (!parts_.empty() || coherence_groups(scene).size() > 1);
  if (regrouped) parts_.clear();
  if (step_ > 0 && (new_reference || regrouped || measures_whole_run(scene) || measures_whole_run(scene_))) clear();
  if (reference_) reference_->build(reference_scene(scene), scene);
  build(scene, scene);
  update_parts();
  update_surveys();
}

void Run::update_surveys() {
  auto old = std::exchange(surveys_, {});
  for (const Monitor& monitor : scene_.monitors | std::views::filter(&Monitor::as<BandsMonitor>)) {
    std::unique_ptr<BandSurvey>& own = surveys_[monitor.id] = std::move(old[monitor.id]);
    if (!own || !own->is_of(scene_, monitor)) own = std::make_unique<BandSurvey>(processor_, scene_, monitor);
  }
}

bool Run::is_surveying() const { return !std::ranges::all_of(surveys_ | std::views::values, &BandSurvey::is_done); }

bool Run::survey() {
  return std::ranges::any_of(surveys_ | std::views::values, [](const auto& each) { return each->advance(); });
}

void Run::update_parts() {
  const std::vector<int> groups = coherence_groups(scene_);
  for (std::size_t i = 0; i < groups.size() && groups.size() > 1; ++i) {
    // NOLINTNEXTLINE(modernize-make-unique): the constructor is private
    if (i == parts_.size()) parts_.emplace_back(new Run(processor_, grid(), options_, Role::main));
    parts_[i]->update(part_scene(scene_, groups[i]));
  }
}

std::vector<const Run*> Run::coherent_parts() const {
  std::vector<const Run*> all;
  for (const auto& part : parts_) all.push_back(part.get());
  return all.empty() ? std::vector{this} : all;
}

// Even the plain field of incoherent sources is drawn from their averages.
void Run::keep_averages(Averaging wanted) {
  instruments_.keep_averages(wanted, scene_, step_);
  for (const auto& part : parts_) part->keep_averages(wanted == Averaging::with_faces ? wanted : Averaging::plain);
}

void Run::keep_heating(bool wanted) {
  if (wanted == !medium_.heating().empty()) return;
  medium_.keep_heating(wanted);
  medium_.draw(scene_, processor_.threads());
  heating_.assign(medium_.heating());
}

void Run::restart() {
  clear();
  update(Scene(scene_));
}

void Run::clear() {
  step_ = 0;
  emitters_.clear();
  imaginary_emitters_.clear();
  instruments_.clear();
  noise_filter_.stop();
  static_filter_.stop();
  solver_.clear();
  if (reference_) reference_->clear();
  for (const auto& part : parts_) part->clear();
}

void Run::save(Checkpoint& checkpoint) {
  checkpoint.begin(true);
  transfer(checkpoint);
}

void Run::restore(Checkpoint& checkpoint) {
  checkpoint.begin(false);
  transfer(checkpoint);
}

void Run::transfer(Checkpoint& checkpoint) {
  checkpoint.keep(step_, emitters_, imaginary_emitters_);
  solver_.transfer(checkpoint);
  noise_filter_.transfer(checkpoint);
  static_filter_.transfer(checkpoint);
  instruments_.transfer(checkpoint, scene_, step_);
  if (reference_) reference_->transfer(checkpoint);
  for (const auto& part : parts_) part->transfer(checkpoint);
}

void Run::build(const Scene& scene, const Scene& lit) {
  const bool cutting = step_ > 0 && moves_a_source(scene_, scene);
  if (scene.domain.bloch != scene_.domain.bloch) {
    for (Emitter& emitter : emitters_) emitter.forget_layout();
    for (Emitter& emitter : imaginary_emitters_) emitter.forget_layout();
  }
  scene_ = scene;
  modulations_ = scene_.modulations();
  is_active_ = scene_.is_active();
  const Rect changed = medium_.draw(scene_, processor_.threads());
  if (cutting || (step_ > 0 && !changed.empty())) {
    noise_filter_.start(grid(), step_);
    static_filter_.start(scene_, grid(), step_);
  }
  shades_.write_rows(medium_.shades(), grid().offset(changed.x0, changed.y0), changed.width(), changed.height(),
                     grid().pitch);
  if (heating_.size() > 0)
    heating_.write_rows(medium_.heating(), grid().offset(changed.x0, changed.y0), changed.width(), changed.height(),
                        grid().pitch);
  // A source that moves takes its charge along.
  std::map<Place, float> charge;
  for (const Emitter& emitter : cutting ? std::span(emitters_) : std::span<Emitter>()) emitter.add_charge(-1, charge);
  // A reference run's own drawing does not show what has changed in `lit`.
  const std::vector<Injection> injections = connect_sources(lit, role_ == Role::reference ? grid().all() : changed);
  for (const Emitter& emitter : cutting ? std::span(emitters_) : std::span<Emitter>()) emitter.add_charge(1, charge);
  solver_.add_to_fields(charge);
  int channels = static_cast<int>(modulations_.size());
  for (const Emitter& emitter : emitters_) channels += emitter.channels();
  solver_.tune_edges(edge_tuning(scene_, grid()));
  solver_.set_bloch(scene_.domain.bloch);
  SiteTable sites =
      merge_sites(medium_.sites(), injections, channels, instruments_.connect(scene_, lit, medium_, radiating_, step_));
  if (scene_.showing_mode() && step_ == 0) show_mode(scene_, medium_, changed, solver_);
  solver_.update(medium_, changed, std::move(sites));
}

std::vector<Injection> Run::connect_sources(const Scene& lit, Rect changed) {
  const std::vector<Emitter> running = std::exchange(emitters_, {});
  const std::vector<Emitter> running_imaginary = std::exchange(imaginary_emitters_, {});
  const auto carry_on = [&](const Source& source, const std::vector<Emitter>& from,
                            std::vector<Emitter>& to) -> Emitter& {
    const auto same = std::ranges::find(from, source.id, [](const Emitter& emitter) { return emitter.source().id; });
    to.push_back(same != from.end() ? *same : Emitter(source, grid().dt, step_));
    to.back().change(source);
    return to.back();
  };
  warnings_.clear();
  radiating_ = {};
  std::vector<Injection> injections;
  int first_channel = static_cast<int>(modulations_.size());
  for (const Source& source : lit.showing_mode() ? std::span<const Source>() : scene_.sources) {
    if (grid().is_complex()) {
      // The imaginary part of a signal is the real part of one that runs a quarter of a period ahead.
      Source ahead = source;
      ahead.signal.phase += kPi / 2;
      carry_on(ahead, running_imaginary, imaginary_emitters_).connect(lit, medium_, changed);
    }
    Emitter& emitter = carry_on(source, running, emitters_);
    const std::vector<Injection>& own = emitter.connect(lit, medium_, changed);
    for (const auto& [place, term] : own) injections.push_back({place, {first_channel + term.channel, term.weight}});
    first_channel += emitter.channels();
    for (const auto& [place, term] : source.path().empty() ? std::span<const Injection>() : own)
      radiating_ = radiating_.joined({place.x, place.y, place.x + 1, place.y + 1});
    if (!emitter.problem().empty())
      warnings_.push_back(fmt::format("source.{} {}", emitters_.size() - 1, emitter.problem()));
  }
  if (reference_ && warnings_.empty() && !reference_->warnings_.empty()) {
    warnings_.emplace_back("the reference run has no guide for the mode source; set in_reference = true on the guide");
  }
  return injections;
}

void Run::advance(std::int64_t steps) {
  for (const std::int64_t end = step_ + steps; step_ < end;) {
    const std::int64_t verdict = instruments_.next_verdict();
    const std::int64_t stop = std::min(end, verdict);
    advance_to(stop, end);
    if (stop == verdict) instruments_.judge(metrics_of(*this));
  }
}

// Nobody looks before `end`.
void Run::advance_to(std::int64_t last, std::int64_t end) {
  if (reference_) reference_->advance_to(last, end);
  for (const auto& part : parts_) part->advance_to(last, end);
  while (step_ < last) {
    const std::int64_t filtering = noise_filter_.next_stop(step_);
    const std::int64_t stop = std::min(
        {instruments_.next_stop(step_, end), filtering, static_filter_.next_stop(), step_ + kBatchSteps, last});
    const auto steps = static_cast<int>(stop - step_);
    solver_.advance(steps, emit(emitters_, steps),
                    grid().is_complex() ? emit(imaginary_emitters_, steps) : std::vector<float>());
    if (is_active_ && (stop == end || stop / kBatchSteps > step_ / kBatchSteps))
      check_growth(scene_, solver_, static_cast<double>(stop) * grid().dt);
    if (stop == filtering) noise_filter_.apply(solver_, stop);
    // Taking out a mean cuts the waves a little too.
    if (stop == static_filter_.next_stop() && static_filter_.apply(solver_)) noise_filter_.start(grid(), stop);
    const bool pulses_over = std::ranges::all_of(
        emitters_, [](const Emitter& each) { return each.finished() || !each.source().signal.pulsed(); });
    instruments_.take(solver_, step_, stop, end, pulses_over);
    step_ = stop;
  }
}

std::vector<float> Run::emit(std::vector<Emitter>& emitters, int steps) const {
  std::vector<float> drive(static_cast<std::size_t>(steps) * solver_.sites().channels);
  std::span<float> rest = drive;
  for (int step = 0; step < steps; ++step) {
    // The time of the E that this step gives.
    const double time = (static_cast<double>(step_ + step) + (grid().is_electric(kCentre) ? 1 : 0.5)) * grid().dt;
    for (const Modulation& modulation : modulations_) {
      const double factor = modulation.factor(time);
      rest.front() = std::isnan(factor) ? 0 : static_cast<float>(factor - 1);
      rest = rest.subspan(1);
    }
    for (Emitter& emitter : emitters) {
      emitter.emit(rest.first(emitter.channels()));
      rest = rest.subspan(emitter.channels());
    }
  }
  return drive;
}

std::vector<float> Run::visible_field() const {
  const std::vector<float> all = solver_.read_field(kCentre);
  const Rect visible = grid().visible();
  const auto scale = static_cast<float>(grid().to_si(kCentre));
  std::vector<float> field;
  field.reserve(static_cast<std::size_t>(visible.width()) * visible.height());
  for (int y = visible.y1 - 1; y >= visible.y0; --y) {
    for (int x = visible.x0; x < visible.x1; ++x) field.push_back(all[grid().offset(x, y)] * scale);
  }
  return field;
}

double Run::field_at(Vec2 point) const {
  double sum = 0;
  for (const auto& [place, weight] : stencil(grid(), kCentre, point)) sum += weight * solver_.read_field(place);
  return sum * grid().to_si(kCentre);
}

}  // namespace phasor::waves
