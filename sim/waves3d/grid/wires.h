#pragma once

#include "sim/waves3d/grid/medium.h"
#include "sim/waves3d/grid/terms.h"

// A thin wire carries a current of its own, as in Holland and Simpson (1981). That current is spread over the nearest
// cells, and the wire keeps the inductance and the capacitance of the field that lies closer to it than they can hold.
namespace phasor::waves3d {

struct WireSegment {
  std::vector<Vec3> path;
  int from = 0;  // its joints
  int to = 0;
  double length = 0;
  double radius = 0;
  int port = 0;           // the id of the source that it is a part of
  double port_share = 0;  // of that source's voltage and resistance

  bool operator==(const WireSegment&) const = default;
};

struct WireMesh {
  std::vector<WireSegment> segments;
  std::vector<Vec3> joints;
  std::vector<bool> is_grounded;  // for each joint: it touches a metal solid or a wall

  bool operator==(const WireMesh&) const = default;
};
// Cuts the thin wires and the ports into segments about a cell long. They are joined wherever an end touches one.
WireMesh mesh_wires(const Scene& scene, const Medium& medium);

// The state is η times each segment's current, and then each joint's voltage.
struct WireUpdate {
  struct Terminal {
    int port = 0;
    Taps feeds;             // the segments' currents, and what each gains for a volt
    Taps current;           // η times its mean
    Taps voltage;           // that the field around it would drive along it
    double inductance = 0;  // over μ₀
  };

  Index size = 0;
  Terms with_magnetic;
  Terms with_electric;
  std::vector<Terminal> terminals;
};
// `first` is where that state starts.
WireUpdate wire_update(const WireMesh& mesh, const Scene& scene, const Medium& medium, Index first);

}  // namespace phasor::waves3d
