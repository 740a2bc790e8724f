#include "sim/volume/volume_picture.h"

#include "sim/waves3d/monitors/curves.h"

namespace phasor::volume {
namespace {

using waves3d::Field;
using Show = VolumeView::Show;

// The way that the first source's E points. A mode's is known only once it has been found.
Vec3 own_direction(const waves3d::Run& run) {
  if (run.emitters().empty()) return Vec3::along(2);
  return run.emitters().front().direction_of_mode().value_or(direction_of_e(run.scene().sources.front()));
}

picture::Gradient signed_gradient() {
  using picture::rgb;
  return {{rgb(0xbfe9ff), rgb(0x38a8ff), rgb(0x1c56a8), rgb(0x10121a), rgb(0xa8461c), rgb(0xff9430), rgb(0xffeab0)}, 7};
}

Point direction_of(Vec3 v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

}  // namespace

Voxels VolumePicture::fill_voxels(const waves3d::Run& run, const VolumeView& view, Point half) {
  constexpr int kMostAlong = 320;
  const waves3d::Grid& grid = run.grid();
  FillVoxels fill{.electric = run.solver().view(Field::electric),
                  .voxels = {.half = half},
                  .visible = grid.visible(),
                  .scale = static_cast<float>(1 / view.range),
                  .turn = static_cast<float>(kTwoPi * run.scene().frequency() * grid.dt)};
  for (const int a : kAxes) {
    fill.voxels.count[a] = grid.axes[a].visible / ceil_div(grid.axes[a].visible, kMostAlong) + 1;
    if (grid.cells() < 1e6) fill.voxels.count[a] = grid.axes[a].visible + 1;
    fill.first[a] = grid.axes[a].first;
    fill.periodic[a] = grid.axes[a].periodic() && grid.axes[a].bloch == 0;
    // Across a Bloch edge the last node is not the first, so the one before it stands in.
    if (grid.axes[a].bloch != 0) --fill.visible[a];
  }
  if (view.show == Show::strength) fill.takes = FillVoxels::Takes::strength;
  if (view.show == Show::intensity) fill.takes = FillVoxels::Takes::intensity;
  fill.direction =
      direction_of(view.show == Show::field ? own_direction(run)
                                            : Vec3::along(static_cast<int>(view.show) - static_cast<int>(Show::x)));
  const auto [columns, rows, layers] = fill.voxels.count;
  voxels_.resize(static_cast<std::size_t>(columns) * rows * layers);
  fill.voxels.values = voxels_.data();
  for_each(processor_, columns * rows, layers, fill);
  return fill.voxels;
}

// Along the domain's longest axis, through its middle.
void VolumePicture::add_arrows(const waves3d::Run& run, const VolumeView& view, Props& props) {
  const waves3d::Scene& scene = run.scene();
  const int axis = scene.size.x == largest(scene.size) ? 0 : main_axis(scene.size);
  const auto count =
      static_cast<waves3d::Index>(std::clamp(12 * scene.size[axis] * scene.frequency() / kLightSpeed, 16.0, 160.0));
  const auto place = [&](waves3d::Index i) {
    return Vec3::along(axis) * (scene.size[axis] * ((i + 0.5) / count - 0.5));
  };
  waves3d::Terms terms;
  for (waves3d::Index i = 0; i < 6 * count; ++i) {
    for (const waves3d::Tap& tap :
         stencil(run.grid(), i % 6 < 3 ? Field::electric : Field::magnetic, static_cast<int>(i % 3), place(i / 6)))
      terms.push_back({i, tap.source, tap.weight, tap.turn});
  }
  arrow_taps_.assign(run.solver().reading(std::move(terms)));
  arrow_values_.reset(std::size_t{6} * count);
  arrow_taps_.set(run.solver().state().data(), arrow_values_.data());
  const std::vector<float> values = arrow_values_.read();
  const double reach = 0.42 * std::min(scene.size[(axis + 1) % 3], scene.size[(axis + 2) % 3]);
  props.add_line(place(0), place(count - 1), picture::rgb(0xc8cede), 1.5);
  for (const std::size_t field : {3, 0}) {
    const picture::Colour colour = picture::rgb(field == 0 ? 0xffa040 : 0x48b0ff);
    Vec3 last;
    for (waves3d::Index i = 0; i < count; ++i) {
      const Vec3 value = Vec3::of([&](int a) { return values[std::size_t{6} * i + field + a] / view.range; });
      const Vec3 tip = place(i) + value * (reach / std::max(1.0, length(value) / 1.2));
      if (length(value) > 0.04) props.add_arrow(place(i), tip, colour, field == 0 ? 3.2 : 2.4);
      if (i > 0) props.add_line(last, tip, colour, 1.2, 0.6F);
      last = tip;
    }
  }
}

void VolumePicture::sort_into_bins(const Props& props, const Camera& camera, double diagonal, picture::Size size) {
  constexpr int kBin = Space::kBin;
  const int columns = ceil_div(size.width, kBin);
  const int rows = ceil_div(size.height, kBin);
  std::vector<std::vector<int>> bins(static_cast<std::size_t>(columns) * rows);
  for (int number = 0; const Primitive& primitive : props.primitives()) {
    std::array<Vec2, 3> corners{};
    Bounds box;
    double margin = 1;
    for (std::size_t i = 0; i < (primitive.radius > 0 ? 2U : 3U); ++i) {
      const Vec3 corner = Vec3::of([&](int a) { return primitive.corners[i][a] * diagonal; });
      box = box.with(corners[i] = camera.project(corner));
      margin = std::max(margin, 1 + 1.1 * primitive.radius * diagonal / camera.pixel_at(corner));
    }
    box = box.grown(margin);
    const auto bin = [](double pixel, int count) {
      return static_cast<int>(std::clamp(std::floor(pixel / kBin), 0.0, 1.0 * count));
    };
    for (int row = bin(box.low.y, rows); row < bin(box.high.y + kBin, rows); ++row) {
      for (int column = bin(box.low.x, columns); column < bin(box.high.x + kBin, columns); ++column) {
        const Vec2 middle = Vec2{column + 0.5, row + 0.5} * kBin;
        if (primitive.radius == 0 || distance_to_segment(middle, corners[0], corners[1]) < margin + 0.75 * kBin)
          bins[row * columns + column].push_back(number);
      }
    }
    ++number;
  }
  std::vector<int> binned;
  std::vector starts{0};
  for (const std::vector<int>& bin : bins) {
    binned.insert(binned.end(), bin.begin(), bin.end());
    starts.push_back(static_cast<int>(binned.size()));
  }
  primitives_.assign(props.primitives());
  holes_.assign(props.holes());
  binned_.assign(binned);
  bin_starts_.assign(starts);
}

void VolumePicture::paint(const waves3d::Run& run, const VolumeView& view, const waves::Readings& readings,
                          picture::Canvas canvas, double most_rays) {
  const waves3d::Scene& scene = run.scene();
  const picture::Size size = canvas.size;
  const double diagonal = length(scene.size);
  const Camera camera(view.orbit, scene.size, size);
  Props props(scene, camera, std::max(0.8, std::sqrt(static_cast<double>(size.pixels())) / 720));
  if (view.monitors) props.add_monitors();
  if (view.arrows) add_arrows(run, view, props);
  for (const FieldLines::Line& line : view.lines ? lines_.find(run, view.range) : std::vector<FieldLines::Line>())
    props.add_path(line.places, picture::rgb(line.is_positive ? 0xffe2b0 : 0xbfe4ff), 1.8);
  const auto far = std::ranges::find_if(scene.monitors, &waves3d::Monitor::as<waves3d::FarField>);
  if (const auto number = static_cast<std::size_t>(far - scene.monitors.begin());
      view.pattern && number < readings.size())
    props.add_pattern(readings[number][waves3d::kFarTable], far->as<waves3d::FarField>()->center,
                      0.42 * largest(scene.size));
  sort_into_bins(props, camera, diagonal, size);

  const bool is_signed = view.show != Show::strength && view.show != Show::intensity;
  const Space space{.eye = props.scaled(camera.eye),
                    .corner = direction_of(camera.frame.from_local(
                        {1, camera.middle.x / camera.focal_length, camera.middle.y / camera.focal_length})),
                    .right = direction_of(camera.frame.axes[1] / -camera.focal_length),
                    .down = direction_of(camera.frame.axes[2] / -camera.focal_length),
                    .lamp = direction_of(normalized(camera.frame.from_local({-0.65, 0.4, 0.65}))),
                    .voxels = fill_voxels(run, view, props.scaled(scene.size / 2)),
                    .gradient = is_signed ? signed_gradient() : picture::intensity_gradient(),
                    .is_signed = is_signed,
                    .slice_axis = static_cast<int>(view.slice) - static_cast<int>(VolumeView::Slice::x),
                    .slice_at = static_cast<float>(view.slice_at / diagonal),
                    .primitives = primitives_.data(),
                    .binned = binned_.data(),
                    .bin_starts = bin_starts_.data(),
                    .bin_columns = ceil_div(size.width, Space::kBin),
                    .holes = holes_.data(),
                    .hole_count = static_cast<int>(holes_.size())};
  const double coarseness =
      view.glow == 0 ? 1e6 : std::max(1.0, std::sqrt(static_cast<double>(size.pixels()) / most_rays));
  const picture::Size rays{std::max(2, static_cast<int>(size.width / coarseness)),
                           std::max(2, static_cast<int>(size.height / coarseness))};
  glow_.resize(rays.pixels());
  const double wavelength = kLightSpeed / scene.frequency() / scene.background.index(scene.frequency());
  const double step = std::clamp(wavelength / diagonal / (processor_.is_cuda() ? 20 : 10), 1.0 / 500, 1.0 / 48);
  for_each(processor_, rays.width, rays.height,
           MarchRays{space, glow_.data(), rays.width,
                     direction_of({1.0 * size.width / rays.width, 1.0 * size.height / rays.height, 0}),
                     direction_of({size.width - 0.5, size.height - 0.5, 0}), static_cast<float>(step),
                     static_cast<float>(18 * view.glow)});
  for_each(processor_, size.width, size.height,
           PaintVolume{space, glow_.data(), rays, canvas, processor_.is_cuda() || std::isinf(most_rays) ? 2 : 1});
}

}  // namespace phasor::volume
