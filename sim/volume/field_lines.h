#pragma once

#include "sim/volume/props.h"
#include "sim/waves3d/solver/run.h"

namespace phasor::volume {

// The lines of E round the first dipole or port, in a plane that holds it. Each stands for the same flux round that
// axis, so it keeps its place among the others as it moves.
class FieldLines {
 public:
  struct Line {
    std::vector<Vec3> places;
    bool is_positive;  // the flux inside it
  };

  explicit FieldLines(Processor& processor) : taps_(processor), values_(processor) {}

  // `range` is the field that counts as strong. Each is half of a loop, from the equator on.
  std::vector<Line> find(const waves3d::Run& run, double range);

 private:
  // A square of places about the source: x is outward from it, and y along it.
  struct Lattice {
    Vec3 origin;
    Vec3 outward;
    Vec3 along;
    double spacing = 0;
    int reach = 0;  // places to each side

    bool operator==(const Lattice&) const = default;
    [[nodiscard]] Vec3 place(Vec2 at) const { return origin + (outward * at.x + along * at.y) * spacing; }
  };

  void sample(const waves3d::Run& run, const Lattice& lattice);
  // Zero outside the domain.
  [[nodiscard]] Vec2 field_at(Vec2 at) const;
  // From the equator, with the field or against it, until it is back there or can go no further.
  [[nodiscard]] std::vector<Vec2> trace(double from, double sense, const Bounds3& room) const;

  Lattice lattice_;
  std::optional<std::pair<waves3d::Grid, std::size_t>> tapped_;  // with the size of its state
  waves3d::Sums taps_;
  Buffer<float> values_;
  std::vector<float> field_;
};

}  // namespace phasor::volume
