#include "sim/waves/grid/resolution/needs.h"

#include <fmt/format.h>

#include "sim/waves/grid/surfaces/conductors.h"
#include "sim/waves/model/sent.h"

namespace phasor::waves {
namespace {

constexpr double kSkinRadians = 0.25;  // |k|·cell; an impedance errs by an eighth of its square
constexpr std::size_t kMostPairedObjects = 64;

// The part of an object's box that is in the domain.
Bounds seen_bounds(const Domain& domain, const Shape& shape) {
  const Bounds seen = Bounds::about({}, domain.size);
  const Bounds box = shape.bounds();
  const Vec2 shift = domain.wrapped(box.centre()) - box.centre();
  return {seen.nearest_to(box.low + shift), seen.nearest_to(box.high + shift)};
}

class NeedFinder {
 public:
  NeedFinder(const Scene& scene, double cell) : scene_(scene), cell_(cell), frequencies_(frequencies_in_use(scene)) {}

  Need find() {
    if (frequencies_.empty() || scene_.domain.wave == Wave::string) return {};
    const ConductorModels models(scene_);
    add_skin(scene_.background, HUGE_VAL, true);
    std::vector<const Object*> opaque;
    for (const Object& object : scene_.objects) {
      const Vec2 seen = seen_bounds(scene_.domain, object.shape).size();
      if (std::min(seen.x, seen.y) <= 0 || object.material.kind == Material::Kind::absorber) continue;
      const std::optional<Conductor::Model> model = models.model_of(object, cell_);
      if (model && model != Conductor::Model::surface) continue;
      if (!model ||
          (object.shape.traits().is_rod && is_thin_for_skin(object, scene_.domain.polarization, frequencies_.back())))
        add_skin(object.material, object.shape.thickness(), !model);
      add_shape(object, model || object.material.kind == Material::Kind::metal);
      if (is_opaque(object.material)) opaque.push_back(&object);
    }
    if (hz() && scene_.objects.size() <= kMostPairedObjects) add_gaps(opaque);
    return finest_;
  }

 private:
  [[nodiscard]] bool hz() const { return scene_.domain.polarization == Polarization::hz; }

  [[nodiscard]] bool is_opaque(const Material& material) const {
    return material.kind == Material::Kind::metal || std::ranges::any_of(frequencies_, [&](double frequency) {
             return material.has_memory() && material.is_opaque_at(frequency);
           });
  }

  void add(double cell, std::string_view what, double size, bool decisive) {
    if (cell < finest_.cell)
      finest_ = {cell, fmt::format("{} of {}", what, format_quantity(size, kLength, 2)), decisive};
  }

  // A film that is thinner than a cell errs by about |k|²·thickness·cell / 4.
  void add_skin(const Material& material, double thickness, bool decisive) {
    if (!is_opaque(material) || material.kind != Material::Kind::ordinary) return;
    double rate = 0;
    for (const double frequency : frequencies_)
      rate = std::max(rate, kTwoPi * frequency / scene_.domain.speed * std::abs(material.index(frequency)));
    const double cell = kSkinRadians / rate * std::max(1.0, 0.15 / (rate * thickness));
    add(cell, rate * thickness < 1 ? "a conductor's thickness" : "a skin depth", std::min(thickness, 1 / rate),
        decisive);
  }

  // In Ez a small clear part acts by its area alone, which its cells' means keep. In Hz its shape counts too.
  void add_shape(const Object& object, bool wall) {
    const Shape& shape = object.shape;
    const bool opaque = is_opaque(object.material);
    const bool scatters = scene_.has_far_monitor();
    const double width =
        shape.traits().is_rod ? shape.thickness() : length(shape.bounds().size()) / std::numbers::sqrt2;
    if (object.material != scene_.background && (hz() || wall))
      add(width / (hz() ? 8 : 4), "a rod's width", width, hz() ? scatters : true);
    if (const auto* slits = shape.as<Slits>(); slits && opaque && slits->width < slits->size.y)
      add(slits->width / (hz() ? 3 : 6), "a slit's width", slits->width, false);
    if (const auto* rods = shape.as<Lattice>(); rods && opaque && hz()) {
      if (const double gap = rods->spacing - 2 * rods->radius; gap > rods->radius / 50)
        add(gap / 2, "a gap", gap, false);
    }
    // The mesh is fitted only to a part that holds a centre or two.
    if (hz() && opaque && !wall && !shape.follows_axes())
      add(shape.thickness() / 3, "a conductor's thickness", shape.thickness(), true);
  }

