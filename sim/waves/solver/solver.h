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
    std::vector<float> sites;
    std::vector<float> bulk;
  };

  // With Bloch edges the field is complex. This is then its real part, and it has another solver for the rest.
  Solver(Processor& processor, const Grid& grid, Method method);

  void tune_edges(EdgeTuning tuning);
  // In cycles for each period.
  void set_bloch(Vec2 cycles);
  // Takes new sites, and the medium's cells within `changed`. The fields carry on.
  void update(const Medium& medium, Rect changed, SiteTable sites);
  // Up to kBatchSteps steps; `drive` has each step's channels in turn.
  void advance(int steps, std::span<const float> drive, std::span<const float> imaginary_drive = {});
  void clear();
  void scale(float factor);
  // These two take the whole state as one array, of state_bytes(), in the processor's memory.
  void add_state_to(float* sum, float weight);
  void subtract_from_state(const float* values);
  void add_to_fields(const std::map<Place, float>& amounts);
  void transfer(Checkpoint& checkpoint);

  [[nodiscard]] const Pass& view() const { return pass_; }
  // Null without Bloch edges.
  [[nodiscard]] const Solver* imaginary() const { return imaginary_.get(); }
  // The size of the largest out-of-plane field; infinite if any is no number.
  [[nodiscard]] double peak() const;
  [[nodiscard]] const SiteTable& sites() const { return table_; }
  // The last batch's values at the first `taps` taps, kBatchSteps apart.
  [[nodiscard]] std::vector<float> read_record(int taps) const;
  // Rows from the bottom, a pitch apart.
  [[nodiscard]] std::vector<float> read_field(Component component) const;
  [[nodiscard]] float read_field(Place place) const;
  void write_field(Component component, std::span<const float> values);
  [[nodiscard]] std::size_t state_bytes() const;

  [[nodiscard]] State save() const { return {now().fields.read(), now().sites.read(), now().bulk.read()}; }

 private:
  struct Copy {
    Buffer<float> fields;
    Buffer<float> sites;
    Buffer<float> bulk;
  };
  Solver(Processor& processor, const Grid& grid, std::shared_ptr<Stepper> stepper);

  [[nodiscard]] const Copy& now() const { return copies_[current_]; }
  // All that holds the state, of both parts.
  std::vector<Buffer<float>*> state();
  [[nodiscard]] std::size_t field_offset(Component component) const;
  [[nodiscard]] StateView state_view(int copy) const;
  void point_at_state();
  void point_at_other_part();
  void take_turn();
  void update_planes(const Medium& medium, Rect changed);
  void update_recipes(const Medium& medium);
  void update_sites(SiteTable sites);

  Processor& processor_;
  Grid grid_;
  std::shared_ptr<Stepper> stepper_;  // of both parts
  Pass pass_;
  std::optional<EdgeTuning> tuning_;
  SiteTable table_;
  int current_ = 0;
  std::vector<Copy> copies_;  // one if the stepper works in place, else two
  std::vector<Buffer<float>> planes_;
  Buffer<float> x_tables_{processor_};
  Buffer<float> y_tables_{processor_};
  Buffer<Site> sites_{processor_};
  Buffer<DriveTerm> terms_{processor_};
  Buffer<PoleStep> poles_{processor_};
  Buffer<Branch> branches_{processor_};
  Buffer<ActiveStep> actives_{processor_};
  Buffer<RecipeStep> recipes_{processor_, 1};
  Buffer<PoleStep> recipe_poles_{processor_};
  Buffer<int> meanings_{processor_};  // for ClearChangedBulk
  mutable Buffer<float> peaks_{processor_};
  Buffer<float> drive_{processor_};
  Buffer<float> record_{processor_};
  std::unique_ptr<Solver> imaginary_;
};

}  // namespace phasor::waves
