#include "sim/waves3d/monitors/samples.h"

namespace phasor::waves3d {
namespace {

Index add_sample(Samples& samples, Field kind, const Taps& taps) {
  const auto number = static_cast<Index>(samples.kinds.size());
  samples.kinds.push_back(kind);
  for (const Tap& tap : taps) samples.of_state.push_back({number, tap.source, tap.weight, tap.turn});
  if (taps.empty()) samples.of_state.push_back({number, 0, 0});
  return number;
}

void add_point(Samples& samples, const Scene& scene, const Grid& grid, Vec3 point) {
  const auto is_outside = [&](int a) {
    return !grid.axes[a].periodic() && std::abs(point[a]) > scene.size[a] / 2 + grid.cell / 2;
  };
  if (std::ranges::any_of(kAxes, is_outside)) samples.problem = "it reaches outside the domain";
  samples.points.push_back(point);
  for (const Field field : {Field::electric, Field::magnetic}) {
    for (const int part : kAxes) add_sample(samples, field, stencil(grid, field, part, point));
  }
}

// Each of the grid's places, with as much of its cell as lies between the two ends.
std::vector<Patch::Strip> strips_between(const Axis& axis, double shift, double low, double high) {
  if (axis.periodic() && high - low > axis.extent())
    std::tie(low, high) = std::pair(-axis.extent() / 2, axis.extent() / 2);
  const double from = axis.periodic() ? axis.index(low) : std::max<double>(axis.index(low), axis.first);
  const double to = axis.periodic() ? axis.index(high) : std::min<double>(axis.index(high), axis.first + axis.visible);
  std::vector<Patch::Strip> strips;
  for (int i = static_cast<int>(std::floor(from)) - 1; i <= to + 1; ++i) {
    const double share = std::min(to, i + shift + 0.5) - std::max(from, i + shift - 0.5);
    if (share > 1e-9) strips.push_back({i, axis.position(i + shift), share * axis.cell});
  }
  return strips;
}

void add_face(Samples& samples, const Grid& grid, const Bounds3& box, int normal, int side,
              std::span<const Emitter> left_out) {
  for (const int turn : {1, 2}) {
    Patch patch{normal, side, (normal + turn) % 3, (side > 0 ? box.high : box.low)[normal], {}, samples.kinds.size()};
    const auto [u, v] = patch.axes();
    const auto strips = [&](int a) {
      return strips_between(grid.axes[a], Grid::shift(Field::electric, patch.part, a), box.low[a], box.high[a]);
    };
    patch.strips = {strips(u), strips(v)};
    Vec3 point;
    point[normal] = patch.plane;
    for (const Patch::Strip& row : patch.strips[1]) {
      for (const Patch::Strip& column : patch.strips[0]) {
        point[u] = column.position;
        point[v] = row.position;
        for (const auto& [field, part] :
             {std::pair(Field::electric, patch.part), {Field::magnetic, patch.magnetic_part()}}) {
          const Index number = add_sample(samples, field, stencil(grid, field, part, point));
          for (const Emitter& emitter : left_out) {
            for (const Tap& tap : emitter.incident(field, part, point))
              add_term(samples.of_drive, number, tap.source, -tap.weight);
          }
        }
      }
    }
    samples.patches.push_back(std::move(patch));
  }
}

void add_surface(Samples& samples, const Scene& scene, const Grid& grid, const Bounds3& box,
                 std::span<const Emitter> left_out) {
  const bool is_plane = std::ranges::any_of(kAxes, [&](int a) { return box.size()[a] == 0; });
  for (const int normal : kAxes) {
    if (is_plane && box.size()[normal] != 0) continue;
    if (grid.axes[normal].periodic() && box.size()[normal] >= scene.size[normal]) continue;
    if (!grid.axes[normal].periodic() &&
        std::max(-box.low[normal], box.high[normal]) > scene.size[normal] / 2 + grid.cell / 2)
      samples.problem = "it reaches outside the domain";
    if (!is_plane) add_face(samples, grid, box, normal, -1, left_out);
    add_face(samples, grid, box, normal, 1, left_out);
  }
}

// A far field is the same from any box, and the sum over one is most exact where its faces cut no cell.
Bounds3 on_nodes(const Grid& grid, const Bounds3& box) {
  const auto nearest = [&](Vec3 point) {
    return Vec3::of([&](int a) { return grid.axes[a].position(std::round(grid.axes[a].index(point[a]))); });
  };
  return {nearest(box.low), nearest(box.high)};
}

std::string far_field_problem(const Scene& scene, const Bounds3& box) {
  if (std::ranges::count(scene.boundaries, Boundary::absorbing) < 3)
    return "a far field needs absorbing edges all round";
  if (!scene.background.is_clear()) return "a far field needs a background with one plain index";
  const auto is_inside = [&](Vec3 point) { return box.grown(-scene.cell).contains(point); };
  for (const Object& object : scene.objects) {
    if (object.material != scene.background &&
        !(is_inside(object.solid.bounds().low) && is_inside(object.solid.bounds().high)))
      return "its box must hold every object, with a cell to spare";
  }
  for (const Source& source : scene.sources) {
    const auto* port = source.as<Port>();
    if ((source.as<Dipole>() && !is_inside(source.as<Dipole>()->center)) ||
        (port && !(is_inside(port->from) && is_inside(port->to))))
      return "its box must hold every dipole and port, with a cell to spare";
  }
  return "";
}

}  // namespace

Samples samples_for(const Monitor& monitor, const Scene& scene, const Medium& medium, const WireUpdate& wires,
                    std::span<const Emitter> emitters) {
  const Grid& grid = medium.grid();
  Samples samples;
  if (const auto* screen = monitor.as<Screen>()) {
    const int count = static_cast<int>(std::clamp(2 * length(screen->to - screen->from) / grid.cell, 16.0, 2000.0));
    for (int i = 0; i <= count; ++i)
      add_point(samples, scene, grid, screen->from + (screen->to - screen->from) * (1.0 * i / count));
  } else if (const auto* flux = monitor.as<Flux>()) {
    add_surface(samples, scene, grid, Bounds3::about(flux->center, flux->size),
                flux->is_scattered ? emitters : emitters.first(0));
  } else if (const auto* far = monitor.as<FarField>()) {
    samples.problem = far_field_problem(scene, Bounds3::about(far->center, far->size));
    add_surface(samples, scene, grid, on_nodes(grid, Bounds3::about(far->center, far->size)), emitters);
  } else if (const auto* impedance = monitor.as<Impedance>()) {
    const auto terminal = std::ranges::find(wires.terminals, impedance->port, &WireUpdate::Terminal::port);
    const WireUpdate::Terminal own = terminal != wires.terminals.end() ? *terminal : WireUpdate::Terminal();
    add_sample(samples, Field::electric, own.voltage);
    add_sample(samples, Field::magnetic, own.current);
    samples.inductance = own.inductance;
    if (std::ranges::find(scene.sources, impedance->port, &Source::id)->signal.amplitude == 0)
      samples.problem = "its port sends nothing";
  } else {
    std::visit(
        [&](const auto& own) {
          if constexpr (requires { own.center; }) add_point(samples, scene, grid, own.center);
        },
        monitor.kind);
  }
  return samples;
}

}  // namespace phasor::waves3d
