#pragma once

#include "sim/picture/palette.h"
#include "sim/volume/surfaces.h"
#include "sim/waves3d/solver/yee.h"

// The three steps of a picture, through for_each(): what is shown at each node, the glow along each ray, and the
// pixels.
namespace phasor::volume {

// Evenly from one corner of the domain to the other, with the range as 1.
struct Voxels {
  float* values = nullptr;
  std::array<int, 3> count{};
  Point half{};  // of the domain

  [[nodiscard]] PHASOR_HD float at(Point point) const {
    std::array<float, 3> share{};
    int first = 0;
    for (int axis = 2; axis >= 0; --axis) {
      const float place =
          picture::unit(0.5F + 0.5F * point[axis] / half[axis]) * (static_cast<float>(count[axis]) - 1.001F);
      first = first * count[axis] + static_cast<int>(place);
      share[axis] = place - static_cast<float>(static_cast<int>(place));
    }
    const auto mix = [&](int axis, float low, float high) { return low + share[axis] * (high - low); };
    const auto row = [&](int start) { return mix(0, values[start], values[start + 1]); };
    const auto plane = [&](int start) { return mix(1, row(start), row(start + count[0])); };
    return mix(2, plane(first), plane(first + count[0] * count[1]));
  }
};

struct FillVoxels {
  enum class Takes { part, strength, intensity };

  waves3d::HalfStep electric;
  Voxels voxels;
  std::array<int, 3> first{};  // of the visible nodes
  std::array<int, 3> visible{};
  std::array<bool, 3> periodic{};
  Takes takes = Takes::part;
  Point direction{};
  float scale = 1;
  float turn = 1;  // of the wave's phase in a step

  PHASOR_HD void operator()(int in_plane, int layer) const {
    std::array<int, 3> node{in_plane % voxels.count[0], in_plane / voxels.count[0], layer};
    for (int axis = 0; axis < 3; ++axis) {
      const int along = (2 * node[axis] * visible[axis] + voxels.count[axis] - 1) / (2 * (voxels.count[axis] - 1));
      node[axis] = first[axis] + (periodic[axis] ? along % visible[axis] : along);
    }
    float sum = 0;
    for (int part = 0; part < 3; ++part) {
      if (takes == Takes::part && direction[part] == 0) continue;
      const std::array<std::size_t, 2> edges = edges_at(node, part);
      const float value = (electric.field[edges[0]] + electric.field[edges[1]]) * scale / 2;
      // A quarter of a period on, it is as large as its last change says.
      const float change =
          takes == Takes::intensity ? (change_at(edges[0], part) + change_at(edges[1], part)) * scale / 2 : 0;
      const float middle = value - change / 2;
      sum += takes == Takes::part ? value * direction[part] : middle * middle + change * change / (turn * turn);
    }
    voxels.values[layer * voxels.count[0] * voxels.count[1] + in_plane] = takes == Takes::strength ? root_of(sum) : sum;
  }

 private:
  [[nodiscard]] PHASOR_HD std::array<std::size_t, 2> edges_at(std::array<int, 3> node, int part) const {
    const int last = electric.total[part] - 2;
    std::array<int, 3> before = node;
    before[part] = node[part] > 1 ? node[part] - 1 : (periodic[part] ? last : 1);
    node[part] = node[part] > last ? last : node[part];
    return {part * electric.cells + electric.offset(before[0], before[1], before[2]),
            part * electric.cells + electric.offset(node[0], node[1], node[2])};
  }

  [[nodiscard]] PHASOR_HD float change_at(std::size_t edge, int part) const {
    const auto along = [&](int axis) {
      const float* own = electric.other + (3 - part - axis) * electric.cells + (edge - part * electric.cells);
      return waves3d::difference(electric.courant[axis], *own, own[electric.reach[axis]]);
    };
    return waves3d::stepped(0, electric.gains[edge], along((part + 1) % 3), along((part + 2) % 3));
  }
};

// All that a ray can meet.
struct Space {
  static constexpr int kBin = 16;  // pixels

  Point eye{};
  Point corner{};  // towards the picture's top left, and then on by a pixel
  Point right{};
  Point down{};
  Point lamp{};
  Voxels voxels;
  picture::Gradient gradient;
  bool is_signed = true;
  int slice_axis = -1;
  float slice_at = 0;
  const Primitive* primitives = nullptr;
  const int* binned = nullptr;  // those that reach into each bin, bin by bin
  const int* bin_starts = nullptr;
  int bin_columns = 0;
  const Hole* holes = nullptr;
  int hole_count = 0;

  [[nodiscard]] PHASOR_HD Ray ray(float x, float y) const {
    return {eye, normalized(corner + right * x + down * y), root_of(dot(right, right))};
  }
  [[nodiscard]] PHASOR_HD picture::Colour colour_of(float value) const {
    return gradient.at(is_signed ? 0.5F + value / 2 : value);
  }
  [[nodiscard]] PHASOR_HD bool is_inside(Point point, float margin = 1.0001F) const {
    return fabsf(point.x) < voxels.half.x * margin && fabsf(point.y) < voxels.half.y * margin &&
           fabsf(point.z) < voxels.half.z * margin;
  }

