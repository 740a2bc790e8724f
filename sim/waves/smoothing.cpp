#include "sim/waves/smoothing.h"

#include <algorithm>
#include <cmath>

#include "sim/core/constants.h"

namespace phasor::waves {
namespace {

constexpr double kAbsorberCells = 32;     // the most over which an absorber's loss is graded
constexpr double kAbsorberNepers = 10.5;  // its peak loss times that depth: 60 dB through both sides
constexpr double kThinMetalCells = 1.5;
constexpr double kFarthestWall = 4;  // cells
constexpr int kFaceSamples = 16;
// In Hz, some waves on a surface of negative ε run backwards, and a CPML amplifies those. So within the layer the poles
// are damped by this many times its own loss. A lossless Drude film needs between 1 and 2; more makes more echo.
constexpr double kLayerDamping = 4;

double harmonic_mean(double a, double b) { return a + b > 0 ? 2 * a * b / (a + b) : 0; }
std::uint8_t to_byte(double share) { return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0))); }

}  // namespace

// ε or μ at one place. Loss is σ·dt/ε₀.
struct Smoother::Response {
  double constant = 1;
  double loss = 0;
  std::vector<Pole> poles{};
};

struct Smoother::Average {
  Response mean{.constant = 0};
  double mean_inverse = 0;

  // How much more the inverse is for a field across the edge than for one along it.
  [[nodiscard]] double anisotropy() const { return mean_inverse - 1 / mean.constant; }
};

Smoother::Smoother(const Scene& scene, const Grid& grid, Rect block)
    : scene_(scene), grid_(grid), block_(block), geometry_(scene, grid, block) {}

bool Smoother::varies_within(const Material& material) const {
  const bool damped = !material.poles.empty() && block_.within(grid_.visible()) != block_;
  return material.kind == Material::Kind::absorber || material.grading || damped;
}

bool Smoother::is_uniform() const {
  return geometry_.is_uniform() &&
         !varies_within(*geometry_.body_at(grid_.position(kCentre, block_.x0, block_.y0)).material);
}

Smoother::Plain Smoother::plain_cells(int x, int y) const {
  // A face lies half a cell off, and looks at its own square or for metal within 1.5 cells.
  const double reach = geometry_.has_metal() ? 2.1 : 1.3;
  const auto [body, clearance] = geometry_.body_and_clearance(grid_.position(kCentre, x, y));
  if (clearance < reach || varies_within(*body->material)) return {};
  return {body, 1 + static_cast<int>(std::min<double>(clearance - reach, block_.x1 - 1 - x))};
}

Mixture Smoother::mixture_at(Vec2 point) const {
  if (!last_mixture_ || last_mixture_->first != point) last_mixture_ = {point, geometry_.mixture(point)};
  return last_mixture_->second;
}

Vec2 Smoother::across(Component face) const { return face == kXFace ? Vec2{grid_.x.cell, 0} : Vec2{0, grid_.y.cell}; }

Smoother::Response Smoother::response(const Body& body, Vec2 point, bool electric) const {
  const Material& material = *body.material;
  if (material.kind == Material::Kind::absorber) {
    const Material& around = scene_.background;
    const double cell = grid_.x.cell;
    const double graded = body.shape ? std::clamp(body.shape->thickness() / 2, cell, kAbsorberCells * cell) : cell;
    const double depth = body.shape ? std::clamp(-body.distance(geometry_.inside(point)) / graded, 0.0, 1.0) : 1;
    const double step = kLightSpeed * grid_.dt / std::sqrt(around.epsilon * around.mu);
    const double constant = electric ? around.epsilon : around.mu;
    return {constant, constant * std::min(2.0, kAbsorberNepers * step / graded * depth * depth)};
  }
  if (!electric) return {material.mu};
  return {material.epsilon_at(geometry_.inside(point)), material.conductivity * grid_.dt / kVacuumPermittivity,
          material.poles};
}

