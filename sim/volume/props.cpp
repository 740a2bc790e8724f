#include "sim/volume/props.h"

#include "sim/picture/palette.h"
#include "sim/waves3d/model/advice.h"
#include "sim/waves3d/monitors/curves.h"

namespace phasor::volume {
namespace {

using namespace waves3d;

constexpr picture::Colour kSourceColour = picture::rgb(0xffe14d);
constexpr picture::Colour kMonitorColour = picture::rgb(0x8cf5a0);

Point as_point(Vec3 v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

// The inside of some loops, as pieces between one corner's height and the next.
std::vector<std::array<Vec2, 4>> trapezia(std::span<const waves::Loop> loops) {
  std::vector<double> heights;
  for (const Vec2 corner : loops | std::views::join) heights.push_back(corner.y);
  std::ranges::sort(heights);
  std::vector<std::array<Vec2, 4>> all;
  for (std::size_t i = 1; i < heights.size(); ++i) {
    const double low = heights[i - 1];
    const double high = heights[i];
    if (high - low < 1e-6 * (heights.back() - heights.front())) continue;
    std::vector<Vec2> sides;  // x at the bottom and at the top
    for (const waves::Loop& loop : loops) {
      for (std::size_t n = 0; n < loop.size(); ++n) {
        const Vec2 a = loop[n];
        const Vec2 b = loop[(n + 1) % loop.size()];
        const auto x_at = [&](double y) { return std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y)); };
        if ((a.y < (low + high) / 2) != (b.y < (low + high) / 2)) sides.push_back({x_at(low), x_at(high)});
      }
    }
    std::ranges::sort(sides, {}, [](Vec2 side) { return side.x + side.y; });
    for (std::size_t n = 1; n < sides.size(); n += 2)
      all.push_back({{{sides[n - 1].x, low}, {sides[n].x, low}, {sides[n].y, high}, {sides[n - 1].y, high}}});
  }
  return all;
}

}  // namespace

Vec3 anchor_of(const Source& source, const Scene& scene) {
  if (const auto* wave = source.as<PlaneWave>())
    return scene.bounds().nearest_to(wave->direction * -length(scene.size));
  if (const auto* port = source.as<Port>()) return (port->from + port->to) / 2;
  if (const auto* mode = source.as<Mode>()) return mode->center;
  return source.as<Beam>() ? source.as<Beam>()->center : source.as<Dipole>()->center;
}

Vec3 direction_of_e(const Source& source) {
  if (const auto* port = source.as<Port>()) return normalized(port->to - port->from);
  if (const auto* wave = source.as<PlaneWave>()) return normalized(wave->polarization.first);
  if (const auto* mode = source.as<Mode>()) return mode->polarization;
  return source.as<Beam>() ? normalized(source.as<Beam>()->polarization.first) : source.as<Dipole>()->direction;
}

std::optional<Vec3> anchor_of(const Monitor& monitor) {
  if (const auto* screen = monitor.as<Screen>()) return (screen->from + screen->to) / 2;
  return std::visit(
      [](const auto& own) -> std::optional<Vec3> {
        if constexpr (requires { own.center; }) return own.center;
        return std::nullopt;
      },
      monitor.kind);
}

Props::Props(const Scene& scene, const Camera& camera, double unit) : scene_(scene), camera_(camera), unit_(unit) {
  add_outline(scene.bounds(), picture::rgb(0x8d96ad), 0.55F);
  for (int number = 0; const Object& object : scene.objects) add_object(object, number++);
  for (const Source& source : scene.sources) add_source(source);
}

Point Props::scaled(Vec3 point) const { return as_point(point / length(scene_.size)); }

