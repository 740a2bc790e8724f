#include <map>

#include "sim/waves3d/grid/wires.h"

namespace phasor::waves3d {
namespace {

using Lengths = std::map<std::pair<Index, float>, double>;  // by edge and by turn

double linear_spline(double x) { return std::max(0.0, 1 - std::abs(x)); }
double quadratic_spline(double x) {
  return std::abs(x) < 0.5 ? 0.75 - x * x : std::pow(std::max(0.0, 1.5 - std::abs(x)), 2) / 2;
}

// The slope of the quadratic spline is a difference of two linear ones. So with those along each edge, the current
// leaves no charge but at the ends of its path.
void spread_step(const Grid& grid, Vec3 point, Vec3 step, Lengths& lengths) {
  const Vec3 place = Vec3::of([&](int a) { return grid.axes[a].index(point[a]); });
  for (const int part : kAxes) {
    for (int n = 0; n < 27 && step[part] != 0; ++n) {
      Cell at{n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1};
      double weight = step[part];
      for (const int a : kAxes) {
        at[a] += static_cast<int>(std::lround(place[a]));
        weight *= a == part ? linear_spline(place[a] - at[a] - 0.5) : quadratic_spline(place[a] - at[a]);
      }
      if (weight != 0 && grid.holds(at))
        lengths[{grid.index(Field::electric, part, at), static_cast<float>(grid.turn(at))}] += weight;
    }
  }
}

// In metres, for each edge: the voltage along the path is the sum of these times E. Between the planes at which the
// splines have corners, three Gauss points are exact.
Lengths spread(const Grid& grid, const std::vector<Vec3>& path) {
  constexpr std::array<std::pair<double, double>, 3> kGauss{
      {{0.1127016653792583, 5.0 / 18}, {0.5, 8.0 / 18}, {0.8872983346207417, 5.0 / 18}}};
  Lengths lengths;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec3 along = path[i] - path[i - 1];
    std::vector cuts{0.0, 1.0};
    for (const int a : kAxes) {
      const double from = grid.axes[a].index(path[i - 1][a]) - 0.5;
      const double to = grid.axes[a].index(path[i][a]) - 0.5;
      for (auto plane = std::lround(std::floor(std::min(from, to))) + 1;
           static_cast<double>(plane) < std::max(from, to); ++plane)
        cuts.push_back((static_cast<double>(plane) - from) / (to - from));
    }
    std::ranges::sort(cuts);
    for (std::size_t n = 1; n < cuts.size(); ++n) {
      for (const auto& [place, weight] : kGauss)
        spread_step(grid, path[i - 1] + along * std::lerp(cuts[n - 1], cuts[n], place),
                    along * (weight * (cuts[n] - cuts[n - 1])), lengths);
    }
  }
  return lengths;
}

// For each metre, over μ₀. From the grid's Green function, a spread current is like a wire of radius 0.61 cells if it
// runs through nodes, and of 0.72 if it runs halfway between them.
double inductance(const WireSegment& segment, const Grid& grid) {
  const Vec3 heading = normalized(segment.path.back() - segment.path.front());
  double ripple = 0;
  for (const int a : kAxes) {
    if (std::abs(heading[a]) < 0.05) ripple += std::cos(kTwoPi * grid.axes[a].index(segment.path.front()[a]));
  }
  return (std::log(0.663 * grid.cell / segment.radius) - 0.04 * ripple) / kTwoPi;
}

// A wire's end may meet a joint that is whole periods away.
double turn_between(const Grid& grid, Vec3 joint, Vec3 end) {
  double sum = 0;
  for (const int a : kAxes) sum += grid.axes[a].bloch * std::round((end[a] - joint[a]) / grid.axes[a].extent());
  return sum;
}

}  // namespace

WireUpdate wire_update(const WireMesh& mesh, const Scene& scene, const Medium& medium, Index first) {
  const Grid& grid = medium.grid();
  const Geometry geometry = medium.geometry(scene.bounds());
  const double travel = kLightSpeed * grid.dt;
  const auto voltage_of = [&](int joint) { return first + static_cast<Index>(mesh.segments.size()) + joint; };
  // A much shorter segment would ring faster than the time step allows.
  const auto length_of = [&](const WireSegment& segment) { return std::max(segment.length, 0.5 * grid.cell); };
  WireUpdate update{.size = static_cast<Index>(mesh.segments.size() + mesh.joints.size())};
  std::vector<double> capacitances(mesh.joints.size());
  for (const WireSegment& segment : mesh.segments) {
    for (const int joint : {segment.from, segment.to})
      capacitances[joint] += geometry.mixture(mesh.joints[joint]).main().plain.epsilon * length_of(segment) / 2 /
                             inductance(segment, grid);
  }
  Index current = first;
  for (const WireSegment& segment : mesh.segments) {
    Taps voltage;
    for (const auto& [edge, weight] : spread(grid, segment.path)) {
      const auto [field, turn] = edge;
      voltage.push_back({field, static_cast<float>(weight), turn});
      add_term(update.with_electric, field, current, -travel * medium.gain(field) * weight / grid.cell_volume(), -turn);
    }
    for (const auto& [joint, sign] : {std::pair(segment.from, 1.0F), {segment.to, -1.0F}}) {
      if (mesh.is_grounded[joint]) continue;
      const double turn = turn_between(grid, mesh.joints[joint], sign > 0 ? segment.path.front() : segment.path.back());
      voltage.push_back({voltage_of(joint), sign, static_cast<float>(turn)});
      add_term(update.with_electric, voltage_of(joint), current, -sign * travel / capacitances[joint], -turn);
    }
    const auto source = std::ranges::find(scene.sources, segment.port, &Source::id);
    const Port* port = segment.port != 0 ? source->as<Port>() : nullptr;
    const double resistance = port ? segment.port_share * port->impedance / kVacuumImpedance : 0;
    const double own = inductance(segment, grid) * length_of(segment);
    const double gain = 1 / (own / travel + resistance / 2);
    for (const Tap& tap : voltage) add_term(update.with_magnetic, current, tap.source, gain * tap.weight, tap.turn);
    add_term(update.with_magnetic, current, current, -gain * resistance);
    if (port) {
      if (update.terminals.empty() || update.terminals.back().port != segment.port)
        update.terminals.push_back({segment.port});
      WireUpdate::Terminal& terminal = update.terminals.back();
      terminal.feeds.push_back({current, static_cast<float>(gain * segment.port_share)});
      terminal.current.push_back({current, static_cast<float>(segment.port_share)});
      terminal.voltage.insert(terminal.voltage.end(), voltage.begin(), voltage.end());
      terminal.inductance += inductance(segment, grid) * segment.length;
    }
    ++current;
  }
  return update;
}

}  // namespace phasor::waves3d
