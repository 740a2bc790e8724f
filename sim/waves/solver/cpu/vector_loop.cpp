#include <vector>

#include "sim/waves/solver/cpu/rows.h"
#include "sim/waves/solver/stepper.h"
#include "sim/waves/solver/textbook.h"

namespace phasor::waves {
namespace {

// The usual fast CPU solver: all the faces, then all the centres, with the rows shared among the threads.
class VectorLoopStepper final : public PlainStepper {
 public:
  explicit VectorLoopStepper(Processor& processor) : processor_(processor) {}

  void plan(const Pass& pass, const Medium& medium, const SiteTable& /*sites*/) override {
    const PlaneView coupling = pass.planes[kCouplingPlane];
    whole_[0] = {.to = pass.x.total,
                 .has_recipes = pass.bulk.planes() > 0,
                 .is_coupled = coupling.values != nullptr || coupling.constant != 0};
    coupling_ = medium.plane(kCouplingPlane).values;
    for (int y = 0; y < pass.y.total && !coupling_.empty(); ++y)
      coupling_[pass.offset(pass.x.total, y)] = pass.x.periodic ? coupling_[pass.offset(0, y)] : 0;
    for (std::vector<float>& row : outside_) row.resize(pass.pitch + 1);
  }

  void run_phase(const Pass& pass, Phase phase) override {
    constexpr int kFewestCells = 1 << 15;  // that repay a thread
    const FlushDenormals flush;
    fill_outside(pass, phase);
    ThreadPool& threads = processor_.threads();
    const int rows = std::max({kMostStripRows, kFewestCells / pass.x.total, ceil_div(pass.y.total, threads.size())});
    if (rows >= pass.y.total) {
      update(pass, phase, 0, pass.y.total);
    } else {
      threads.run(ceil_div(pass.y.total, rows), [&](int band, int /*worker*/) {
        const FlushDenormals own_flush;
        update(pass, phase, band * rows, std::min(pass.y.total, (band + 1) * rows));
      });
    }
    const TextbookSites sites{pass, phase};
    for (int site = 0; site < pass.site_count; ++site) sites(site, 0);
  }

 private:
  enum Side : std::uint8_t { kBelow, kAbove };

  // The cells just past the grid that this phase reads.
  void fill_outside(const Pass& pass, Phase phase) {
    const int width = pass.x.total;
    const Component along = phase == kFacePhase ? kCentre : kXFace;
    for (int y = 0; y < pass.y.total; ++y) {
      float* row = pass.in.field[along] + pass.offset(0, y);
      row[-1] = field_or_zero(pass, along, -1, y);
      if (phase == kFacePhase) row[width] = field_or_zero(pass, kCentre, width, y);
    }
    if (!pass.y.periodic) return;
    if (phase == kCentrePhase) return fill_row(pass, kYFace, kBelow);
    fill_row(pass, kCentre, kAbove);
    if (whole_[0].is_coupled || whole_[0].has_recipes) fill_row(pass, kCentre, kBelow);
  }

  void fill_row(const Pass& pass, Component component, Side side) {
    const int y = side == kBelow ? -1 : pass.y.total;
    const int start = pass.offset(0, pass.y.resolve(y));
    const float* own = pass.in.field[component] + start;
    float* row = outside_[side].data() + 1;
    if (const float* other = pass.other_part[component]) {
      std::transform(own, own + pass.x.total, other + start, row,
                     [turn = pass.y.seam_before(y).turn](float a, float b) { return turn.of(a, b); });
    } else {
      std::copy_n(own, pass.x.total, row);
    }
    for (const int x : {-1, pass.x.total}) row[x] = field_or_zero(pass, component, x, y);
  }

  [[nodiscard]] const float* row_at(const Pass& pass, Component component, int y) const {
    if (y >= 0 && y < pass.y.total) return pass.in.field[component] + pass.offset(0, y);
    return outside_[y < 0 ? kBelow : kAbove].data() + 1;
  }

  [[nodiscard]] PlaneView coupling_at(const Pass& pass, int y) const {
    if (y < 0) return {};
    return coupling_.empty() ? pass.planes[kCouplingPlane] : PlaneView{&coupling_[pass.offset(0, y)]};
  }

  void update(const Pass& pass, Phase phase, int from, int to) const {
    Row row{.width = pass.x.total,
            .planes = pass.planes,
            .pass = &pass,
            .drive = pass.drive_at(pass.first_step),
            .bulk_start = pass.bulk.box.x0,
            .bulk_stride = pass.bulk.plane_size(),
            .low = pass.x.low,
            .high = pass.x.high,
            .x_stretch = pass.x.stretch[phase]};
    for (int y = from; y < to; ++y) {
      const int start = pass.offset(0, y);
      for (const Component component : kComponents) row.field[component] = pass.in.field[component] + start;
      for (int index = 0; index < kPlanes; ++index) {
        if (pass.planes[index].values) row.planes[index].values = pass.planes[index].values + start;
      }
      if (pass.bulk.box.contains(row.bulk_start, y)) row.bulk = pass.in.bulk + pass.bulk.offset(0, row.bulk_start, y);
      row.x_memory = pass.in.x_memory[phase] + static_cast<std::ptrdiff_t>(y) * pass.x.slots;
      row.y_memory = nullptr;
      if (pass.y.is_stretched(y))
        row.stretch_y(pass.y, phase, y, pass.in.y_memory[phase] + pass.offset(0, pass.y.slot(y)));
      if (phase == kCentrePhase) {
        row.neighbour = row_at(pass, kYFace, y - 1);
        update_centres(row, whole_);
        continue;
      }
      row.neighbour = row_at(pass, kCentre, y + 1);
      row.old_centres = row.field[kCentre];
      row.old_centres_below = row_at(pass, kCentre, y - 1);
      row.planes[kCouplingPlane] = coupling_at(pass, y);
      row.coupling_above = coupling_at(pass, pass.y.resolve(y + 1));
      update_faces(row, whole_);
    }
  }

  Processor& processor_;
  std::array<Columns, 1> whole_{};
  std::vector<float> coupling_;                // with the next period's first cell at the end of each row
  std::array<std::vector<float>, 2> outside_;  // the rows below and above the grid, from column −1
};

}  // namespace

std::unique_ptr<Stepper> make_vector_loop_stepper(Processor& processor) {
  return std::make_unique<VectorLoopStepper>(processor);
}

}  // namespace phasor::waves
