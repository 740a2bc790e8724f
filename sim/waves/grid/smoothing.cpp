#include "sim/waves/grid/smoothing.h"

#include "sim/waves/grid/surfaces/reshaping.h"

namespace phasor::waves {
namespace {

constexpr double kAbsorberCells = 32;     // the most over which an absorber's loss is graded
constexpr double kAbsorberNepers = 10.5;  // its peak loss times that depth: 60 dB through both sides
double harmonic_mean(double a, double b) { return a + b > 0 ? 2 * a * b / (a + b) : 0; }
std::uint8_t to_byte(double share) { return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0))); }

// With poles, a material's own epsilon is only what is left at the highest frequencies.
double steady_epsilon(const Scene& scene, const Material& material) {
  if (material.poles.empty()) return material.epsilon;
  return std::max(material.epsilon, material.permittivity(1 / reference_period(scene)).real());
}

bool is_anisotropic(const Mixture::Part& part) { return !part.body->is_metal() && part.body->material->anisotropy; }

}  // namespace

struct Smoother::Average {
  Response mean{.constant = 0};
  double mean_inverse = 0;

  // How much more the inverse is for a field across the edge than for one along it.
  [[nodiscard]] double anisotropy() const { return mean_inverse - 1 / mean.constant; }
};

Smoother::Smoother(const Scene& scene, const Grid& grid, Rect block)
    : scene_(scene), grid_(grid), block_(block), geometry_(scene, grid, block) {}

bool Smoother::varies_within(const Material& material) const {
  if (material.kind == Material::Kind::absorber || material.varies()) return true;
  const Rect inner = grid_.visible().grown(-1);
  if (material.anisotropy && block_.within(inner) != block_) return true;
  return block_.within(grid_.visible()) != block_ && is_damped_in_layer(material, grid_.polarization);
}

Smoother::Plain Smoother::plain_cells(int x, int y) const {
  // A face lies half a cell off, and looks at its own square, or 1.5 cells out for metal or a centre that has moved.
  const double reach = geometry_.has_metal() || is_fitted() ? 2.1 : 1.3;
  const auto [body, clearance] = geometry_.body_and_clearance(grid_.position(kCentre, x, y));
  if (clearance < reach || varies_within(*body->material)) return {};
  return {body, 1 + static_cast<int>(std::min<double>(clearance - reach, block_.x1 - 1 - x))};
}

Mixture Smoother::mixture_at(Vec2 point) const {
  if (!last_mixture_ || last_mixture_->first != point) last_mixture_ = {point, geometry_.mixture(point)};
  return last_mixture_->second;
}

bool Smoother::is_fitted() const { return geometry_.has_memory(); }

Response Smoother::response(const Body& body, Vec2 point, bool electric) const {
  const Material& material = *body.material;
  if (material.kind == Material::Kind::absorber) {
    const Material& around = scene_.background;
    const double cell = geometry_.cell();
    const double graded = body.shape ? std::clamp(body.shape->thickness() / 2, cell, kAbsorberCells * cell) : cell;
    const double depth = body.shape ? std::clamp(-body.distance(geometry_.inside(point)) / graded, 0.0, 1.0) : 1;
    const double epsilon = steady_epsilon(scene_, around);
    const double step = grid_.speed * grid_.dt / std::sqrt(epsilon * around.mu);
    const double constant = electric ? epsilon : around.mu;
    return {constant, constant * std::min(2.0, kAbsorberNepers * step / graded * depth * depth)};
  }
  Response own = Response::of(material, grid_.dt, electric);
  if (!electric) return own;
  own.constant = material.epsilon_at(geometry_.inside(point));
  const Activity& activity = material.activity;
  own.active = {activity.chi2, activity.chi3, activity.gain.strength != 0 ? activity.gain : GainLine()};
  if (!activity.modulation) return own;
  const std::vector<Modulation> all = scene_.modulations();
  own.active.modulated = own.constant;
  own.active.channel = static_cast<int>(std::ranges::find(all, *activity.modulation) - all.begin());
  return own;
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
    sum.mean.add(part, weight);
    sum.mean_inverse += weight / part.constant;
  }
  return sum;
}