void Props::add_rod(Vec3 from, Vec3 to, double radius, Finish finish) {
  // In short pieces, each reaches into few of the picture's bins.
  const double pixels = length(camera_.project(to) - camera_.project(from));
  const int pieces = finish.opacity < 1 || !finish.is_lit ? 1 : static_cast<int>(std::clamp(pixels / 64, 1.0, 32.0));
  for (int i = 0; i < pieces; ++i) {
    primitives_.push_back({.corners = {scaled(from + (to - from) * (1.0 * i / pieces)),
                                       scaled(from + (to - from) * ((i + 1.0) / pieces))},
                           .radius = static_cast<float>(radius / length(scene_.size)),
                           .finish = finish});
  }
}

void Props::add_line(Vec3 from, Vec3 to, picture::Colour colour, double width, float opacity) {
  add_rod(from, to, width * unit_ / 2 * camera_.pixel_at(from), {colour, opacity, false});
}

void Props::add_path(std::span<const Vec3> places, picture::Colour colour, double width) {
  const double slack = 0.4 * camera_.pixel_at({});
  for (std::size_t from = 0, to = 1; to < places.size(); ++to) {
    if (to + 1 < places.size() && std::ranges::all_of(places.subspan(from, to + 1 - from), [&](Vec3 each) {
          return distance_to_segment(each, places[from], places[to + 1]) < slack;
        }))
      continue;
    add_line(places[from], places[to], colour, width);
    from = to;
  }
}

void Props::add_quad(std::array<Corner, 4> corners, Finish finish) {
  for (const auto& [a, b, c] : {std::array{corners[0], corners[1], corners[2]}, {corners[2], corners[3], corners[0]}}) {
    primitives_.push_back({{scaled(a.place), scaled(b.place), scaled(c.place)},
                           {as_point(a.normal), as_point(b.normal), as_point(c.normal)},
                           0,
                           finish});
  }
}

void Props::add_arrow(Vec3 from, Vec3 to, picture::Colour colour, double width) {
  constexpr int kSides = 8;
  const Frame frame = Frame::facing(to - from);
  const double radius = width * unit_ / 2 * camera_.pixel_at(from);
  const double head = std::min(7 * radius, length(to - from) / 2);
  const Vec3 neck = to - frame.axes[0] * head;
  add_rod(from, neck, std::min(radius, head / 3), {colour});
  const auto rim = [&](int side) {
    const Vec3 out = frame.from_local({0.4, std::cos(kTwoPi * side / kSides), std::sin(kTwoPi * side / kSides)});
    return Corner{neck + (out - frame.axes[0] * 0.4) * (0.38 * head), normalized(out)};
  };
  for (int side = 0; side < kSides; ++side)
    add_quad({rim(side), {to, rim(side).normal}, rim(side + 1), {neck, frame.axes[0]}}, {colour});
}

void Props::add_outline(const Bounds3& box, picture::Colour colour, float opacity) {
  for (unsigned corner = 0; corner < 8; ++corner) {
    for (const unsigned bit : {1U, 2U, 4U}) {
      if ((corner & bit) == 0 && box.corner(corner) != box.corner(corner | bit))
        add_line(box.corner(corner), box.corner(corner | bit), colour, 1.2, opacity);
    }
  }
}

void Props::add_prism(const Solid& solid, std::span<const waves::Loop> loops, Finish finish) {
  const double top = solid.local_bounds().high.z;
  const auto corner = [&](Vec2 point, double z, Vec3 normal) {
    return Corner{solid.place({point.x, point.y, z}), solid.frame.from_local(normal)};
  };
  for (const waves::Loop& loop : loops) {
    const auto outward = [&](std::size_t n) {
      return left_of(normalized(loop[n % loop.size()] - loop[(n + 1) % loop.size()]));
    };
    for (std::size_t n = loop.size(); n < 2 * loop.size(); ++n) {
      // A slight corner is a part of a curve.
      const auto smoothed = [&](Vec2 other) {
        const Vec2 normal = dot(other, outward(n)) > 0.9 ? normalized(other + outward(n)) : outward(n);
        return Vec3{normal.x, normal.y, 0};
      };
      const Vec2 a = loop[n % loop.size()];
      const Vec2 b = loop[(n + 1) % loop.size()];
      const Vec3 first = smoothed(outward(n - 1));
      const Vec3 second = smoothed(outward(n + 1));
      add_quad({corner(a, -top, first), corner(b, -top, second), corner(b, top, second), corner(a, top, first)},
               finish);
    }
  }
  for (const auto& [a, b, c, d] : trapezia(loops)) {
    const Vec3 up = Vec3::along(2);
    for (const double z : {-top, top})
      add_quad({corner(a, z, up), corner(b, z, up), corner(c, z, up), corner(d, z, up)}, finish);
  }
}

