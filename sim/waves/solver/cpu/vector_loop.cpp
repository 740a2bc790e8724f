#include <vector>

#include "sim/core/for_each.h"
#include "sim/waves/solver/cpu/rows.h"
#include "sim/waves/solver/stepper.h"
#include "sim/waves/solver/textbook.h"

namespace phasor::waves {
namespace {

// The usual fast CPU solver: all the faces, then all the centres, with the rows shared among the threads.
class VectorLoopStepper final : public Stepper {
 public:
  explicit VectorLoopStepper(Processor& processor) : processor_(processor) {}

  void run(const Pass& pass) override {
    zeros_.resize(pass.pitch);
    // Each row's last face reads the cell past its end.
    for (int y = 0; y < pass.y.total; ++y) {
      float* centres = pass.in.field[kCentre] + pass.offset(0, y);
      centres[pass.x.total] = pass.x.periodic ? centres[0] : 0;
    }
    ThreadPool& threads = processor_.threads();
    const int rows = std::max(kMostStripRows, ceil_div(pass.y.total, threads.size()));
    for (const Phase phase : {kFacePhase, kCentrePhase}) {
      threads.run(ceil_div(pass.y.total, rows), [&](int band, int /*worker*/) {
        const FlushDenormals flush;
        for (int y = band * rows; y < std::min(pass.y.total, (band + 1) * rows); ++y) update(pass, phase, y);
      });
      const FlushDenormals flush;
      for_each(processor_, pass.site_count, 1, TextbookSites{pass, phase});
    }
  }

 private:
  void update(const Pass& pass, Phase phase, int y) const {
    const int start = pass.offset(0, y);
    Row row{.width = pass.x.total,
            .planes = pass.planes,
            .low = pass.x.low,
            .high = pass.x.high,
            .x_stretch = pass.x.stretch[phase],
            .x_memory = pass.in.x_memory[phase] + static_cast<std::ptrdiff_t>(y) * pass.x.slots};
    for (const Component component : kComponents) row.field[component] = pass.in.field[component] + start;
    for (PlaneView& plane : row.planes) {
      if (plane.values) plane.values += start;
    }
    if (pass.y.is_stretched(y))
      row.stretch_y(pass.y, phase, y, pass.in.y_memory[phase] + pass.offset(0, pass.y.slot(y)));
    const int other = pass.y.resolve(phase == kFacePhase ? y + 1 : y - 1);
    row.neighbour =
        other < 0 ? zeros_.data() : pass.in.field[phase == kFacePhase ? kCentre : kYFace] + pass.offset(0, other);
    const std::array whole{Columns{0, row.width}};
    if (phase == kFacePhase) return update_faces(row, whole);
    if (pass.x.periodic) row.field[kXFace][-1] = row.field[kXFace][row.width - 1];
    update_centres(row, whole);
  }

  Processor& processor_;
  std::vector<float> zeros_;
};

}  // namespace

std::unique_ptr<Stepper> make_vector_loop_stepper(Processor& processor) {
  return std::make_unique<VectorLoopStepper>(processor);
}

}  // namespace phasor::waves
