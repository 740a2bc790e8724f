#pragma once

#include "sim/waves/monitors/readings.h"
#include "sim/waves3d/monitors/recorder.h"

namespace phasor::waves3d {

struct RunOptions {
  Method method = Method::fast;
  std::size_t probe_samples = std::numeric_limits<std::size_t>::max();
  int multiprocessors = 0;  // if not zero, a GPU uses the blocked kernels on any grid, and acts as if it had that many
};

// A scene in motion: everything that changes with time.
class Run : NonCopyable {
 public:
  // Throws TooLarge, before anything is allocated, if the scene would not fit in the memory that is free.
  Run(Processor& processor, const Scene& scene, RunOptions options = {});

  // True if the scene has this run's cells and time step, so that update() can take it.
  [[nodiscard]] bool fits(const Scene& scene) const { return Grid(scene, processor_.is_cuda()) == grid(); }
  // Rebuilds what differs. Steady waves carry on, and a pulse starts again.
  void update(const Scene& scene, Care care = Care::full);
  void advance(std::int64_t steps);

  [[nodiscard]] waves::Readings readings() const;
  // True once the spectra and the patterns have stopped changing.
  [[nodiscard]] bool has_settled() const;
  // Empties the readings that have not.
  void give_up() {
    for (Instrument& instrument : instruments_) instrument.recorder.give_up();
  }
  // The steps from one such judgement to the next.
  [[nodiscard]] int window() const { return window_; }

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] Care care() const { return care_; }
  [[nodiscard]] const Grid& grid() const { return medium_.grid(); }
  [[nodiscard]] const Medium& medium() const { return medium_; }
  [[nodiscard]] const Solver& solver() const { return solver_; }
  [[nodiscard]] const std::vector<Emitter>& emitters() const { return emitters_; }
  [[nodiscard]] Processor& processor() const { return processor_; }
  [[nodiscard]] std::int64_t step() const { return step_; }
  [[nodiscard]] double time() const { return static_cast<double>(step_) * grid().dt; }
  // Since the last edit.
  [[nodiscard]] double age() const { return static_cast<double>(step_ - edited_at_) * grid().dt; }
  // E in the middle of each visible cell: by part, z, y and x.
  [[nodiscard]] std::vector<float> visible_field() const;

 private:
  struct Instrument {
    Recorder recorder;
    mutable int version = -1;  // of the recorder, when the curves were made
    mutable std::vector<waves::Curve> curves{};
  };

  void connect_sources(const WireUpdate& wires);
  void connect_monitors(const WireUpdate& wires);
  void take_out_statics();
  // True if more than the probes will read the fields after the next step.
  [[nodiscard]] bool needs_next_fields() const;

  Processor& processor_;
  RunOptions options_;
  Scene scene_;
  Medium medium_;
  Solver solver_;
  WireMesh wires_;
  std::vector<Emitter> emitters_;
  std::vector<float> table_;

  std::vector<Instrument> instruments_;
  Buffer<float> mean_{processor_};
  Care care_ = Care::full;
  int window_ = 1;
  std::int64_t step_ = 0;
  std::int64_t edited_at_ = 0;
  std::int64_t filtered_from_ = 0;  // zero if nothing has moved
};

}  // namespace phasor::waves3d
