#include <map>

#include "sim/core/errors.h"
#include "sim/waves3d/sources/guide_mode.h"

namespace phasor::waves3d {
namespace {

// A face is named by its lowest node.
class SectionPlane {
 public:
  SectionPlane(const Mode& source, double frequency, const Scene& scene, const Medium& medium, int plane)
      : medium_(medium),
        grid_(medium.grid()),
        geometry_(medium.geometry(scene.bounds())),
        source_(source),
        frequency_(frequency),
        is_dispersive_(std::ranges::any_of(scene.materials(), [](auto* each) { return !each->plain.poles.empty(); })),
        normal_(main_axis(source.direction)),
        plane_(plane) {}

  [[nodiscard]] std::array<int, 2> parts() const { return {(normal_ + 1) % 3, (normal_ + 2) % 3}; }
  [[nodiscard]] int other(int part) const { return 3 - normal_ - part; }
  [[nodiscard]] Cell beside(Cell at, int axis, int by) const {
    at[axis] = grid_.axes[axis].wrap(at[axis] + by);
    return at;
  }

  // At the source's frequency. What is opaque there counts as metal.
  [[nodiscard]] double electric_gain(int part, Cell at) const {
    const double gain = grid_.holds(at) ? medium_.gain(grid_.index(Field::electric, part, at)) : 0;
    if (!is_dispersive_ || gain == 0) return gain;
    Mixture mixture = geometry_.mixture(grid_.position(Field::electric, part, at));
    if (mixture.main().plain.is_opaque_at(frequency_)) return 0;
    const double open = gain / electric_update(mixture, part, grid_.dt).gain;
    std::vector<Material> fixed(mixture.parts.size());
    for (std::size_t i = 0; i < fixed.size(); ++i) {
      fixed[i] = *std::exchange(mixture.parts[i].material, &fixed[i]);
      fixed[i].plain.epsilon = std::max(0.01, fixed[i].plain.permittivity(frequency_).real());
    }
    return open * inverse_permittivity(mixture).at(part, part);
  }
  [[nodiscard]] double magnetic_gain(int part, Cell at) const {
    return medium_.gain(grid_.index(Field::magnetic, part, at));
  }

  // Those that can be reached from the open face that is nearest to the centre, each with its number.
  [[nodiscard]] std::map<Cell, int> open_faces() const {
    std::map<Cell, int> found;
    for (std::vector<Cell> waiting = nearest_open_face(); !waiting.empty();) {
      const Cell face = waiting.back();
      waiting.pop_back();
      if (found.try_emplace(face, static_cast<int>(found.size())).second)
        std::ranges::copy(neighbours(face), std::back_inserter(waiting));
    }
    return found;
  }

 private:
  [[nodiscard]] bool is_in_window(Cell face) const {
    return std::ranges::all_of(parts(), [&](int a) {
      const Axis& axis = grid_.axes[a];
      const double place = axis.position(face[a] + 0.5);
      return std::abs(place) < axis.extent() / 2 && std::abs(place - source_.center[a]) < source_.size[a] / 2;
    });
  }

  [[nodiscard]] std::vector<Cell> neighbours(Cell face) const {
    std::vector<Cell> all;
    for (const int axis : parts()) {
      for (const int by : {-1, 1}) {
        const Cell next = beside(face, axis, by);
        if (is_in_window(next) && electric_gain(other(axis), by > 0 ? next : face) > 0) all.push_back(next);
      }
    }
    return all;
  }

  // Empty if there is none.
  [[nodiscard]] std::vector<Cell> nearest_open_face() const {
    const auto [u, v] = parts();
    std::vector<Cell> nearest;
    double least = HUGE_VAL;
    Cell at{};
    at[normal_] = plane_;
    for (at[u] = 1; at[u] < grid_.axes[u].total - 1; ++at[u]) {
      for (at[v] = 1; at[v] < grid_.axes[v].total - 1; ++at[v]) {
        const double apart = length(grid_.position(Field::magnetic, normal_, at) - source_.center);
        if (apart >= least || !is_in_window(at) || neighbours(at).empty()) continue;
        least = apart;
        nearest = {at};
      }
    }
    return nearest;
  }

  const Medium& medium_;
  const Grid& grid_;
  Geometry geometry_;
  const Mode& source_;
  double frequency_;
  bool is_dispersive_;
  int normal_;
  int plane_;
};

}  // namespace

GuideSection::GuideSection(const Mode& source, double frequency, const Scene& scene, const Medium& medium)
    : normal(main_axis(source.direction)),
      courant(Vec3::of([&](int a) { return medium.grid().courant(a); })),
      omega(2 * std::sin(kPi * frequency * medium.grid().dt)),
      order(source.order),
      preferred(source.polarization) {
  constexpr std::size_t kMostFaces = 160000;
  const int plane = launch_plane(medium.grid(), normal, source.center);
  const SectionPlane cut(source, frequency, scene, medium, plane);
  const std::map<Cell, int> faces = cut.open_faces();
  if (faces.size() > kMostFaces)
    throw InputError("a mode source may span 160,000 cells; give it a smaller size, or use a larger domain.cell");
  const auto [u, v] = cut.parts();
  std::map<Cell, int> nodes;
  face_gains.resize(faces.size());
  for (const auto& [cell, number] : faces) {
    face_gains[number] = cut.magnetic_gain(normal, cell);
    const Cell back = cut.beside(cell, u, -1);
    const bool is_inner =
        faces.contains(back) && faces.contains(cut.beside(cell, v, -1)) && faces.contains(cut.beside(back, v, -1));
    if (!is_inner) continue;
    nodes[cell] = static_cast<int>(node_gains.size());
    node_gains.push_back(cut.electric_gain(normal, cell));
  }
  const auto node_at = [&](Cell cell) { return nodes.contains(cell) ? nodes.at(cell) : -1; };
  for (const auto& [cell, number] : faces) {
    for (const int part : cut.parts()) {
      const auto behind = faces.find(cut.beside(cell, cut.other(part), -1));
      const double gain = cut.electric_gain(part, cell);
      if (behind == faces.end() || gain == 0) continue;
      edges.push_back({moved(cell, normal, -plane),
                       part,
                       gain,
                       cut.magnetic_gain(cut.other(part), cell),
                       part == u ? std::array{number, behind->second} : std::array{behind->second, number},
                       {node_at(cell), node_at(cut.beside(cell, part, 1))}});
    }
  }
  if (std::ssize(edges) <= order)
    throw InputError(
        "a mode source finds too little open space at its center; move it into the guide, or use a smaller "
        "domain.cell");
}

}  // namespace phasor::waves3d
