#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "sim/waves/monitors/band_survey.h"
#include "sim/waves/monitors/instruments.h"
#include "sim/waves/solver/noise_filter.h"
#include "sim/waves/solver/runaway.h"
#include "sim/waves/solver/static_filter.h"
#include "sim/waves/sources/emitter.h"

namespace phasor::waves {

struct RunOptions {
  Method method = Method::blocked;
  std::size_t probe_samples = std::numeric_limits<std::size_t>::max();
};

// A scene in motion: everything that changes with time.
class Run {
 public:
  // Throws InputError, before anything is allocated, if the scene would not fit in the memory that is free.
  Run(Processor& processor, const Scene& scene, RunOptions options = {});

  // True if the scene has this run's cells and time step, so that update() can take it.
  [[nodiscard]] bool fits(const Scene& scene) const { return Grid(scene) == grid(); }
  // Rebuilds what differs. The fields and the sources' phases carry on, unless a measurement that spans the whole
  // run would be spoilt: then it starts again.
  void update(const Scene& scene);
  // The result does not depend on how steps are grouped into calls. Throws Runaway.
  void advance(std::int64_t steps);
  // Band diagrams have runs of their own. This does a few milliseconds of those, and returns false if none is left.
  bool survey();
  [[nodiscard]] bool is_surveying() const;
  [[nodiscard]] const BandSurvey& survey_of(int monitor_id) const { return *surveys_.at(monitor_id); }
  // Back to time zero.
  void restart();
  // A checkpoint is good until the next update(). Restoring it also brings back whether averages and settling are
  // watched.
  void save(Checkpoint& checkpoint);
  void restore(Checkpoint& checkpoint);

  void keep_averages(Averaging wanted);
  void keep_heating(bool wanted);
  void watch_settling(bool wanted) { instruments_.watch_settling(wanted, scene_, step_); }

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Grid& grid() const { return medium_.grid(); }
  [[nodiscard]] const Medium& medium() const { return medium_; }
  [[nodiscard]] Processor& processor() const { return processor_; }
  [[nodiscard]] Solver& solver() { return solver_; }
  [[nodiscard]] const Solver& solver() const { return solver_; }
  [[nodiscard]] const Instruments& instruments() const { return instruments_; }
  [[nodiscard]] const std::vector<Emitter>& emitters() const { return emitters_; }
  // The same sources without the objects, in step. There is one if a monitor measures reflection or transmission.
  [[nodiscard]] const Run& reference() const { return *reference_; }
  // The runs whose intensities add up to this one's: one for each group of incoherent sources, or else itself.
  [[nodiscard]] std::vector<const Run*> coherent_parts() const;
  // As Medium::heating(), on the processor.
  [[nodiscard]] const float* heating() const { return heating_.data(); }
  // Room for a picture's own planes, which is kept from one to the next.
  [[nodiscard]] Buffer<float>& scratch() const { return scratch_; }
  [[nodiscard]] const Shade* shades() const { return shades_.data(); }
  [[nodiscard]] std::int64_t step() const { return step_; }
  [[nodiscard]] double time() const { return static_cast<double>(step_) * grid().dt; }
  // Warnings that only the grid could reveal.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  // The visible out-of-plane field in SI units, top row first.
  [[nodiscard]] std::vector<float> visible_field() const;
  // The same at one point.
  [[nodiscard]] double field_at(Vec2 point) const;

 private:
  enum class Role { main, reference };

  Run(Processor& processor, const Grid& grid, RunOptions options, Role role);

  // Sources are laid out for `lit`, so that a reference run gets just the same light.
  void build(const Scene& scene, const Scene& lit);
  void update_parts();
  void update_surveys();
  void clear();
  void transfer(Checkpoint& checkpoint);
  std::vector<Injection> connect_sources(const Scene& lit, Rect changed);
  void advance_to(std::int64_t last, std::int64_t end);
  std::vector<float> emit(std::vector<Emitter>& emitters, int steps) const;

  Processor& processor_;
  Role role_;
  RunOptions options_;
  Scene scene_;
  Medium medium_;
  Solver solver_;
  Buffer<Shade> shades_;
  Buffer<float> heating_{processor_};
  mutable Buffer<float> scratch_{processor_};
  NoiseFilter noise_filter_{processor_};
  StaticFilter static_filter_{processor_};
  std::vector<Emitter> emitters_;
  std::vector<Emitter> imaginary_emitters_;  // of a complex field
  std::vector<Modulation> modulations_;      // they have the drive table's first channels
  bool is_active_ = false;
  std::map<int, std::unique_ptr<BandSurvey>> surveys_;
  Rect radiating_;  // holds every source but the plane waves
  Instruments instruments_;
  std::unique_ptr<Run> reference_;
  std::vector<std::unique_ptr<Run>> parts_;  // none if all the sources are coherent
  std::vector<std::string> warnings_;
  std::int64_t step_ = 0;
};

}  // namespace phasor::waves