// Without these, something clear is hard to make out.
void Props::add_rims(const Solid& solid, std::span<const waves::Loop> loops, picture::Colour colour) {
  const double top = solid.local_bounds().high.z;
  for (const waves::Loop& loop : loops) {
    for (const double z : {-top, top}) {
      std::vector<Vec3> places;
      for (std::size_t n = 0; n <= loop.size() && !loop.empty(); ++n)
        places.push_back(
            scene_.bounds().nearest_to(solid.place({loop[n % loop.size()].x, loop[n % loop.size()].y, z})));
      add_path(places, colour, 1.2);
    }
  }
}

void Props::add_model(const Solid& solid, Finish finish) {
  const Model& model = *solid.as<Model>();
  for (const Facet& facet : model.mesh->sketch()) {
    Primitive& triangle = primitives_.emplace_back(Primitive{.finish = finish});
    for (const int n : kAxes) {
      triangle.corners[n] = scaled(solid.place(facet.corners[n] * model.width));
      triangle.normals[n] = as_point(solid.frame.from_local(facet.normals[n]));
    }
  }
}

void Props::add_object(const Object& object, int number) {
  Solid solid = object.solid;
  if (object.material == scene_.background) {
    if (solid.as<Extrusion>() || solid.as<Wire>() || solid.as<Model>()) return;
    const Vec3 half = solid.local_bounds().size() / (2 * length(scene_.size));
    const auto axis = [&](int a) { return as_point(solid.frame.axes[a] / std::max(half[a], 1e-4)); };
    holes_.push_back({scaled(solid.center),
                      {axis(0), axis(1), axis(2)},
                      solid.as<Sphere>() ? 3 : (solid.as<Cylinder>() ? 2 : 0),
                      number});
    return;
  }
  const bool is_metal =
      acts_as_metal(object.material, scene_) || object.material.plain.is_opaque_at(scene_.frequency());
  const bool absorbs = object.material.electrons || object.material.plain.conductivity > 0;
  const Finish finish{picture::rgb(is_metal ? 0xd5d8e0 : (absorbs ? 0xb79bf0 : 0x9fe3e8)),
                      static_cast<float>(object.opacity.value_or(is_metal ? 1 : 0.16)), true, number};
  // A box that runs out of the domain is shown with the faces that the domain's edges cut.
  if (solid.as<Box>() && std::ranges::all_of(kAxes, [&](int a) { return solid.is_even_along(a); })) {
    const Bounds3 seen{scene_.bounds().nearest_to(solid.bounds().low), scene_.bounds().nearest_to(solid.bounds().high)};
    solid = {Box{seen.size()}, seen.centre()};
    if (finish.opacity < 1) add_outline(seen, finish.colour, 0.7F);
  }
  const Vec3 size = solid.local_bounds().size();
  const std::optional<Wire> wire = solid.as_wire();
  const double thinnest = 1.6 * unit_ * camera_.pixel_at(solid.center);
  if (wire && (solid.as<Wire>() || wire->radius < thinnest)) {
    for (std::size_t i = 1; i < wire->points.size(); ++i)
      add_rod(wire->points[i - 1], wire->points[i], std::max(wire->radius, thinnest), finish);
  } else if (solid.as<Model>()) {
    add_model(solid, finish);
  } else if (solid.as<Sphere>()) {
    add_rod(solid.center, solid.center, size.x / 2, finish);
  } else if (const auto* extrusion = solid.as<Extrusion>()) {
    const std::vector<waves::Loop> loops = extrusion->shape.outline();
    add_prism(solid, loops, finish);
    if (finish.opacity < 1) add_rims(solid, loops, finish.colour);
  } else {
    add_prism(
        solid,
        std::vector<waves::Loop>{solid.as<Box>() ? waves::box_outline({size.x, size.y}) : waves::arc({}, size.x / 2)},
        finish);
  }
}

