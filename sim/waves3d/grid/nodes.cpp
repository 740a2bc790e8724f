#include "sim/waves3d/grid/nodes.h"

namespace phasor::waves3d {
namespace {

std::array<Tap, 2> edges_at(const Grid& grid, Cell node, int part) {
  return {tap_at(grid, Field::electric, part, moved(node, part, -1)), tap_at(grid, Field::electric, part, node)};
}

void add_coupled(const Medium& medium, const Medium::Coupled& coupled, Index first, NodeUpdate& update) {
  Vec3 least;
  for (const int part : kAxes) {
    const auto [before, after] = edges_at(medium.grid(), coupled.node, part);
    least[part] = std::min(medium.gain(before.source), medium.gain(after.source));
    // Loss acts on each part alone, which at a lossy surface is too far from the truth.
    if (coupled.is_surface && (medium.keep(before.source) != 1 || medium.keep(after.source) != 1)) return;
  }
  for (const int part : kAxes) {
    const std::size_t before = update.find_coupling.size();
    for (const int other : {(part + 1) % 3, (part + 2) % 3}) {
      // Within this bound the whole of ε stays positive.
      const double bound = (coupled.is_surface ? 0.49 : 0.99) * std::sqrt(least[part] * least[other]);
      const double term = std::clamp(coupled.terms[3 - part - other], -bound, bound);
      for (const Tap& edge : edges_at(medium.grid(), coupled.node, other)) {
        if (term != 0)
          add_term(update.find_coupling, first + update.size, edge.source, term / 2 / medium.gain(edge.source),
                   edge.turn);
      }
    }
    if (update.find_coupling.size() == before) continue;
    for (const Tap& edge : edges_at(medium.grid(), coupled.node, part)) {
      add_term(update.add_coupling, edge.source, first + update.size, 0.5, -edge.turn);
      add_term(update.remove_coupling, edge.source, first + update.size, -0.5 * medium.keep(edge.source), -edge.turn);
    }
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
      for (const Tap& edge : edges_at(medium.grid(), current.node, other))
        add_term(update.find_currents, fresh + part, edge.source, current.step.drive.at(part, other) / 2, edge.turn);
    }
    add_term(update.keep_currents, old + part, fresh + part, 1);
    for (const Tap& edge : edges_at(medium.grid(), current.node, part))
      add_term(update.apply_currents, edge.source, fresh + part, -medium.gain(edge.source) / 2, -edge.turn);
  }
}

}  // namespace

NodeUpdate node_update(const Medium& medium, Index first, Care care) {
  NodeUpdate update;
  for (const Medium::Layer& layer : medium.layers()) {
    for (const Medium::Coupled& coupled : layer.coupled) {
      if (care == Care::full || !coupled.is_surface) add_coupled(medium, coupled, first, update);
    }
    for (const Medium::Current& current : layer.currents) add_current(medium, current, first, update);
  }
  return update;
}

}  // namespace phasor::waves3d
