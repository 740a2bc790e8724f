#include "sim/waves/grid/layers.h"
#include "sim/waves/solver/run.h"

#include "sim/core/constants.h"
#include "sim/waves/sources/launch.h"

namespace phasor::waves {
namespace {

using Path = std::vector<Vec2>;
using Amplitudes = std::vector<Harmonics::Amplitudes>;

constexpr int kMargin = 3;            // cells between a box and what it holds
constexpr double kMostDoubt = 0.012;  // of the amplitude
constexpr double kNarrowestFan = 90;  // degrees; fewer are plotted along a straight axis

Place face_of(const Grid& grid, const Piece& piece) {
  const auto below = [](const Axis& axis, double position) {
    return static_cast<int>(std::floor(axis.index(position) + 0.25));
  };
  return {below(grid.y, piece.point.y), below(grid.x, piece.point.x), piece.normal.x != 0 ? kXFace : kYFace};
}

bool lie_in(const Layers& layers, const Medium& medium, const std::vector<Piece>& pieces) {
  return std::ranges::all_of(pieces, [&](const Piece& piece) {
    const Place face = face_of(medium.grid(), piece);
    return layers.matches(medium, face) && layers.matches(medium, {face.y, face.x});
  });
}

// The line, the sources and every object that is no layer; and the domain's whole length along the layers.
Rect box_for_line(const Scene& scene, const Grid& grid, const Path& path, Rect sources, Component normal) {
  const auto along = normal == kXFace ? &Vec2::y : &Vec2::x;
  const Rect all = grid.visible();
  const auto widened = [&](Bounds box) { return cells_within(grid, box).grown(kMargin).within(all); };
  Rect box = widened(Bounds().with(path[0]).with(path[1])).joined(sources.empty() ? Rect() : sources.grown(kMargin));
  for (const Object& object : scene.objects) {
    const Bounds bounds = object.shape.bounds();
    const double half = scene.domain.size.*along / 2;
    const bool layer = object.shape.is_upright_rectangle() && bounds.low.*along <= -half && bounds.high.*along >= half;
    if (!layer) box = box.joined(widened(bounds));
  }
  // A plane wave's own boundary must not cross it.
  if (std::ranges::any_of(scene.sources, [](const Source& source) {
        return source.as<PlaneWave>() && source.as<PlaneWave>()->inset > 0;
      }))
    return all;
  return (normal == kXFace ? Rect{box.x0, all.y0, box.x1, all.y1} : Rect{all.x0, box.y0, all.x1, box.y1}).within(all);
}

// Nothing that lies behind a sheet of metal can be seen from the line's side.
void drop_hidden(const Grid& grid, const Path& path, const Layers& layers, std::vector<Piece>& pieces) {
  const Vec2 facing = left_of(normalized(path[0] - path[1]));
  const double squarely = dot(facing, normalized(grid.across(layers.normal())));
  if (std::abs(squarely) < 1 - 1e-9) return;
  std::erase_if(pieces, [&](const Piece& piece) {
    const int row = layers.row_of(face_of(grid, piece));
    return squarely > 0 ? layers.is_opaque(row + 2, layers.rows()) : layers.is_opaque(0, row - 1);
  });
}

// By reciprocity, what goes one way is ∮ (flow·v − field·(v's flow)) dl, where v is the wave that comes in from there.
// With the grid's own v, a wave that only passes through adds exactly nothing.
double layered_power(const Grid& grid, const SummedPlaces& view, const std::vector<Place>& faces, const Layers& layers,
                     const Layers::Tuned& tuned, const Amplitudes& amplitudes, double angle) {
  constexpr double kLeastGrazing = 2e-3;  // radians
  const Vec2 normal = normalized(grid.across(layers.normal()));
  Vec2 toward = direction(angle);
  if (std::abs(dot(toward, normal)) < kLeastGrazing)
    toward =
        normalized(toward + normal * (std::copysign(kLeastGrazing, dot(toward, normal) + 1e-12) - dot(toward, normal)));
  const bool from_first = dot(toward, normal) < 0;
  const Complex k = tuned.wavenumber(from_first);
  if (!(k.imag() < 0.02 * k.real())) return 0;  // it never gets far
  const double turn = -grid_wavenumber(grid, k.real(), toward) * dot(toward, grid.across(layers.along()));
  const std::vector<Complex> rows = tuned.field(turn, from_first);
  const Complex step = std::polar(1.0, turn);
  Complex sum;
  Complex phase;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const Place face = faces[i];
    const int row = layers.row_of(face);
    const int onward = i == 0 ? -1 : layers.column_of(face) - layers.column_of(faces[i - 1]);
    if (onward != 0) phase = onward == 1 ? phase * step : std::polar(1.0, turn * layers.column_of(face));
    const Complex next = face.component == layers.normal() ? rows[row + 1] : rows[row] * step;
    const Piece& piece = view.pieces[i];
    const Complex flow = tuned.transfer(face.component, row) * (rows[row] - next) *
                         ((piece.normal.x + piece.normal.y) / grid.scale(face.component));
    sum += (amplitudes[i].flow * (rows[row] + next) / 2.0 - amplitudes[i].field * flow) * phase * piece.length;
  }
  // Far away, |field|² = k·|sum / Y|² / 8πr, where Y is a plane wave's flow for a field of 1.
  const double admittance = std::abs(tuned.transfer(layers.normal(), from_first ? 0 : layers.rows() - 1)) * k.real() *
                            length(grid.across(layers.normal())) / grid.scale(layers.normal());
  return k.real() / (8 * kPi * admittance) * std::norm(sum);
}

// A line in one material, and how much its two ends may leave out: what is cut off adds about a piece's strength over
// the rate at which its phase turns.
std::pair<double, double> open_power(const std::vector<Piece>& pieces, const Amplitudes& amplitudes, Vec2 toward,
                                     double k, double admittance) {
  if (pieces.size() < 2) return {0, 0};
  const auto strength = [&](std::size_t i) {
    return dot(pieces[i].normal, toward) * amplitudes[i].field + amplitudes[i].flow / admittance;
  };
  const Vec2 stride = pieces[1].point - pieces[0].point;
  const Complex step = std::polar(1.0, -k * dot(toward, stride));
  Complex sum;
  Complex phase = 1;
  for (std::size_t i = 0; i < pieces.size(); ++i, phase *= step) sum += strength(i) * phase * pieces[i].length;
  const double fresnel = std::sqrt(kPi * length(stride) * static_cast<double>(pieces.size()) / k);
  double doubt = 0;
  for (const std::size_t i : {std::size_t{0}, pieces.size() - 2}) {
    const double rate =
        std::abs(std::arg(amplitudes[i + 1].field * std::conj(amplitudes[i].field) * step)) / length(stride);
    doubt += std::abs(strength(i)) / std::max(rate, 1 / fresnel);
  }
  const double scale = admittance * k / (8 * kPi);
  return {scale * std::norm(sum), scale * doubt * doubt};
}

// A line that fills a closed axis leaves nothing out.
bool spans_closed_axis(const Scene& scene, const Path& path) {
  const Vec2 extent = path[1] - path[0];
  const Domain& domain = scene.domain;
  return (domain.x_boundary != Boundary::absorbing && std::abs(extent.x) > 0.999 * domain.size.x) ||
         (domain.y_boundary != Boundary::absorbing && std::abs(extent.y) > 0.999 * domain.size.y);
}

void read_open_line(const Scene& scene, const Monitor& monitor, const Harmonics& harmonics,
                    const std::vector<Amplitudes>& all, Curve& curve) {
  const Path path = monitor.path();
  const Vec2 place = (path[0] + path[1]) / 2;
  const Material material = scene.material_at(place).as_at(place);
  const std::vector<double> weights = weights_in_total(scene.domain, monitor, harmonics);
  std::vector<double>& power = curve.y[0].values;
  std::vector<double> doubts(power.size());
  for (std::size_t f = 0; f < all.size(); ++f) {
    const double index = material.travelling_index(harmonics.frequencies()[f]);
    const double k = kTwoPi * harmonics.frequencies()[f] * index / scene.domain.speed;
    const double admittance = scene.domain.polarization == Polarization::ez ? index / material.mu : material.mu / index;
    for (std::size_t i = 0; i < power.size(); ++i) {
      const auto [own, doubt] =
          open_power(harmonics.pieces(), all[f], direction(curve.x.values[i] * kDegree), k, admittance);
      power[i] += weights[f] * own;
      doubts[i] += weights[f] * doubt;
    }
  }
  const double peak = std::ranges::max(power);
  for (std::size_t i = 0; i < power.size() && !spans_closed_axis(scene, path); ++i) {
    // In a weak direction it is the error against the peak that counts.
    if (!(doubts[i] * std::max(power[i], doubts[i]) >
          kMostDoubt * kMostDoubt * std::pow(std::max(power[i], peak / 4), 2)))
      continue;
    power[i] = NAN;
    curve.problem =
        "waves pass the ends of its line, so some directions have no value; lengthen the line, or keep every object "
        "but "
        "flat layers inside the domain";
  }
}

Curve coherent_far_field(const Recorded& recorded, int steps) {
  const Monitor& monitor = recorded.monitor;
  const Medium& medium = recorded.run.medium();
  const Harmonics& harmonics = recorded.harmonics();
  const SummedPlaces& view = recorded.summed();
  const Path path = monitor.path();
  const bool loop = path.size() > 2;
  const Vec2 normal = left_of(path[0] - path[1]);
  const double middle = loop ? 0 : std::atan2(normal.y + 0.0, normal.x) / kDegree;
  const double half = loop ? 180 : 90;
  const Vec2 chosen = monitor.as<FarFieldMonitor>()->angles;
  const Vec2 ends = chosen.x < chosen.y ? chosen : Vec2{middle - half, middle + half};
  Curve curve{.name = monitor.name,
              .x = {.name = "angle", .dimension = kAngle},
              .y = {{"power",
                     spectral_unit(terms_of(recorded.domain.wave).power, harmonics.is_transform()) + "/rad",
                     {},
                     std::vector<double>(steps + 1)}},
              .style = ends.y - ends.x < kNarrowestFan ? Curve::Style::line : Curve::Style::polar};
  for (int i = 0; i <= steps; ++i) curve.x.values.push_back(ends.x + (ends.y - ends.x) * i / steps);
  const std::vector<Amplitudes> all = harmonics.read(medium);
  if (!view.layers && loop) {
    std::ranges::fill(curve.y[0].values, NAN);
    curve.problem =
        "its box crosses something that is no flat layer, so it has no value; enlarge the box to take that in";
  } else if (!view.layers) {
    read_open_line(recorded.scene, monitor, harmonics, all, curve);
  } else {
    const std::vector<double> weights = weights_in_total(recorded.domain, monitor, harmonics);
    std::vector<Place> faces;
    for (const Piece& piece : view.pieces) faces.push_back(face_of(medium.grid(), piece));
    for (std::size_t f = 0; f < all.size(); ++f) {
      const Layers::Tuned tuned = view.layers->at(harmonics.frequencies()[f]);
      const Glow glow = recorded.domain.is_light() ? glow_of(kLightSpeed / harmonics.frequencies()[f]) : Glow();
      if (glow != Glow() && curve.style == Curve::Style::line) curve.glow.resize(steps + 1);
      for (int i = 0; i <= steps; ++i) {
        const double power = weights[f] * layered_power(medium.grid(), view, faces, *view.layers, tuned, all[f],
                                                        curve.x.values[i] * kDegree);
        curve.y[0].values[i] += power;
        if (!curve.glow.empty()) curve.glow[i] = curve.glow[i] + glow * power;
      }
    }
  }
  return curve;
}

Curve far_field(const Recorded& recorded, int steps) {
  return recorded.in_intensity([&](const Recorded& part) { return coherent_far_field(part, steps); });
}

}  // namespace