// Metal takes no part: it shortens the cell instead.
Smoother::Average Smoother::average(const Mixture& mixture, Vec2 point, bool electric) const {
  const double open = 1 - mixture.metal_share();
  if (open < 1e-9) return {.mean = {}, .mean_inverse = 1};
  Average sum;
  for (const auto& [body, share] : mixture.parts()) {
    if (body->is_metal()) continue;
    const double weight = mixture.count == 1 ? 1 : share / open;
    const Response part = response(*body, point, electric);
    sum.mean.constant += weight * part.constant;
    sum.mean.loss += weight * part.loss;
    sum.mean_inverse += weight / part.constant;
    for (const Pole& pole : part.poles) sum.mean.poles.push_back({weight * pole.weight, pole.frequency, pole.damping});
  }
  return sum;
}

// A field along an edge sees the mean of ε, and one across it the inverse of the mean of 1/ε.
Smoother::Response Smoother::smoothed(Component component, Vec2 point) const {
  const bool electric = grid_.is_electric(component);
  if (!electric && geometry_.is_magnetically_even()) return {geometry_.body_at(point).material->mu};
  const Mixture mixture = mixture_at(point);
  Average all = average(mixture, point, electric);
  if (component == kCentre || mixture.count < 2) return all.mean;

  // The field on an x face points along y.
  const double crossing = std::pow(component == kXFace ? mixture.normal.y : mixture.normal.x, 2);
  // Averaging a metal-like ε across an edge would make a cell with ε near 0, which resonates. Keep the staircase.
  const bool metal_like = !all.mean.poles.empty() || all.mean.loss > 0.1 * all.mean.constant;
  if (metal_like && crossing > 0.1) {
    const Body& body = geometry_.body_at(point);
    return body.is_metal() ? all.mean : response(body, point, electric);
  }
  all.mean.constant = 1 / (1 / all.mean.constant + all.anisotropy() * crossing);
  return all.mean;
}

// In Ez, a centre within half a cell of metal is held at zero, which keeps the faces' gains stable.
bool Smoother::touches_metal(Vec2 centre) const {
  constexpr double kAlmostHalf = 0.499;
  return std::ranges::any_of(std::array{across(kXFace), across(kYFace), across(kXFace) * -1, across(kYFace) * -1},
                             [&](Vec2 step) { return geometry_.trace(centre, step, kAlmostHalf).metal != nullptr; });
}

// In Hz, the share of a face that lies outside metal. A thin sheet closes every face whose two centres it parts.
double Smoother::open_share(Component face, Vec2 point) const {
  const Body* sheet = geometry_.trace(point - across(face) / 2, across(face), 1).metal;
  // A drawing may have thin lines anywhere.
  if (sheet && sheet->shape &&
      (sheet->shape->kind == Shape::Kind::image || sheet->shape->thickness() < kThinMetalCells * grid_.x.cell))
    return 0;
  // So may a shape that is thick elsewhere, or what an eraser has left of one.
  for (const Vec2 step : {across(face), across(face) * -1}) {
    if (sheet && geometry_.meets_sheet(point - step / 2, step, kThinMetalCells)) return 0;
  }
  const Vec2 along = across(face == kXFace ? kYFace : kXFace);
  int open = 0;
  for (int i = 0; i < kFaceSamples; ++i) {
    open += geometry_.body_at(point + along * ((i + 0.5) / kFaceSamples - 0.5)).is_metal() ? 0 : 1;
  }
  return static_cast<double>(open) / kFaceSamples;
}

// What nearby metal multiplies a gain by.
double Smoother::metal_factor(Component component, Vec2 point) const {
  if (!geometry_.near_metal_edge(point, 1.5)) return geometry_.body_at(point).is_metal() ? 0 : 1;
  if (grid_.polarization == Polarization::hz) {
    if (component != kCentre) return open_share(component, point);
    double faces = 0;
    for (const Component face : {kXFace, kYFace}) {
      faces += open_share(face, point + across(face) / 2) + open_share(face, point - across(face) / 2);
    }
    // A cell's area may not fall below a quarter of its open faces, or the time step would be too long for it.
    return faces > 0 ? 1 / std::max(1 - mixture_at(point).metal_share(), faces / 4) : 0;
  }
  if (component == kCentre) return touches_metal(point) ? 0 : 1;
  const Vec2 step = across(component);
  const bool low = touches_metal(point - step / 2);
  const bool high = touches_metal(point + step / 2);
  if (low == high) return low ? 0 : 1;
  // The field falls to zero at the wall, not at the next centre.
  const Vec2 toward = high ? step : step * -1;
  return 1 / std::max(0.5, geometry_.trace(point - toward / 2, toward, kFarthestWall).steps);
}

