#include "sim/waves/grid/layer_damping.h"

namespace phasor::waves {
namespace {

// Times the layer's own loss. A lossless Drude film needs between 1 and 2; more makes more echo.
constexpr double kLayerDamping = 4;

// Whatever the sources send, the growth starts from rounding, so any frequency counts.
bool can_be_negative(const Material& material, bool electric) {
  return Response::of(material, 0, electric).can_be_negative();
}

bool can_run_backwards(const Material& material) {
  return !material.mu_poles.empty() && can_be_negative(material, true) && can_be_negative(material, false);
}

// From a place in the layer to the nearest surface that runs into the layer beside it, in metres, up to `limit`.
double distance_to_surface(const Scene& scene, Vec2 point, Vec2 along, double limit) {
  const Material& own = scene.material_at(point);
  const Bounds seen = Bounds::about({}, scene.domain.size - Vec2{scene.domain.cell, scene.domain.cell});
  const Boundary ends = along.x != 0 ? scene.domain.x_boundary : scene.domain.y_boundary;
  for (int step = 1; step * length(along) < limit; step += 1 + step / 4) {
    for (const int way : {-step, step}) {
      const Vec2 there = point + along * way;
      if (scene.material_at(ends == Boundary::periodic ? there : seen.nearest_to(there)) != own)
        return (step - 1) * length(along);
    }
  }
  return limit;
}

}  // namespace

bool is_damped_in_layer(const Material& material, Polarization polarization) {
  const bool electric = polarization == Polarization::hz;
  return material.has_memory(electric) && can_be_negative(material, electric);
}

bool damps_layer(const Scene& scene) {
  return scene.has_material_that(
      [&](const Material& each) { return is_damped_in_layer(each, scene.domain.polarization); });
}

// A surface wave reaches about c/ωp into its material, so the damping fades out over a few times that.
double layer_damping(const Scene& scene, const Grid& grid, const GeometrySampler& geometry, Place place,
                     const Response& response) {
  if (response.poles.empty()) return 0;
  const Vec2 point = grid.position(place.component, place.x, place.y);
  const Vec2 loss{grid.x.layer_loss(grid.x.index(point.x)), grid.y.layer_loss(grid.y.index(point.y))};
  if (loss == Vec2{}) return 0;
  const Mixture mixture = geometry.mixture(point);
  if (std::ranges::any_of(mixture.parts(),
                          [](const Mixture::Part& part) { return can_run_backwards(*part.body->material); }))
    return kLayerDamping * (loss.x + loss.y);
  if (place.component == kCentre || !response.can_be_negative()) return 0;
  double weight = 0;
  for (const Pole& pole : response.poles) weight += pole.weight;
  const double reach =
      std::max(4 * geometry.cell(), 3 * kLightSpeed / (kTwoPi * std::sqrt(weight / response.constant)));
  const Vec2 inside = geometry.inside(point);
  const bool on_edge = mixture.count > 1;
  const auto share = [&](double layer_loss, double stretch, Vec2 along) {
    if (layer_loss == 0 || stretch > 1) return 0.0;
    const double distance = on_edge ? 0 : distance_to_surface(scene, inside, along * geometry.cell(), reach);
    return layer_loss * std::min(1.0, 2 - 2 * distance / reach);
  };
  return kLayerDamping *
         (share(loss.x, scene.domain.stretch.y, {0, 1}) + share(loss.y, scene.domain.stretch.x, {1, 0}));
}

}  // namespace phasor::waves