SummedPlaces FarFieldMonitor::summed(const MonitorSetting& setting) const {
  const auto& [scene, medium, grid, sources] = setting;
  const bool line = corners.size() == 2;
  const bool open = grid.x.boundary == Boundary::absorbing && grid.y.boundary == Boundary::absorbing;
  const Rect room = grid.visible().grown(open ? 0 : -1);
  const Rect own = line ? Rect() : cells_within(grid, {corners[0], corners[2]}).within(room);
  const bool upright = std::abs(corners[1].y - corners[0].y) > std::abs(corners[1].x - corners[0].x);
  for (const Component normal : {upright ? kXFace : kYFace, upright ? kYFace : kXFace}) {
    const Rect box = line ? box_for_line(scene, grid, corners, sources, normal) : own;
    if (!open || box.empty()) continue;
    Layers layers(medium, normal, (normal == kXFace ? grid.y : grid.x).first - 2);
    std::vector<Piece> pieces = faces_round(grid, box);
    if (line) drop_hidden(grid, corners, layers, pieces);
    if (lie_in(layers, medium, pieces)) return {std::move(pieces), std::make_shared<const Layers>(std::move(layers))};
  }
  if (line) return {split_path(grid, corners)};
  if (own.empty()) return {};
  Layers around(medium, kYFace, Place{own.y0, own.x0});
  std::vector<Piece> pieces = faces_round(grid, own);
  if (!lie_in(around, medium, pieces)) return {};
  return {std::move(pieces), std::make_shared<const Layers>(std::move(around))};
}

std::vector<Curve> FarFieldMonitor::read(const Recorded& recorded) { return {far_field(recorded, 720)}; }

std::vector<Metrics> FarFieldMonitor::metrics(const Recorded& recorded) {
  constexpr int kJudgedAngles = 24;
  const Curve curve = far_field(recorded, kJudgedAngles);
  const double noise =
      kFaintestPattern * sent_intensity(recorded.scene, recorded.harmonics()) * background_wavelength(recorded.scene);
  Metrics found = pattern_metrics(recorded.name, curve.y[0].values, noise);
  found.has_gaps = !curve.problem.empty();
  return {found};
}

}  // namespace phasor::waves