void Props::add_source(const Source& source) {
  const Vec3 place = anchor_of(source, scene_);
  const double reach = 22 * unit_ * camera_.pixel_at(place);
  if (const auto* dipole = source.as<Dipole>()) {
    add_arrow(place - dipole->direction * reach, place + dipole->direction * reach, kSourceColour, 5);
  } else if (const auto* port = source.as<Port>()) {
    add_rod(port->from, port->to, reach / 5, {kSourceColour});
  } else {
    const auto direction = [](const auto& kind) {
      if constexpr (requires { kind.direction; }) return kind.direction;
      return Vec3();
    };
    const Vec3 heading = std::visit(direction, source.kind);
    add_arrow(place - heading * (2 * reach), place, kSourceColour, 5);
  }
}

void Props::add_monitors() {
  for (const Monitor& monitor : scene_.monitors) {
    const std::optional<Vec3> place = anchor_of(monitor);
    if (const auto* screen = monitor.as<Screen>()) {
      add_line(screen->from, screen->to, kMonitorColour, 2.5);
    } else if (monitor.as<Flux>() || monitor.as<FarField>()) {
      const Bounds3 box = Bounds3::about(place.value_or(Vec3()),
                                         monitor.as<Flux>() ? monitor.as<Flux>()->size : monitor.as<FarField>()->size);
      add_outline({scene_.bounds().nearest_to(box.low), scene_.bounds().nearest_to(box.high)}, kMonitorColour, 0.45F);
    } else if (place) {
      add_rod(*place, *place, 5 * unit_ * camera_.pixel_at(*place), {kMonitorColour});
    }
  }
}

void Props::add_pattern(const waves::Curve& table, Vec3 centre, double radius) {
  const std::vector<double>& power = table.y.back().values;
  const double peak = std::ranges::max(power);
  if (!(peak > 0)) return;
  const auto share = [&](int ring, int spoke) {
    return power[std::clamp(ring, 0, kFarRings - 1) * kFarSpokes + (spoke + kFarSpokes) % kFarSpokes] / peak;
  };
  const auto place = [&](int ring, int spoke) {
    const Vec2 down = direction(ring * kFarStep * kDegree);
    const Vec2 round = direction(spoke * kFarStep * kDegree);
    return Vec3{down.y * round.x, down.y * round.y, down.x} * (radius * share(ring, spoke));
  };
  const auto corner = [&](int ring, int spoke) {
    const Vec3 normal =
        cross(place(ring + 1, spoke) - place(ring - 1, spoke), place(ring, spoke + 1) - place(ring, spoke - 1));
    return Corner{centre + place(ring, spoke), ring % (kFarRings - 1) == 0 ? Vec3::along(2) : normalized(normal)};
  };
  for (int ring = 0; ring + 1 < kFarRings; ++ring) {
    for (int spoke = 0; spoke < kFarSpokes; ++spoke) {
      const auto colour = blend(picture::rgb(0x3f9d8a), picture::rgb(0xd4ffb0), static_cast<float>(share(ring, spoke)));
      add_quad({corner(ring, spoke), corner(ring + 1, spoke), corner(ring + 1, spoke + 1), corner(ring, spoke + 1)},
               {colour, 0.45F});
    }
  }
}

}  // namespace phasor::volume