// ε(f⁺ − f) + loss·(f⁺ + f)/2 + Σ J̄ = difference, where each pole follows J' + γJ + ω₀²P = weight·f and P' = J by the
// trapezoid rule. That is stable for any material at the time step of vacuum.
Coefficients Smoother::coefficients(Component component, int x, int y) const {
  const Vec2 point = grid_.position(component, x, y);
  const double factor = metal_factor(component, point);
  if (factor == 0) return {};
  const Response medium = smoothed(component, point);

  Coefficients result;
  const double layer =
      component == kCentre
          ? 0
          : kLayerDamping * (grid_.x.layer_loss(grid_.x.index(point.x)) + grid_.y.layer_loss(grid_.y.index(point.y)));
  double loss = medium.loss;
  const double per_step = kTwoPi * grid_.dt;
  for (const Pole& pole : medium.poles) {
    const double spring = std::pow(pole.frequency * per_step, 2);
    const double inertia = 2 + pole.damping * per_step + layer + spring / 2;
    const double drive = pole.weight * per_step * per_step / inertia;
    result.poles.push_back(
        {static_cast<float>(2 / inertia), static_cast<float>(spring / inertia), static_cast<float>(drive)});
    loss += drive;
  }
  const double response = 1 / (medium.constant + loss / 2);
  result.keep = loss > 0 ? static_cast<float>((medium.constant - loss / 2) * response) : 1;
  result.gain = static_cast<float>(std::pow(grid_.scale(component), 2) * response * factor);
  result.response = static_cast<float>(response);
  return result;
}

float Smoother::coupling(int x, int y) const {
  const auto interior = [](const Axis& axis, int i) {
    return axis.periodic() || (i > axis.first && i < axis.first + axis.visible - 1);
  };
  const Vec2 point = grid_.position(kCentre, x, y);
  if (!interior(grid_.x, x) || !interior(grid_.y, y)) return 0;
  if (!grid_.is_electric(kXFace) && geometry_.is_magnetically_even()) return 0;
  const Mixture mixture = mixture_at(point);
  if (mixture.count < 2 || geometry_.near_metal_edge(point, 2)) return 0;
  const double term =
      -average(mixture, point, grid_.is_electric(kXFace)).anisotropy() * mixture.normal.x * mixture.normal.y;
  if (std::abs(term) < 1e-6) return 0;

  const std::array faces{coefficients(kXFace, x - 1, y), coefficients(kXFace, x, y), coefficients(kYFace, x, y - 1),
                         coefficients(kYFace, x, y)};
  if (std::ranges::any_of(faces, [](const Coefficients& face) { return face.keep != 1; })) return 0;
  // Within this bound the energy stays positive, so nothing can grow.
  const double bound =
      0.99 * std::sqrt(harmonic_mean(faces[0].gain, faces[1].gain) * harmonic_mean(faces[2].gain, faces[3].gain));
  return static_cast<float>(std::clamp(term * grid_.x.courant * grid_.y.courant, -bound, bound) / 4);
}

Shade Smoother::shade(int x, int y) const {
  const Vec2 point = grid_.position(kCentre, x, y);
  const Mixture mixture = mixture_at(point);
  double density = 0;
  for (const auto& [body, share] : mixture.parts()) {
    const Response electric = response(*body, point, true);
    const double index = std::sqrt(electric.constant * body->material->mu);
    const bool lossy = electric.loss > 0 || !electric.poles.empty() || body->material->kind == Material::Kind::absorber;
    density += share * std::max(1 - std::min(index, 1 / index), lossy ? 0.5 : 0.0);
  }
  return {to_byte(mixture.metal_share()), to_byte(density)};
}

}  // namespace phasor::waves
