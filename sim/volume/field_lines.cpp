#include "sim/volume/field_lines.h"

namespace phasor::volume {

void FieldLines::sample(const waves3d::Run& run, const Lattice& lattice) {
  const std::pair layout(run.grid(), run.solver().state().size());
  if (lattice_ != lattice || tapped_ != layout) {
    const Bounds3 room = run.scene().bounds().grown(2 * lattice.spacing);
    waves3d::Terms terms;
    waves3d::Index count = 0;
    const auto add = [&](Vec3 place, Vec3 way) {
      for (int part = 0; part < 3 && room.contains(place); ++part) {
        if (std::abs(way[part]) < 1e-9) continue;
        for (const waves3d::Tap& tap : stencil(run.grid(), waves3d::Field::electric, part, place))
          add_term(terms, count, tap.source, tap.weight * way[part], tap.turn);
      }
      ++count;
    };
    for (int y = -lattice.reach; y <= lattice.reach; ++y) {
      for (int x = -lattice.reach; x <= lattice.reach; ++x) {
        for (const Vec3 way : {lattice.outward, lattice.along}) add(lattice.place({1.0 * x, 1.0 * y}), way);
      }
    }
    taps_.assign(run.solver().reading(std::move(terms)));
    values_.reset(count);
    lattice_ = lattice;
    tapped_ = layout;
  }
  taps_.set(run.solver().state().data(), values_.data());
  field_ = values_.read();
}

Vec2 FieldLines::field_at(Vec2 at) const {
  if (!(std::max(std::abs(at.x), std::abs(at.y)) < lattice_.reach)) return {};
  const Vec2 low{std::floor(at.x), std::floor(at.y)};
  Vec2 sum;
  for (const Vec2 corner : {low, low + Vec2{1, 0}, low + Vec2{0, 1}, low + Vec2{1, 1}}) {
    const auto place =
        static_cast<std::size_t>((corner.y + lattice_.reach) * (2 * lattice_.reach + 1) + corner.x + lattice_.reach);
    sum = sum + Vec2{field_[2 * place], field_[2 * place + 1]} *
                    ((1 - std::abs(at.x - corner.x)) * (1 - std::abs(at.y - corner.y)));
  }
  return sum;
}

std::vector<Vec2> FieldLines::trace(double from, double sense, const Bounds3& room) const {
  constexpr double kStep = 0.25;
  constexpr double kSourceRadius = 1.5;
  std::vector<Vec2> path{{from, 0}};
  for (int step = 0; step < 40 * lattice_.reach; ++step) {
    const Vec2 here = path.back();
    const Vec2 first = field_at(here) * sense;
    const Vec2 middle = field_at(here + normalized(first) * (kStep / 2)) * sense;
    // It turns back only where it ends on a charge.
    if (!(dot(first, middle) > 0)) break;
    const Vec2 next = here + normalized(middle) * kStep;
    if (step > 0 && dot(next - here, here - path[path.size() - 2]) < 0) break;
    if (!room.contains(lattice_.place(next)) || length(next) < kSourceRadius) break;
    path.push_back(next);
    if (here.y * next.y < 0) break;
  }
  return path;
}

// For a steady wave, the flux through a circle of radius ρ about the axis is 2πρ·curl(E)/k².
std::vector<FieldLines::Line> FieldLines::find(const waves3d::Run& run, double range) {
  constexpr double kMostReach = 64;
  constexpr double kLinesInCrest = 5;
  const waves3d::Scene& scene = run.scene();
  const auto source = std::ranges::find_if(scene.sources, has_field_lines);
  if (source == scene.sources.end()) return {};
  const Vec3 origin = anchor_of(*source, scene);
  const Vec3 along = direction_of_e(*source);
  const Vec3 level = Vec3::along(std::abs(along.x) > 0.999 ? 2 : 0);
  const double reach = length(Vec3::of([&](int a) { return scene.size[a] / 2 + std::abs(origin[a]); }));
  const double spacing = std::max(run.grid().cell, reach / kMostReach);
  sample(run,
         {origin, normalized(level - along * dot(level, along)), along, spacing, static_cast<int>(reach / spacing)});

  const double k = spacing * waves3d::wavenumber(scene.background.plain, source->signal.frequency);
  const double each = range * kTwoPi / (k * k) / kLinesInCrest;
  const auto flux = [&](double x) {
    const double curl = field_at({x, 1}).x - field_at({x, -1}).x - field_at({x + 1, 0}).y + field_at({x - 1, 0}).y;
    return std::clamp(x * curl / (2 * k * k) / each, -4 * kLinesInCrest, 4 * kLinesInCrest);
  };
  std::vector<Line> lines;
  for (const double side : {-1, 1}) {
    std::vector<std::pair<int, double>> ends;  // of the loops so far: each one's level, and where it came back
    for (int i = 3; scene.bounds().contains(lattice_.place({side * (i + 1), 0})); ++i) {
      const double inner = flux(side * i);
      const double outer = flux(side * (i + 1));
      for (auto n = static_cast<int>(std::lround(std::min(inner, outer))); n < std::lround(std::max(inner, outer));
           ++n) {
        const double x = side * (i + (n + 0.5 - inner) / (outer - inner));
        if (std::ranges::any_of(ends, [&](auto end) { return end.first == n && std::abs(end.second - x) < 2; }))
          continue;
        for (const double sense : {-1, 1}) {
          const std::vector<Vec2> path = trace(x, sense, scene.bounds());
          if (std::abs(path.back().y) < 0.5) ends.emplace_back(n, path.back().x);
          lines.push_back({{}, n >= 0});
          for (const Vec2 at : path) lines.back().places.push_back(lattice_.place(at));
        }
      }
    }
  }
  return lines;
}

}  // namespace phasor::volume