  [[nodiscard]] PHASOR_HD Coats trace(float x, float y) const {
    const Ray own = ray(x, y);
    const int bin = static_cast<int>(y) / kBin * bin_columns + static_cast<int>(x) / kBin;
    Coats coats;
    for (int i = bin_starts[bin]; i < bin_starts[bin + 1]; ++i) {
      const Primitive& each = primitives[binned[i]];
      const Hit hit = each.radius > 0 ? hit_rod(own, each) : hit_triangle(own, each);
      if (hit.coverage > 0 && !is_cut(own.at(hit.distance), each.finish.object))
        coats.add(lit(each.finish, hit, own, lamp));
    }
    if (slice_axis < 0) return coats;
    const float distance = (slice_at - eye[slice_axis]) / own.heading[slice_axis];
    if (!is_inside(own.at(distance))) return coats;
    const float value = voxels.at(own.at(distance));
    coats.add({distance, colour_of(value), 0.82F + 0.18F * picture::unit(2 * fabsf(value))});
    return coats;
  }

 private:
  [[nodiscard]] PHASOR_HD bool is_cut(Point point, int object) const {
    if (object < 0) return false;
    for (int i = 0; i < hole_count; ++i) {
      if (holes[i].object > object && holes[i].holds(point)) return true;
    }
    return !is_inside(point, 1.01F);
  }
};

struct Glow {
  picture::Colour light{};
  float clear = 1;
};

// The field shines and hides as a coloured mist would, most of all near its crests.
struct MarchRays {
  Space space;
  Glow* glow = nullptr;
  int width = 0;
  Point pixels{};  // of the picture, to one of these; and its last pixel
  Point last{};
  float step = 0;
  float density = 0;

  PHASOR_HD void operator()(int column, int row) const {
    const float x = lesser((static_cast<float>(column) + 0.5F) * pixels.x, last.x);
    const float y = lesser((static_cast<float>(row) + 0.5F) * pixels.y, last.y);
    const Ray ray = space.ray(x, y);
    float from = 0;
    float to = 1e9F;
    for (int axis = 0; axis < 3; ++axis) {
      const float middle = -ray.from[axis] / ray.heading[axis];
      const float reach = space.voxels.half[axis] / fabsf(ray.heading[axis]);
      from = greater(middle - reach, from);
      to = lesser(middle + reach, to);
    }
    if (from < to) to = lesser(to, space.trace(x, y).depth());
    Glow sum;
    const int steps = from < to && density > 0 ? 1 + static_cast<int>((to - from) / step) : 0;
    const float each = (to - from) / static_cast<float>(steps);
    for (int i = 0; i < steps && sum.clear > 0.01F; ++i) {
      const float value = space.voxels.at(ray.at(from + (static_cast<float>(i) + 0.5F) * each));
      const float size = lesser(fabsf(value), 1.25F);
      if (size < 0.05F) continue;
      const float depth = density * each * size * size * (space.is_signed ? size * size : 1);
      const float share = sum.clear * depth / (1 + depth);
      sum.light = sum.light + space.colour_of(value > 0 ? 0.35F + 0.6F * size : -0.35F - 0.6F * size) * share;
      sum.clear -= share;
    }
    glow[row * width + column] = sum;
  }
};

struct PaintVolume {
  Space space;
  const Glow* glow = nullptr;
  picture::Size glow_size;
  picture::Canvas canvas;
  int samples = 1;  // along each side of a pixel

  PHASOR_HD void operator()(int column, int row) const {
    const float down = static_cast<float>(row) / static_cast<float>(canvas.size.height);
    const picture::Colour backdrop = blend(picture::rgb(0x181c28), picture::rgb(0x090a0f), down);
    const float part = 1 / static_cast<float>(samples);
    picture::Colour solid;
    for (int i = 0; i < samples * samples; ++i) {
      const int across = i % samples;
      const int up = i / samples;
      const float x = static_cast<float>(column) + (static_cast<float>(across) + 0.5F) * part;
      const float y = static_cast<float>(row) + (static_cast<float>(up) + 0.5F) * part;
      solid = solid + space.trace(x, y).over(backdrop) * (part * part);
    }
    const Glow mist = glow_at((static_cast<float>(column) + 0.5F) / static_cast<float>(canvas.size.width),
                              (static_cast<float>(row) + 0.5F) / static_cast<float>(canvas.size.height));
    canvas.pixels[row * canvas.size.width + column] = picture::to_pixel(mist.light + solid * mist.clear);
  }

 private:
  [[nodiscard]] PHASOR_HD Glow glow_at(float across, float down) const {
    const float x = clamped(across * static_cast<float>(glow_size.width) - 0.5F, 0.0F,
                            static_cast<float>(glow_size.width) - 1.001F);
    const float y = clamped(down * static_cast<float>(glow_size.height) - 0.5F, 0.0F,
                            static_cast<float>(glow_size.height) - 1.001F);
    const Glow* first = glow + (static_cast<int>(y) * glow_size.width + static_cast<int>(x));
    const auto mix = [](Glow a, Glow b, float place) {
      const float share = place - static_cast<float>(static_cast<int>(place));
      return Glow{blend(a.light, b.light, share), a.clear + (b.clear - a.clear) * share};
    };
    return mix(mix(first[0], first[1], x), mix(first[glow_size.width], first[glow_size.width + 1], x), y);
  }
};

}  // namespace phasor::volume