// A field along an edge sees the mean of ε, and one across it the mean of 1/ε.
std::vector<Term> Smoother::smoothed(Component component, Vec2 point) const {
  const bool electric = grid_.is_electric(component);
  const double own = std::pow(grid_.scale(component), 2);
  if (!electric && geometry_.is_magnetically_even()) return {{{geometry_.body_at(point).material->mu}, own}};
  // The field that ends on a sheet lies on one side of it. The field on an x face points along y.
  if (electric && component != kCentre)
    point = geometry_.clear_of_sheets(point, component == kXFace ? Vec2{0, 1} : Vec2{1, 0});
  const Mixture mixture = mixture_at(point);
  Average all = average(mixture, point, electric);
  if (component != kCentre && std::ranges::any_of(mixture.parts(), is_anisotropic)) {
    // A mean with a metal-like ε would resonate.
    if (mixture.count > 1 && !all.mean.poles.empty() && !geometry_.body_at(point).is_metal()) {
      Mixture alone;
      alone.add(&geometry_.body_at(point), 1);
      return tensor_term(alone, average(alone, point, true).mean, component, point);
    }
    return tensor_term(mixture, all.mean, component, point);
  }
  if (component == kCentre || mixture.count < 2) return {{all.mean, own}};

  const double crossing = std::pow(component == kXFace ? mixture.normal.y : mixture.normal.x, 2);
  const bool metal_like = !all.mean.poles.empty() || all.mean.loss > 0.1 * all.mean.constant;
  const bool in_series = crossing > 0.9 && (all.mean.loss > 0 || !all.mean.poles.empty()) && geometry_.has_memory();
  if (!in_series && (!metal_like || crossing <= 0.1)) {
    const double along = std::exchange(all.mean.constant, 1 / (1 / all.mean.constant + all.anisotropy() * crossing));
    all.mean.active.modulated *= all.mean.constant / along;
    return {{all.mean, own}};
  }
  const Body& here = geometry_.body_at(point);
  if (here.is_metal()) return {{all.mean, own}};
  // A slanted mean of a metal-like ε would make a cell that resonates. This is left for parts too thin to fit the mesh
  // to.
  if (!in_series) return {{response(here, point, electric), own}};
  std::vector<Term> series;
  for (const auto& [body, share] : mixture.parts()) {
    if (!body->is_metal())
      add_term({response(*body, point, electric), own * share / (1 - mixture.metal_share())}, series);
  }
  return series;
}

std::vector<Term> Smoother::terms(Place place) const {
  const Vec2 point = grid_.position(place.component, place.x, place.y);
  if (place.component != kCentre && geometry_.has_anisotropy() && geometry_.has_memory()) {
    if (std::vector<Term> turned = lossy_tensor_terms(place); !turned.empty()) return turned;
  }
  const std::vector<FittedMesh::Share> shares =
      is_fitted() && place.component != kCentre ? mesh_.shares(place) : std::vector<FittedMesh::Share>();
  if (shares.empty()) return smoothed(place.component, point);
  std::vector<Term> all;
  for (const FittedMesh::Share& share : shares) {
    if (share.body) {
      add_term({response(*share.body, share.point, grid_.is_electric(kXFace)), share.own, share.beside}, all);
      continue;
    }
    // Where no edge cuts that square, the edge in the other is none of its business.
    const Vec2 aside = grid_.across(place.component == kXFace ? kYFace : kXFace) / (&share == shares.data() ? -2 : 2);
    for (const Term& term : smoothed(place.component, point + aside)) add_term({term.response, term.own / 2}, all);
  }
  return all;
}

Coefficients Smoother::coefficients(Component component, int x, int y) const {
  const Place place{y, x, component};
  Reshaping reshaping = cut_cells_.at(place);
  add_thin_conductors(scene_, grid_, geometry_, place, reshaping);
  if (reshaping.open == 0) return {};
  std::vector<Term> all = terms(place);
  double damping = 0;
  for (Term& term : all) {
    damping = std::max(damping, layer_damping(scene_, grid_, geometry_, place, term.response));
    term.own *= reshaping.open;
    if (reshaping.size != 1) term.response = term.response.times(reshaping.size);
    for (const auto& [load, weight] : reshaping.loads) term.response.add(Response::of(*load, grid_.dt), weight);
  }
  Coefficients found = discretised(all, grid_, component, damping);
  if (component == kCentre && scene_.domain.slows_edges) slow_edge(x, y, found);
  return found;
}

