#include "sim/waves/grid/smoothing.h"

// The Smoother's terms for anisotropic materials.
namespace phasor::waves {

// Across an edge, the flux along its normal and the slope along the edge are the same on both sides. So what is
// averaged is the matrix that takes those two to the other two (Kottke, Farjadpour and Johnson, 2008).
Tensor Smoother::stiffness(const Mixture& mixture, Vec2 point) const {
  const Vec2 normal = mixture.normal;
  const Vec2 along = left_of(normal);
  const double open = 1 - mixture.metal_share();
  double inverse = 0;
  double skew = 0;
  double rest = 0;
  for (const auto& [body, share] : mixture.parts()) {
    if (body->is_metal()) continue;
    const std::optional<Anisotropy>& anisotropy = body->material->anisotropy;
    const double plain = anisotropy ? 0 : 1 / response(*body, point, true).constant;
    const Tensor own = anisotropy ? anisotropy->at(geometry_.inside(point)).stiffness() : Tensor{plain, 0, plain};
    if (mixture.count == 1) return own;
    inverse += share / open / own.along(normal);
    skew += share / open * own.between(normal, along) / own.along(normal);
    rest += share / open * (own.along(along) - std::pow(own.between(normal, along), 2) / own.along(normal));
  }
  const Tensor turned{1 / inverse, skew / inverse, rest + skew * skew / inverse};
  const Vec2 x{normal.x, along.x};
  const Vec2 y{normal.y, along.y};
  return {turned.along(x), turned.between(x, y), turned.along(y)};
}

// An absorbing layer would amplify some waves of a tilted tensor. Shearing the coordinates along the edge takes the
// tilt away, and reflects nothing. That leaves the faces along the edge less stiff.
std::vector<Term> Smoother::tensor_term(const Mixture& mixture, Response mean, Component face, Vec2 point) const {
  const Tensor all = stiffness(mixture, point);
  const auto [own, other] = face == kXFace ? std::pair(all.xx, all.yy) : std::pair(all.yy, all.xx);
  const Axis& beside = face == kXFace ? grid_.y : grid_.x;
  const auto line = static_cast<int>(std::lround(beside.index(face == kXFace ? point.y : point.x)));
  const double constant = 1 / (may_couple(beside, line) ? own : own - all.xy * all.xy / other);
  mean.active.modulated *= constant / mean.constant;
  mean.constant = constant;
  return {{mean, std::pow(grid_.scale(face), 2)}};
}

// With loss or dispersion, each principal value has a response of its own. Each of the face's two cells then gives it a
// branch for each. It is empty unless such a material is tilted in one of those cells.
std::vector<Term> Smoother::lossy_tensor_terms(Place face) const {
  const bool on_x = face.component == kXFace;
  const double scale = std::pow(grid_.scale(face.component), 2);
  std::vector<Term> all;
  double plain = 0;
  for (const std::size_t side : {0U, 1U}) {
    const int x = face.x + (on_x ? static_cast<int>(side) : 0);
    const int y = face.y + (on_x ? 0 : static_cast<int>(side));
    const Vec2 centre = grid_.position(kCentre, x, y);
    const Body& body = geometry_.body_at(centre);
    const std::optional<Anisotropy>& anisotropy = body.material->anisotropy;
    const PrincipalValues values = anisotropy ? anisotropy->at(geometry_.inside(centre)) : PrincipalValues();
    if (!body.material->has_memory(true) || std::abs(values.stiffness().xy) < 1e-9 || !may_couple(grid_.x, x) ||
        !may_couple(grid_.y, y) || geometry_.near_metal_edge(centre, 2)) {
      plain += 0.5;
      continue;
    }
    for (const auto& [epsilon, slope] :
         {std::pair(values.epsilon[0], left_of(values.axis)), {values.epsilon[1], values.axis}}) {
      Term term{response(body, centre, true), scale * std::pow(on_x ? slope.x : slope.y, 2) / 2};
      term.response.constant = epsilon;
      term.beside.at(2 * side) = term.beside.at(2 * side + 1) =
          grid_.x.courant * grid_.y.courant * slope.x * slope.y / 4;
      add_term(term, all);
    }
  }
  if (plain == 1) return {};
  for (const Term& term :
       plain > 0 ? smoothed(face.component, grid_.position(face.component, face.x, face.y)) : std::vector<Term>())
    add_term({term.response, term.own * plain}, all);
  return all;
}

}  // namespace phasor::waves
