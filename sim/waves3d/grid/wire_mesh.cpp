#include "sim/waves3d/grid/wires.h"
#include "sim/waves3d/model/advice.h"

namespace phasor::waves3d {
namespace {

using Path = std::vector<Vec3>;

struct Strand {
  Path points;
  double radius = 0;
  int port = 0;
};

double length_of(const Path& path) {
  double sum = 0;
  for (std::size_t i = 1; i < path.size(); ++i) sum += length(path[i] - path[i - 1]);
  return sum;
}

// Between two distances along it.
Path part_of(const Path& path, double from, double to) {
  Path part;
  double start = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double size = length(path[i] - path[i - 1]);
    const auto at = [&](double along) {
      return path[i - 1] + (path[i] - path[i - 1]) * std::clamp((along - start) / size, 0.0, 1.0);
    };
    if (size > 0 && start + size > from && start < to) {
      if (part.empty()) part.push_back(at(from));
      part.push_back(at(to));
    }
    start += size;
  }
  return part;
}

// How far along the path it passes that point, if it does.
std::optional<double> place_on(const Path& path, Vec3 point, double reach) {
  std::optional<double> found;
  double start = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double size = length(path[i] - path[i - 1]);
    if (const double apart = distance_to_segment(point, path[i - 1], path[i]); apart < reach) {
      reach = apart;
      found = start + size * share_along(point, path[i - 1], path[i]);
    }
    start += size;
  }
  return found;
}

class Mesher {
 public:
  Mesher(const Scene& scene, const Medium& medium) : grid_(medium.grid()), geometry_(medium.geometry(scene.bounds())) {
    for (const Object& object : scene.objects) {
      const std::optional<Wire> wire = object.solid.as_wire();
      if (wire && acts_as_metal(object.material, scene) && wire->radius < kThinnestRod * scene.cell)
        strands_.push_back({wire->points, wire->radius});
    }
    const std::size_t wires = strands_.size();
    for (const Source& source : scene.sources) {
      const auto* port = source.as<Port>();
      if (!port) continue;
      Strand gap{{port->from, port->to}, HUGE_VAL, source.id};
      for (const Strand& wire : std::span(strands_).first(wires)) {
        if (touches(wire, port->from) || touches(wire, port->to)) gap.radius = wire.radius;
      }
      strands_.push_back(gap);
    }
  }

  WireMesh take() {
    for (const Strand& strand : strands_) {
      std::vector cuts{0.0, length_of(strand.points)};
      for (const Strand& other : strands_) {
        for (const Vec3 end : {other.points.front(), other.points.back()}) {
          if (const auto place = place_on(strand.points, end, reach(strand)); place && strand.port == 0)
            cuts.push_back(*place);
        }
      }
      std::ranges::sort(cuts);
      for (std::size_t i = 1; i < cuts.size(); ++i) {
        if (cuts[i] - cuts[i - 1] > 1e-3 * grid_.cell) add_piece(strand, part_of(strand.points, cuts[i - 1], cuts[i]));
      }
    }
    return std::move(mesh_);
  }

 private:
  [[nodiscard]] double reach(const Strand& strand) const {
    return std::clamp(strand.radius, 0.01 * grid_.cell, 0.1 * grid_.cell);
  }
  [[nodiscard]] bool touches(const Strand& strand, Vec3 point) const {
    return place_on(strand.points, point, reach(strand)).has_value();
  }

  [[nodiscard]] bool is_in_metal(Vec3 point) const {
    const auto is_past_wall = [&](int a) {
      return grid_.axes[a].boundary == Boundary::metal &&
             std::abs(point[a]) > grid_.axes[a].extent() / 2 - 0.01 * grid_.cell;
    };
    return std::ranges::any_of(kAxes, is_past_wall) || !geometry_.material_at(point);
  }

  // A current is spread over three cells, so it must go that much further for all of its charge to reach the metal. A
  // sheet is only where the grid has put it.
  bool ground(Path& path) const {
    const Vec3 end = path.back();
    const Vec3 heading = normalized(end - path[path.size() - 2]) * grid_.cell;
    const Axis& axis = grid_.axes[main_axis(heading)];
    Vec3 on_plane = end;
    on_plane[main_axis(heading)] = axis.position(std::round(axis.index(end[main_axis(heading)])));
    const bool in_solid = is_in_metal(end + heading * 0.05) && is_in_metal(end + heading * 0.9);
    if (!in_solid && !is_in_metal(end) && !is_in_metal(on_plane)) return false;
    path.push_back(in_solid ? end + heading * 1.5 : on_plane);
    return true;
  }

  int joint_at(Vec3 point, double reach, bool is_grounded) {
    for (const int end : ends_) {
      const Vec3 apart = Vec3::of([&](int a) {
        const double own = point[a] - mesh_.joints[end][a];
        return grid_.axes[a].periodic() ? std::remainder(own, grid_.axes[a].extent()) : own;
      });
      if (length(apart) <= reach) return end;
    }
    return ends_.emplace_back(add_joint(point, is_grounded));
  }

  int add_joint(Vec3 point, bool is_grounded) {
    mesh_.joints.push_back(point);
    mesh_.is_grounded.push_back(is_grounded);
    return static_cast<int>(mesh_.joints.size()) - 1;
  }

  // A port that lies along a wire takes the place of that much of it.
  void add_piece(const Strand& strand, const Path& piece) {
    const double size = length_of(piece);
    const auto replaces = [&](const Strand& other) {
      return other.port != 0 && touches(other, piece.front()) && touches(other, piece.back()) &&
             size < length_of(other.points) + 2 * reach(other);
    };
    if (strand.port == 0 && std::ranges::any_of(strands_, replaces)) return;
    const int count = std::max(1, static_cast<int>(std::lround(size / grid_.cell)));
    const double near = std::min(reach(strand), size / 3);
    for (int i = 0, joint = 0; i < count; ++i) {
      Path path = part_of(piece, size * i / count, size * (i + 1) / count);
      const Vec3 last = path.back();
      if (i == 0) {
        std::ranges::reverse(path);
        joint = joint_at(piece.front(), near, ground(path));
        std::ranges::reverse(path);
      }
      const int next = i + 1 < count ? add_joint(last, is_in_metal(last)) : joint_at(last, near, ground(path));
      mesh_.segments.push_back({path, std::exchange(joint, next), next, size / count,
                                std::min(strand.radius, kThickestLine * grid_.cell), strand.port, 1.0 / count});
    }
  }

  const Grid& grid_;
  Geometry geometry_;
  std::vector<Strand> strands_;
  std::vector<int> ends_;  // the joints at which pieces may meet
  WireMesh mesh_;
};

}  // namespace

WireMesh mesh_wires(const Scene& scene, const Medium& medium) { return Mesher(scene, medium).take(); }

}  // namespace phasor::waves3d
