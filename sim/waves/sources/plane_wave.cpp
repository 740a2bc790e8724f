#include "sim/waves/sources/plane_wave_feed.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/constants.h"

namespace phasor::waves {
namespace {

constexpr double kAlongAxis = 1e-9;
constexpr double kAngleSlack = 0.5 * kDegree;

using Coordinate = double Vec2::*;

struct SentWave : PlaneWave {
  Signal signal;
};

// Where the wave enters and leaves.
struct PlaneWaveBoundary {
  // A closed box, unless an axis is closed or something other than flat layers crosses it. A box would then radiate
  // false waves, so the wave only enters, from upstream.
  std::vector<Crossing> crossings;
  // What the incident wave must know of, unless that is only a clear background.
  std::optional<Layers> layers{};
  double along = 0;  // its wavenumber along those
};

// The axis along which the wave enters, and the other one.
struct Way {
  Coordinate along;
  Coordinate across;
  Boundary sides;
  bool slanted;

  Way(const Domain& domain, Vec2 heading) : slanted(std::min(std::abs(heading.x), std::abs(heading.y)) > kAlongAxis) {
    const bool x_open = domain.x_boundary == Boundary::absorbing;
    const bool y_open = domain.y_boundary == Boundary::absorbing;
    const bool along_x = slanted && x_open != y_open ? x_open : std::abs(heading.x) >= std::abs(heading.y) - kAlongAxis;
    along = along_x ? &Vec2::x : &Vec2::y;
    across = along_x ? &Vec2::y : &Vec2::x;
    sides = along_x ? domain.y_boundary : domain.x_boundary;
  }
};

double background_index(const Scene& scene, const SentWave& source) {
  return scene.background.travelling_index(source.signal.frequency);
}

// How many of its wavelengths across the periodic sides fit the period.
double waves_across(const Scene& scene, const SentWave& source, const Way& way) {
  return scene.domain.size.*way.across * source.signal.frequency * background_index(scene, source) / scene.domain.speed;
}

// The sine of the nearest slant at which the wave gains the domain's Bloch phase over the period; NaN if there is none.
double fitting_sine(const Scene& scene, const SentWave& source, const Way& way) {
  const double waves = waves_across(scene, source, way);
  const double bloch = scene.domain.bloch.*way.across;
  const double lowest = std::floor(-waves - bloch) + 1;
  const double highest = std::ceil(waves - bloch) - 1;
  if (lowest > highest) return NAN;
  return (bloch + std::clamp(std::round(source.heading.*way.across * waves - bloch), lowest, highest)) / waves;
}

// How far the wave must turn for that.
double misfit(const Scene& scene, const SentWave& source, const Way& way) {
  const double sine = fitting_sine(scene, source, way);
  return std::isnan(sine) ? kPi : std::abs(std::asin(sine) - std::asin(source.heading.*way.across));
}

// True if a wave that has left by one side of its box could be taken away there again.
bool is_even(const Material& background) {
  return !background.grading && !background.anisotropy && !background.activity.any();
}

// Past the outermost cells, the scene repeats them.
Vec2 clamped_in(const Scene& scene, Vec2 point) {
  const Domain& domain = scene.domain;
  const Vec2 inner = domain.size - domain.stretch * domain.cell;
  return Bounds::about({}, {std::max(0.0, inner.x), std::max(0.0, inner.y)}).nearest_to(point);
}

bool is_clear(const Scene& scene, Vec2 point) {
  return std::ranges::none_of(scene.objects, [&](const Object& object) {
    return object.shape.distance(clamped_in(scene, point)) < 0.51 * scene.domain.cell &&
           object.material != scene.background;
  });
}

// True if whatever crosses the wave's box is a flat layer across that axis, and the wave comes in outside them all.
bool meets_layers(const Scene& scene, const SentWave& source, Coordinate normal) {
  const Coordinate along = normal == &Vec2::x ? &Vec2::y : &Vec2::x;
  const double cell = scene.domain.cell;
  const Vec2 half = clamped_in(scene, scene.domain.size / 2 - Vec2{source.inset, source.inset});
  const auto is_layer = [&](const Object& object) {
    const Bounds box = object.shape.bounds();
    if (std::abs(box.low.x) < half.x && std::abs(box.high.x) < half.x && std::abs(box.low.y) < half.y &&
        std::abs(box.high.y) < half.y)
      return true;
    const auto same = [&](Vec2 a, Vec2 b) {
      const auto depth = [&](Vec2 point) { return std::clamp(object.shape.distance(point) / cell, -0.45, 0.45); };
      return std::abs(depth(a) - depth(b)) < 1e-3;
    };
    // Its two sides agree, and its ends are even.
    for (const Coordinate running : {normal, along}) {
      const int count = static_cast<int>(2 * half.*running / cell / scene.domain.stretch.*running) + 1;
      for (int i = 0; i <= count; ++i) {
        Vec2 high = half;
        Vec2 low = half * -1;
        high.*running = low.*running = half.*running * (2.0 * i / count - 1);
        if (running == normal ? !same(low, high) : !same(high, half) || !same(low, half * -1)) return false;
      }
    }
    return !object.material.grading && !object.material.anisotropy && !object.material.activity.any();
  };
  Vec2 entry;
  entry.*normal = -std::copysign(half.*normal, source.heading.*normal);
  return std::abs(source.heading.*normal) > kAlongAxis && is_clear(scene, entry) &&
         std::ranges::all_of(scene.objects, is_layer);
}

bool is_open(const Domain& domain) {
  return domain.x_boundary == Boundary::absorbing && domain.y_boundary == Boundary::absorbing;
}

// The axis across the layers that a wave meets, which it also has if nothing crosses its box.
std::optional<Coordinate> layers_normal(const Scene& scene, const SentWave& source) {
  const Way way(scene.domain, source.heading);
  // Head on, a wave can simply enter across the absorbing layers too, unless those damp what it meets.
  if (!is_open(scene.domain) || !(way.slanted || damps_layer(scene))) return std::nullopt;
  for (const Coordinate normal : {way.along, way.across}) {
    if (meets_layers(scene, source, normal)) return normal;
  }
  return std::nullopt;
}

// From the middle to the boundary: a cell out of sight past an absorbing edge, and a cell in from any other.
double half_box(const Axis& axis, double inset) {
  const double inward = inset > 0 ? std::round(inset / axis.cell) : -1;
  return axis.extent() / 2 - axis.cell * (axis.boundary == Boundary::absorbing ? inward : std::max(1.0, inward));
}

// Looks only at the cells beside the box's four sides, carried on across the whole grid.
std::vector<Crossing> crossings_near(const Medium& medium, Vec2 half, const std::function<bool(Vec2)>& is_total) {
  const Grid& grid = medium.grid();
  std::vector<Crossing> found;
  for (const double side : {-1.0, 1.0}) {
    const int x = static_cast<int>(std::floor(grid.x.index(side * half.x)));
    const int y = static_cast<int>(std::floor(grid.y.index(side * half.y)));
    for (const auto& [face, cells] :
         {std::pair(kXFace, Rect{x, 0, x + 1, grid.y.total}), {kYFace, Rect{0, y, grid.x.total, y + 1}}}) {
      for (const Crossing& crossing : find_crossings(medium, cells, is_total)) {
        if (crossing.face.component == face && (side < 0 || (face == kXFace ? half.x : half.y) != 0))
          found.push_back(crossing);
      }
    }
  }
  return found;
}

bool is_lit(const Scene& scene, const Crossing& crossing) {
  return is_clear(scene, crossing.inside) && is_clear(scene, crossing.outside);
}

std::vector<Crossing> upstream_crossings(const Scene& scene, const Medium& medium, const SentWave& source, Vec2 half) {
  // A slanting wave enters by two edges, each lit from their corner as far as the first object.
  const Way way(scene.domain, source.heading);
  const Vec2 sense{std::copysign(1.0, source.heading.x), std::copysign(1.0, source.heading.y)};
  const auto depth = [&](Vec2 point, Coordinate axis) { return point.*axis * sense.*axis + half.*axis; };
  const bool two_edges =
      is_open(scene.domain) && way.slanted && is_clear(scene, {-sense.x * half.x, -sense.y * half.y});
  auto edges = crossings_near(medium, half, [&](Vec2 point) {
    return depth(point, way.along) > 0 && (!two_edges || depth(point, way.across) > 0);
  });
  const auto running = [](const Crossing& crossing) { return crossing.face.component == kXFace ? &Vec2::y : &Vec2::x; };
  Vec2 shadow{HUGE_VAL, HUGE_VAL};
  for (const Crossing& crossing : edges) {
    const Coordinate axis = running(crossing);
    if (two_edges && !is_lit(scene, crossing)) shadow.*axis = std::min(shadow.*axis, depth(crossing.inside, axis));
  }
  std::erase_if(edges, [&](const Crossing& crossing) {
    return depth(crossing.inside, running(crossing)) >= shadow.*running(crossing) || !is_lit(scene, crossing);
  });
  return edges;
}

// A wave that slants across a periodic axis must have the Bloch phase exactly. Nothing for any other.
std::optional<Vec2> periodic_wavevector(const Scene& scene, const Grid& grid, const SentWave& source) {
  const Way way(scene.domain, source.heading);
  if (way.sides != Boundary::periodic || !way.slanted) return std::nullopt;
  const double index = background_index(scene, source);
  const Vec2 cell = grid.cell();
  Vec2 k;
  k.*way.across = fitting_sine(scene, source, way) * kTwoPi * source.signal.frequency * index / grid.speed;
  const double seen_across = 2 * std::sin(k.*way.across * cell.*way.across / 2) *
                             (way.across == &Vec2::x ? grid.x : grid.y).courant / (grid.speed * grid.dt);
  const double seen_along = std::sqrt(std::max(
      0.0, std::pow(stepped_wavenumber(grid, source.signal.frequency) * index, 2) - seen_across * seen_across));
  k.*way.along = std::copysign(2 * std::asin(std::min(1.0, seen_along * cell.*way.along / 2)) / cell.*way.along,
                               source.heading.*way.along);
  return k;
}

PlaneWaveBoundary plane_wave_boundary(const Scene& scene, const Medium& medium, const SentWave& source) {
  const Grid& grid = medium.grid();
  const Vec2 half{half_box(grid.x, source.inset), half_box(grid.y, source.inset)};
  PlaneWaveBoundary boundary;
  if (is_open(scene.domain) && is_even(scene.background)) {
    boundary.crossings = crossings_near(
        medium, half, [&](Vec2 point) { return std::abs(point.x) < half.x && std::abs(point.y) < half.y; });
  }
  const bool all_lit =
      !boundary.crossings.empty() &&
      std::ranges::all_of(boundary.crossings, [&](const Crossing& each) { return is_lit(scene, each); });
  const std::optional<Coordinate> layered =
      all_lit || !is_even(scene.background) ? std::nullopt : layers_normal(scene, source);
  if (!all_lit && !layered) boundary.crossings = upstream_crossings(scene, medium, source, half);
  const Material& around = scene.background;
  // A pulse that slants across a periodic axis has another angle at each frequency.
  const bool is_plain = !around.has_memory() || (source.signal.pulsed() && periodic_wavevector(scene, grid, source));
  if (boundary.crossings.empty() || around.varies() || (!layered && is_plain)) return boundary;

  const Coordinate normal = layered.value_or(Way(scene.domain, source.heading).along);
  const Coordinate along = normal == &Vec2::x ? &Vec2::y : &Vec2::x;
  const Component face = normal == &Vec2::x ? kXFace : kYFace;
  // The crossing nearest to the middle is clear of the absorbing layers.
  const Place clear =
      std::ranges::min(boundary.crossings, {}, [](const Crossing& each) { return length(each.inside); }).centre;
  const int side = static_cast<int>(std::ceil((face == kXFace ? grid.y : grid.x).index(-(half.*along))));
  const Layers& layers = boundary.layers.emplace(layered ? Layers(medium, face, side) : Layers(medium, face, clear));
  const double ideal = layers.at(source.signal.frequency).wavenumber(source.heading.*normal > 0).real();
  const std::optional<Vec2> fitted = periodic_wavevector(scene, grid, source);
  if (std::abs(source.heading.*along) <= kAlongAxis) return boundary;
  // Layers answer to the sine of the angle as the grid's differences have it, so that is what is made exact.
  const double cell = grid.cell().*along;
  const double on_layers = 2 * std::asin(std::clamp(source.heading.*along * ideal * cell / 2, -1.0, 1.0)) / cell;
  boundary.along = fitted    ? (*fitted).*along
                   : layered ? on_layers
                             : source.heading.*along * grid_wavenumber(grid, ideal, source.heading);
  return boundary;
}

}  // namespace

std::optional<std::string> PlaneWave::problem(const Scene& scene, const Signal& signal) const {
  const SentWave source{*this, signal};
  if (scene.background.kind != Material::Kind::ordinary)
    return "a plane wave cannot travel through this background; use a line source";
  if (2 * source.inset >= std::min(scene.domain.size.x, scene.domain.size.y))
    return "the inset leaves no room for the wave; use a smaller one";
  const Way way(scene.domain, source.heading);
  if (way.slanted && (scene.background.grading || scene.background.anisotropy))
    return "in a graded or anisotropic background, a plane wave must run along an axis; use a beam or a line source";
  if (is_wall(way.sides) && (way.slanted || is_node(way.sides, scene.domain.polarization))) {
    if (!scene.domain.is_light())
      return "a plane wave can only run along walls, and not between open edges; use a line source, or other edges";
    return "between metal edges a plane wave can only run along them, in Hz; use a beam or a line source, or other "
           "edges";
  }
  if (way.sides != Boundary::periodic || misfit(scene, source, way) <= kAngleSlack) return std::nullopt;
  const double sine = fitting_sine(scene, source, way);
  if (std::isnan(sine)) return "no wave of this frequency has the phase that domain.bloch or an earlier wave sets";
  Vec2 nearest;
  nearest.*way.across = sine;
  nearest.*way.along = std::copysign(std::sqrt(1 - sine * sine), source.heading.*way.along);
  return fmt::format(
      "at this angle the wave lacks the phase across the periodic edges that domain.bloch or an earlier wave sets; the "
      "nearest angle that has it is {:.2f}°; or use a beam",
      std::atan2(nearest.y, nearest.x) / kDegree);
}

std::optional<std::string> PlaneWave::flaw(const Scene& scene, const Signal& signal) const {
  const SentWave source{*this, signal};
  if (scene.background.varies()) {
    return "starts in a graded background, so its amplitude is only approximate; for an exact one, make that material "
           "an object in a clear background";
  }
  const Way way(scene.domain, source.heading);
  if (!is_open(scene.domain) || !way.slanted || !scene.has_converging_monitor() || layers_normal(scene, source))
    return std::nullopt;
  return "slants past an object that runs off the domain and is no flat layer, so the wave is not flat near it; keep "
         "the object inside the domain, turn the wave onto an axis, or use a beam";
}

// A real field is twice as fast, so a wave that all but fits the period is left to do so. Several must each fit.
void set_bloch_phase(Scene& scene) {
  constexpr double kTypedAngle = 0.02 * kDegree;
  std::vector<SentWave> slanted;
  for (const Source& source : scene.sending()) {
    const auto* wave = source.as<PlaneWave>();
    if (!wave) continue;
    if (const Way way(scene.domain, wave->heading); way.sides == Boundary::periodic && way.slanted)
      slanted.push_back({*wave, source.signal});
  }
  scene.domain.bloch = {};
  const auto fits = [&](const SentWave& wave) {
    return misfit(scene, wave, Way(scene.domain, wave.heading)) <=
           (scene.sources.size() > 1 ? kAngleSlack : kTypedAngle);
  };
  if (std::ranges::all_of(slanted, fits)) return;
  const Way way(scene.domain, slanted[0].heading);
  scene.domain.bloch.*way.across = slanted[0].heading.*way.across * waves_across(scene, slanted[0], way);
}

double PlaneWave::periodic_wavenumber(const Scene& scene, const Signal& signal, Vec2 axis) const {
  const SentWave source{*this, signal};
  const Way way(scene.domain, heading);
  if (way.sides != Boundary::periodic || !way.slanted) return 0;
  return axis.*way.across * kTwoPi * fitting_sine(scene, source, way) * waves_across(scene, source, way) /
         scene.domain.size.*way.across;
}

std::vector<Injection> PlaneWaveFeed::connect(const PlaneWave& plane, const SourceSetting& setting) {
  const auto& [scene, medium, grid, signal] = setting;
  const PlaneWaveBoundary boundary = plane_wave_boundary(scene, medium, {plane, signal});
  const std::optional<Vec2> periodic = periodic_wavevector(scene, grid, {plane, signal});
  layered_ = boundary.layers ? std::optional(layered_.value_or(LayeredWave())) : std::nullopt;
  line_ = !layered_ && !periodic ? std::optional(line_.value_or(IncidentLine())) : std::nullopt;
  const Material around = scene.background.anisotropy ? scene.background.as_at({}, plane.heading) : scene.background;
  const double index =
      around.has_memory() ? around.travelling_index(signal.frequency) : std::sqrt(around.epsilon * around.mu);
  strength_ = grid.polarization == Polarization::hz ? index / around.mu : 1;
  interior_ = grid.visible().grown(-3 - static_cast<int>(plane.inset / std::min(grid.x.cell, grid.y.cell)));
  std::vector<Injection> injections;
  if (layered_ && boundary.layers) {
    injections = layered_->connect(medium, *boundary.layers, {plane.heading, boundary.along, signal, around},
                                   boundary.crossings);
  } else if (line_) {
    injections = line_->connect(grid, around, plane.heading, boundary.crossings);
  } else {
    const auto slanted = [&](Vec2 point) { return std::polar(strength_, dot(periodic.value_or(Vec2{}), point)); };
    injections = CurrentFeed::connect(launch_profile(grid, boundary.crossings, signal.frequency, slanted));
  }
  problem_ = nullptr;
  if (injections.empty())
    problem_ =
        "cannot enter, because objects cover the edge that it comes from; make them the background, or use a beam";
  if (layered_ && layered_->is_cut_short())
    problem_ = "is a slanting pulse on layers that ring for too long to follow; use a continuous wave or a beam";
  return injections;
}

void PlaneWaveFeed::emit(std::complex<double> signal, std::int64_t age, std::span<float> channels) {
  if (layered_) return layered_->emit(signal, age, channels);
  line_ ? line_->emit(strength_ * signal.real(), channels) : CurrentFeed::emit(signal, age, channels);
}

}  // namespace phasor::waves
