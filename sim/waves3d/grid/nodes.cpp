#include "sim/waves3d/grid/nodes.h"

namespace phasor::waves3d {
namespace {

std::array<Index, 2> edges_at(const Grid& grid, Cell node, int part) {
  return {grid.index(Field::electric, part, moved(node, part, -1)), grid.index(Field::electric, part, node)};
}

void add_coupled(const Medium& medium, const Medium::Coupled& coupled, Index first, NodeUpdate& update) {
  Vec3 least;
  for (const int part : kAxes) {
    const auto [before, after] = edges_at(medium.grid(), coupled.node, part);
    least[part] = std::min(medium.gain(before), medium.gain(after));
    // Loss acts on each part alone, which at a lossy surface is too far from the truth.
    if (coupled.is_surface && !(medium.is_lossless(before) && medium.is_lossless(after))) return;
  }
  for (const int part : kAxes) {
    const std::size_t before = update.find_coupling.size();
    for (const int other : {(part + 1) % 3, (part + 2) % 3}) {
      // Within this bound the whole of ε stays positive.
      const double bound = (coupled.is_surface ? 0.49 : 0.99) * std::sqrt(least[part] * least[other]);
      const double term = std::clamp(coupled.terms[3 - part - other], -bound, bound);
      for (const Index edge : edges_at(medium.grid(), coupled.node, other)) {
        if (term != 0) add_term(update.find_coupling, first + update.size, edge, term / 2 / medium.gain(edge));
      }
    }
    if (update.find_coupling.size() == before) continue;
    for (const Index edge : edges_at(medium.grid(), coupled.node, part))
      add_term(update.add_coupling, edge, first + update.size, 0.5);
    ++update.size;
  }
}

void add_current(const Medium& medium, const Medium::Current& current, Index first, NodeUpdate& update) {
  const Index old = first + update.size;
  const Index fresh = old + 3;
  update.size += 6;
  for (const int part : kAxes) {
    for (const int other : kAxes) {
      add_term(update.find_currents, fresh + part, old + other, current.step.inertia.at(part, other));
      for (const Index edge : edges_at(medium.grid(), current.node, other))
        add_term(update.find_currents, fresh + part, edge, current.step.drive.at(part, other) / 2);
    }
    add_term(update.keep_currents, old + part, fresh + part, 1);
    for (const Index edge : edges_at(medium.grid(), current.node, part))
      add_term(update.apply_currents, edge, fresh + part, -medium.gain(edge) / 2);
  }
}

}  // namespace

NodeUpdate node_update(const Medium& medium, Index first) {
  NodeUpdate update;
  for (const Medium::Layer& layer : medium.layers()) {
    for (const Medium::Coupled& coupled : layer.coupled) add_coupled(medium, coupled, first, update);
    for (const Medium::Current& current : layer.currents) add_current(medium, current, first, update);
  }
  return update;
}

}  // namespace phasor::waves3d
