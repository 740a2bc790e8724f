#include "sim/core/constants.h"
#include "sim/core/for_each.h"
#include "sim/picture/arrow_vectors.h"
#include "sim/picture/wave_picture.h"
#include "sim/waves/model/tones.h"

namespace phasor::picture {
namespace {

using waves::kXFace;
using waves::kYFace;

constexpr int kArrowsAcross = 44;
constexpr double kShortest = 0.12;  // of the longest

void add_arrow(Vec2 middle, Vec2 vector, std::vector<Stroke>& strokes) {
  const Vec2 tip = middle + vector / 2;
  strokes.push_back({tip - vector, tip});
  for (const double side : {-0.2, 0.2}) strokes.push_back({tip - vector * 0.35 + left_of(vector) * side, tip});
}

}  // namespace

std::vector<Stroke> arrow_strokes(const waves::Run& run, const WaveView& view) {
  using Of = ArrowVectors::Of;
  if (view.arrows == WaveView::Arrows::none) return {};
  const waves::Grid& grid = run.grid();
  const waves::Averages* averages = run.instruments().averages();
  const Of of = view.arrows == WaveView::Arrows::field
                    ? Of::field
                    : (averages && is_single_tone(run.scene()) ? Of::mean_flow : Of::flow_now);
  const double apart = std::max(grid.x.extent(), grid.y.extent()) / kArrowsAcross;
  const auto cells_apart = [&](const waves::Axis& axis) {
    return std::max(axis.cell > 1.2 * std::min(grid.x.cell, grid.y.cell) ? 1 : 2,
                    static_cast<int>(apart / axis.cell + 1e-6));
  };
  const int x_step = cells_apart(grid.x);
  const int y_step = cells_apart(grid.y);
  const Size lattice{(grid.x.visible - 1) / x_step, (grid.y.visible - 1) / y_step};
  const int first_x = grid.x.first + (grid.x.visible - 1 - (lattice.width - 1) * x_step) / 2;
  const int first_y = grid.y.first + (grid.y.visible - 1 - (lattice.height - 1) * y_step) / 2;
  const double longest = 0.9 * std::min(x_step * grid.x.cell, y_step * grid.y.cell);
  const Buffer<std::array<float, 2>> buffer(run.processor(), lattice.pixels());
  for_each(run.processor(), lattice.width, lattice.height,
           ArrowVectors{run.solver().view(), averages ? averages->view() : waves::AveragesView{}, of, first_x, first_y,
                        x_step, y_step, lattice.width, buffer.data()});

  const double radians_per_step = kTwoPi * grid.dt / reference_period(run.scene());
  std::vector<Stroke> strokes;
  int at = 0;
  for (const auto& [on_x, on_y] : buffer.read()) {
    Vec2 vector = Vec2{on_x / grid.scale(kXFace), on_y / grid.scale(kYFace)} / view.range;
    if (of == Of::field) vector = {vector.x * grid.sign(kXFace), vector.y * grid.sign(kYFace)};
    if (of == Of::field && grid.vector_faces()[0] == kYFace) std::swap(vector.x, vector.y);
    if (of != Of::field) vector = vector / (view.range * (of == Of::mean_flow ? radians_per_step : 1));
    // An arrow's length follows the field, so that of a flow is a square root.
    const double size = std::min(1.0, of == Of::field ? length(vector) : std::sqrt(length(vector)));
    const Vec2 middle =
        grid.position(waves::kCentre, first_x + at % lattice.width * x_step, first_y + at / lattice.width * y_step);
    if (size > kShortest) add_arrow(middle, normalized(vector) * (size * longest), strokes);
    ++at;
  }
  return strokes;
}

}  // namespace phasor::picture
