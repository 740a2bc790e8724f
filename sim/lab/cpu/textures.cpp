#include <algorithm>

#include "sim/lab/cpu/execution.h"
#include "sim/lab/cpu/lanewise.h"

// As the CUDA programming guide has it, under "Texture Fetching".
namespace phasor::lab::cpu {
namespace {

using Edge = Sampling::Edge;

// The two elements that a coordinate lies between, or -1 for the border.
struct Neighbours {
  std::array<std::int64_t, 2> places{};
  double weight = 0;  // of the second
};

std::int64_t within(std::int64_t place, std::int64_t length, Edge edge) {
  if (edge == Edge::border) return place >= 0 && place < length ? place : -1;
  if (edge == Edge::clamp) return std::clamp<std::int64_t>(place, 0, length - 1);
  const std::int64_t period = edge == Edge::mirror ? 2 * length : length;
  place = (place % period + period) % period;
  return place < length ? place : period - 1 - place;
}

// The weight has 8 bits. Only normalized coordinates wrap or mirror.
Neighbours neighbours_of(double coordinate, std::int64_t length, Sampling sampling) {
  constexpr double kFar = 1e15;
  coordinate = std::isnan(coordinate)
                   ? 0
                   : std::clamp(coordinate * static_cast<double>(sampling.normalized ? length : 1), -kFar, kFar);
  if (sampling.linear) coordinate = std::floor(256 * coordinate - 127.5) / 256;
  const Edge edge = sampling.normalized || sampling.edge == Edge::border ? sampling.edge : Edge::clamp;
  const auto first = static_cast<std::int64_t>(std::floor(coordinate));
  return {{within(first, length, edge), within(first + 1, length, edge)},
          sampling.linear ? coordinate - std::floor(coordinate) : 0};
}

double sample(const Array& array, const std::array<Neighbours, 3>& around, int lane) {
  const Triple size{static_cast<std::int64_t>(array.width()), static_cast<std::int64_t>(array.rows_in_layer())};
  double sum = 0;
  for (std::int64_t corner = 0; corner < 8; ++corner) {
    const auto [i, j, k] = Triple{2, 2, 2}.place_of(corner);
    const auto share = [](const Neighbours& pair, std::int64_t side) {
      return pair.places[side] < 0 ? 0 : (side == 0 ? 1 - pair.weight : pair.weight);
    };
    const double weight = share(around[0], i) * share(around[1], j) * share(around[2], k);
    if (weight == 0) continue;
    const Triple place{around[0].places[i], around[1].places[j], around[2].places[k]};
    sum += weight * static_cast<double>(array.at(size.number_of(place), lane));
  }
  return sum;
}

}  // namespace

void read_texture(const Turn& turn) {
  const Modifiers& how = turn.instruction.modifiers;
  const int axes = how.from.is_real() ? static_cast<int>(how.variant) : 0;
  for_lanes(turn.lanes, [&](int lane) {
    const Array* array = turn.block.device.texture(turn.input(0)[lane], axes);
    if (!array) return turn.stop(lane, CheckSite::Kind::texture);
    const std::array lengths{axes < 2 ? array->count() : array->width(),
                             axes < 3 ? array->height() : array->rows_in_layer(), array->layers()};
    std::array<Neighbours, 3> around{};
    if (axes == 0)
      around[0].places[0] =
          within(value_of<std::int32_t>(turn.input(1)[lane]), static_cast<std::int64_t>(lengths[0]), Edge::border);
    for (int axis = 0; axis < axes; ++axis) {
      around.at(axis) = neighbours_of(value_of<float>(turn.input(1 + axis)[lane]),
                                      static_cast<std::int64_t>(lengths.at(axis)), array->sampling);
    }
    for (int part = 0; part < 4; ++part) {
      const double value = part < array->element.lanes ? sample(*array, around, part) : 0;
      turn.operand(part)[lane] = array->element.lane().is_real() ? bits_of(static_cast<float>(value))
                                                                 : bits_of(static_cast<std::int64_t>(value));
    }
  });
}

}  // namespace phasor::lab::cpu