  // In Hz a wave passes between two conductors however close they are.
  void add_gaps(const std::vector<const Object*>& opaque) {
    const Domain& domain = scene_.domain;
    std::vector<Vec2> shifts{{}};
    if (domain.x_boundary == Boundary::periodic) shifts.insert(shifts.end(), {{domain.size.x, 0}, {-domain.size.x, 0}});
    if (domain.y_boundary == Boundary::periodic) shifts.insert(shifts.end(), {{0, domain.size.y}, {0, -domain.size.y}});
    for (const Object* object : opaque) {
      for (const Object& other : scene_.objects) {
        const bool conducts = std::ranges::count(opaque, &other) > 0;
        if (!conducts && &other > object && other.shape.distance(other.shape.bounds().centre()) < 0 &&
            object->shape.distance(other.shape.bounds().centre()) < 0)
          add(other.shape.thickness() / 3, "a gap", other.shape.thickness(), false);
        for (const Vec2 shift : conducts ? shifts : std::vector<Vec2>()) {
          if (&other != object || shift != Vec2{}) add_gap(object->shape, other.shape, shift);
        }
      }
    }
  }

  void add_gap(const Shape& shape, const Shape& other, Vec2 shift) {
    constexpr std::size_t kMostCorners = 256;
    const Bounds reach = other.bounds().grown(3 * cell_);
    const Bounds seen = Bounds::about({}, scene_.domain.size);
    double gap = HUGE_VAL;
    for (const std::vector<Vec2>& loop : shape.outline()) {
      for (std::size_t i = 0; i < loop.size(); i += 1 + loop.size() / kMostCorners) {
        const Vec2 corner = seen.nearest_to(loop[i]);
        const double distance = shape.distance(corner);
        if (distance <= cell_ / 1000 && reach.contains(corner + shift))
          gap = std::min(gap, other.distance(corner + shift) + (shape.as<BrushStroke>() ? distance : 0));
      }
    }
    // Those that touch, or all but touch by rounding, have none.
    if (gap > cell_ / 200) add(gap / 3, "a gap", gap, false);
  }

  const Scene& scene_;
  double cell_;
  std::vector<double> frequencies_;
  Need finest_;
};

}  // namespace

Need finest_need(const Scene& scene, double cell) { return NeedFinder(scene, cell).find(); }

// A wave lags by (k·cell)²/24 of its phase. There and back through an object, that should be under 0.02 radians.
double cell_for_phase(const Scene& scene) {
  const std::vector<double> frequencies = with_made_frequencies(scene, frequencies_in_use(scene));
  double cell = HUGE_VAL;
  for (const Object& object : frequencies.empty() ? std::span<const Object>() : scene.objects) {
    const std::complex<double> k =
        object.material.index(frequencies.back()) * (kTwoPi * frequencies.back() / scene.domain.speed);
    if (object.material.kind != Material::Kind::ordinary || k.imag() > std::abs(k.real()) / 2) continue;
    const Vec2 seen = seen_bounds(scene.domain, object.shape).size();
    const double path = std::min(object.shape.as<Rectangle>() ? std::min(seen.x, seen.y) : std::max(seen.x, seen.y),
                                 k.imag() > 0 ? 7 / k.imag() : HUGE_VAL);
    if (path > 0) cell = std::min(cell, std::sqrt(0.24 / std::max(std::abs(k) * path, 6.0)) / std::abs(k));
  }
  return cell;
}

}  // namespace phasor::waves
