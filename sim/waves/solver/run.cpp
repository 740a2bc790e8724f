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

bool measures_whole_run(const Scene& scene) { return scene.has_pulse() && scene.has_converging_monitor(); }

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
  checkpoint.keep(step_, emitters_);
  solver_.transfer(checkpoint);
  noise_filter_.transfer(checkpoint);
  static_filter_.transfer(checkpoint);
  instruments_.transfer(checkpoint, scene_, step_);
  if (reference_) reference_->transfer(checkpoint);
  for (const auto& part : parts_) part->transfer(checkpoint);
}

void Run::build(const Scene& scene, const Scene& lit) {
  const bool cutting = step_ > 0 && moves_a_source(scene_, scene);
  scene_ = scene;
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
  int channels = 0;
  for (const Emitter& emitter : emitters_) channels += emitter.channels();
  solver_.tune_edges(edge_tuning(scene_, grid()));
  solver_.update(medium_, changed,
                 merge_sites(medium_.sites(), injections, channels,
                             instruments_.connect(scene_, lit, medium_, radiating_, step_)));
}

std::vector<Injection> Run::connect_sources(const Scene& lit, Rect changed) {
  std::vector<Emitter> running = std::exchange(emitters_, {});
  warnings_.clear();
  radiating_ = {};
  std::vector<Injection> injections;
  int first_channel = 0;
  for (const Source& source : scene_.sources) {
    const auto same = std::ranges::find(running, source.id, [](const Emitter& emitter) { return emitter.source().id; });
    Emitter& emitter = emitters_.emplace_back(same != running.end() ? *same : Emitter(source, grid().dt, step_));
    emitter.change(source);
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
    advance_batch(static_cast<int>(stop - step_));
    if (stop == filtering) noise_filter_.apply(solver_.view(), stop);
    // Taking out a mean cuts the waves a little too.
    if (stop == static_filter_.next_stop() && static_filter_.apply(solver_)) noise_filter_.start(grid(), stop);
    const bool pulses_over = std::ranges::all_of(
        emitters_, [](const Emitter& each) { return each.finished() || !each.source().signal.pulsed(); });
    instruments_.take(solver_, step_, stop, end, pulses_over);
    step_ = stop;
  }
}

void Run::advance_batch(int steps) {
  drive_.resize(static_cast<std::size_t>(steps) * solver_.sites().channels);
  std::span<float> rest = drive_;
  for (int step = 0; step < steps; ++step) {
    for (Emitter& emitter : emitters_) {
      emitter.emit(rest.first(emitter.channels()));
      rest = rest.subspan(emitter.channels());
    }
  }
  solver_.advance(steps, drive_);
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