// Where water meets air, a cell as stiff as water may have a face as light as air, and would ring far faster than
// either. A cell is stable while its gain times the sum of its faces' is under 2, or under 1 if they are coupled.
void Smoother::slow_edge(int x, int y, Coefficients& centre) const {
  float faces = 0;
  for (const Place face : {Place{y, x, kXFace}, {y, x - 1, kXFace}, {y, x, kYFace}, {y - 1, x, kYFace}})
    faces += coefficients(face.component, face.x, face.y).gain;
  centre.gain = std::min(centre.gain, 0.98F / faces);
}

float Smoother::coupling(int x, int y) const {
  const Vec2 point = grid_.position(kCentre, x, y);
  if (!may_couple(grid_.x, x) || !may_couple(grid_.y, y)) return 0;
  if (!grid_.is_electric(kXFace) && geometry_.is_magnetically_even()) return 0;
  const Mixture mixture = mixture_at(point);
  const bool is_tensor = std::ranges::any_of(mixture.parts(), is_anisotropic);
  if ((mixture.count < 2 && !is_tensor) || geometry_.near_metal_edge(point, 2)) return 0;
  const double term = is_tensor ? stiffness(mixture, point).xy
                                : -average(mixture, point, grid_.is_electric(kXFace)).anisotropy() * mixture.normal.x *
                                      mixture.normal.y;
  if (std::abs(term) < 1e-6) return 0;

  const std::array faces{coefficients(kXFace, x - 1, y), coefficients(kXFace, x, y), coefficients(kYFace, x, y - 1),
                         coefficients(kYFace, x, y)};
  const auto forbids = [&](const Coefficients& face) {
    return face.keep != 1 || !face.branches.empty() || !face.recipe.poles.empty() ||
           (!is_tensor && !face.recipe.empty());
  };
  if (std::ranges::any_of(faces, forbids)) return 0;
  const double bound = kMostCoupling * std::sqrt(harmonic_mean(faces[0].gain, faces[1].gain) *
                                                 harmonic_mean(faces[2].gain, faces[3].gain));
  return static_cast<float>(std::clamp(term * grid_.x.courant * grid_.y.courant, -bound, bound) / 4);
}

Shade Smoother::shade(int x, int y) const {
  const Vec2 point = grid_.position(kCentre, x, y);
  const Mixture mixture = mixture_at(point);
  double density = 0;
  for (const auto& [body, share] : mixture.parts()) {
    const Response electric = response(*body, point, true);
    const Material& material = *body->material;
    const double index =
        std::sqrt((material.poles.empty() ? electric.constant : steady_epsilon(scene_, material)) * material.mu) /
        scene_.domain.slowing;
    // A medium that differs from the background only in its density reflects, and should be seen.
    if (!scene_.domain.is_light() && !body->is_metal() && material.mechanics != scene_.background.mechanics)
      density += share / 5;
    // Glass that is only dispersive looks like glass.
    const std::complex<double> epsilon = material.permittivity(1 / reference_period(scene_));
    const bool lossy = material.activity.any() || epsilon.imag() > epsilon.real() / 100 ||
                       epsilon.real() < std::min(1.0, material.epsilon) || material.kind == Material::Kind::absorber;
    const bool stands_out = lossy && (body->shape || !material.activity.any());
    density += share * std::max(1 - std::min(index, 1 / index), stands_out ? 0.5 : 0.0);
  }
  // Sheets and wires take no room, but should be seen.
  const bool thin = std::ranges::any_of(geometry_.thin_conductors(), [&](const Body& body) {
    return body.distance(geometry_.inside(point)) < 0.71 * geometry_.cell();
  });
  return {to_byte(thin ? 1 : mixture.metal_share()), to_byte(density)};
}

// Power goes into heat at ω·ε₀·Im ε·|E|² / 2.
float Smoother::heating(int x, int y) const {
  const Vec2 point = grid_.position(kCentre, x, y);
  const double frequency = 1 / reference_period(scene_);
  double sum = 0;
  for (const Mixture mixture = mixture_at(point); const auto& [body, share] : mixture.parts()) {
    const Material& material = *body->material;
    if (body->is_metal()) continue;
    // An absorber takes as much again from the magnetic field.
    sum += share * (material.kind == Material::Kind::absorber
                        ? 2 * response(*body, point, true).loss / grid_.dt
                        : kTwoPi * frequency * material.permittivity(frequency).imag());
  }
  return static_cast<float>(sum * kVacuumPermittivity / 2);
}

}  // namespace phasor::waves
