#include "sim/waves/noise_filter.h"

#include "sim/core/for_each.h"

namespace phasor::waves {
namespace {

constexpr int kDuration = 768;  // steps
constexpr int kMargin = 64;     // cells

bool conducts(const Material& material) {
  return material.kind == Material::Kind::metal || material.conductivity > 0 || !material.poles.empty();
}

}  // namespace

void NoiseFilter::start(const Grid& grid, Rect changed, std::int64_t step) {
  area_ =
      area_.joined(changed.grown(kMargin)).within(grid.all().grown(-1)).within(grid.visible().grown(Axis::kGapCells));
  last_step_ = step + kDuration;
  scratch_.resize(2 * grid.plane_size());
}

void NoiseFilter::apply(const Pass& pass, std::int64_t step) {
  if (!active() || step % kStride != 0) return;
  using Stage = FilterSweep::Stage;
  for (const Stage stage : {Stage::divergence, Stage::curvature, Stage::correction}) {
    for_each(processor_, area_.width(), area_.height(),
             FilterSweep{pass, area_, scratch_.data(), scratch_.data() + scratch_.size() / 2, stage});
  }
  if (step >= last_step_) stop();
}

bool cuts_the_field(const Scene& before, const Scene& after) {
  const auto has_conductor = [](const Scene& scene) {
    return conducts(scene.background) || std::ranges::any_of(scene.objects, conducts, &Object::material);
  };
  return has_conductor(before) || has_conductor(after);
}

}  // namespace phasor::waves
