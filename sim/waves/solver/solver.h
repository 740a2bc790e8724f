#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/core/buffer.h"
#include "sim/waves/grid/edges.h"
#include "sim/waves/solver/checkpoint.h"
#include "sim/waves/solver/stepper.h"

namespace phasor::waves {

// The fields of one grid in a processor's memory, and the means to step them.
class Solver {
 public:
  // All that changes from step to step, in host memory.
  struct State {
    std::vector<float> fields;
    std::vector<float> poles;
  };

  Solver(Processor& processor, const Grid& grid, Method method);

  void tune_edges(EdgeTuning tuning);
  // Takes new sites, and the medium's cells within `changed`. The fields carry on.
  void update(const Medium& medium, Rect changed, SiteTable sites);
  // Up to kBatchSteps steps; `drive` has each step's channels in turn.
  void advance(int steps, std::span<const float> drive);
  void clear();
  // These two take the whole state as one array, of state_bytes(), in the processor's memory.
  void add_state_to(float* sum, float weight) const;
  void subtract_from_state(const float* values);
  void add_to_fields(const std::map<Place, float>& amounts);
  void transfer(Checkpoint& checkpoint) { checkpoint.keep(fields_[current_], pole_state_[current_]); }

  [[nodiscard]] const Pass& view() const { return pass_; }
  [[nodiscard]] const SiteTable& sites() const { return table_; }
  // The last batch's values at the first `taps` taps, kBatchSteps apart.
  [[nodiscard]] std::vector<float> read_record(int taps) const;
  // Rows from the bottom, a pitch apart.
  [[nodiscard]] std::vector<float> read_field(Component component) const;
  [[nodiscard]] float read_field(Place place) const;
  void write_field(Component component, std::span<const float> values);
  [[nodiscard]] std::size_t state_bytes() const { return sizeof(float) * (fields_[0].size() + pole_state_[0].size()); }

  [[nodiscard]] State save() const { return {fields_[current_].read(), pole_state_[current_].read()}; }

 private:
  [[nodiscard]] std::size_t field_offset(Component component) const;
  [[nodiscard]] StateView state_view(int copy) const;
  void point_at_state();
  void update_planes(const Medium& medium, Rect changed);
  void update_sites(SiteTable sites);

  Processor& processor_;
  Grid grid_;
  std::unique_ptr<Stepper> stepper_;
  Pass pass_;
  std::optional<EdgeTuning> tuning_;
  SiteTable table_;
  int current_ = 0;
  std::vector<Buffer<float>> fields_;  // one copy if the stepper works in place, else two
  std::vector<Buffer<float>> pole_state_;
  std::vector<Buffer<float>> planes_;
  Buffer<float> x_tables_{processor_};
  Buffer<float> y_tables_{processor_};
  Buffer<Site> sites_{processor_};
  Buffer<DriveTerm> terms_{processor_};
  Buffer<PoleStep> poles_{processor_};
  Buffer<Branch> branches_{processor_};
  Buffer<float> drive_{processor_};
  Buffer<float> record_{processor_};
};

}  // namespace phasor::waves
