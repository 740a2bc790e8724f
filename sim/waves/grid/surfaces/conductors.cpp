#include "sim/waves/grid/surfaces/conductors.h"

#include "sim/waves/model/materials/fit.h"
#include "sim/waves/model/sent.h"

namespace phasor::waves {
namespace {

using Model = Conductor::Model;

constexpr double kLeastContrast = 10;     // of the index; a surface impedance errs by about half its inverse square
constexpr double kResolvedSkin = 0.25;    // |κ|·cell, under which the cells hold the skin themselves
constexpr double kSkinsSeen = 8;          // a monitor that lies deeper reads 0
constexpr int kMostLookedThrough = 256;   // objects, for the core of a rod
constexpr double kThickestWire = 0.3;     // its radius, in cells
constexpr double kFaintestPassed = 1e-7;  // of the power
constexpr double kThickestSheet = 0.02;   // in radians of the wave outside

double radius_of(const Shape& rod) { return rod.thickness() / 2; }

// I₁(x) / I₀(x), by its continued fraction.
Complex bessel_ratio(Complex x) {
  if (std::abs(x) > 50) return 1.0 - (0.5 + 0.125 / x) / x;
  Complex ratio;
  for (int order = 100; order > 0; --order) ratio = 1.0 / (2.0 * order / x + ratio);
  return ratio;
}

// Inside a rod the field is a Bessel function. In Hz a small rod has three partial waves of one strength, and one
// impedance must serve for all.
Complex rod_depth(Complex rate, double radius, Polarization polarization) {
  const Complex x = rate * radius;
  const Complex ratio = bessel_ratio(x);
  return (polarization == Polarization::ez ? 1.0 / ratio : (ratio + 2.0 * (1.0 / ratio - 1.0 / x)) / 3.0) / rate;
}

// True if what passes through can be left out, and the skin follows the shape.
bool is_solid(const Shape& shape, double index, Complex rate, Polarization polarization) {
  const double thickness = shape.thickness();
  const double skins = std::abs(rate) * thickness;
  if (shape.traits().is_rod) return polarization == Polarization::ez || skins > 5;
  const double longest = length(shape.bounds().size());
  if (skins > 12 && longest < 4 * thickness) return true;
  const double passed = rate.real() * thickness > 20 ? 0 : std::norm(2 / index / std::sinh(rate * thickness));
  // Far more passes a slit than its wall.
  return passed < (shape.as<Slits>() ? 1e-4 : kFaintestPassed) && skins * std::abs(rate) * longest > 100;
}

// The layers as a wall, or as a T of lumped parts.
struct Responses {
  std::vector<Complex> near_depths;
  std::vector<Complex> far_depths;
  std::vector<Complex> admittances;

  void add(const Passage& passage, Model model, double frequency, double cell) {
    const double through = model == Model::sheet ? 1 : 0;
    near_depths.push_back((passage.a - through) / passage.c / cell);
    far_depths.push_back((passage.d - through) / passage.c / cell);
    // Past two skin depths its phase would call for gain. Then only its size is kept, which sets the power that passes.
    const Complex admittance = -passage.c / std::pow(kTwoPi * frequency / kLightSpeed, 2) / cell;
    admittances.push_back(passage.phase < 2 ? admittance : Complex(0, std::abs(admittance)));
  }

  // Nothing if a sheet's admittance cannot be followed.
  [[nodiscard]] std::optional<Conductor> fitted(Model model, std::span<const double> frequencies) const {
    Conductor conductor{model, fit_response(frequencies, near_depths, 0).material};
    if (model != Model::sheet) return conductor;
    const Fit fit = fit_response(frequencies, admittances, 0);
    conductor.admittance = fit.material;
    return fit.error < 0.01 ? std::optional(conductor) : std::nullopt;
  }
};

}  // namespace

// In Ez a rod that is small beside the wave has one partial wave, whose impedance is exact.
bool is_thin_for_skin(const Object& rod, Polarization polarization, double frequency) {
  const double radius = radius_of(rod.shape);
  return std::abs(decay_rate(rod.material, frequency)) * radius < 8 &&
         (polarization == Polarization::hz || kTwoPi * frequency * radius / kLightSpeed > 0.1);
}

ConductorModels::ConductorModels(const Scene& scene) : scene_(scene), frequencies_(frequencies_in_use(scene)) {
  if (frequencies_.empty()) return;
  densest_ = scene.background.travelling_index(frequencies_.back());
  for (const Object& object : scene.objects)
    densest_ = std::max(densest_, object.material.travelling_index(frequencies_.back()));
  std::vector<const Object*> flat;
  for (const Object& object : scene.objects) {
    if (object.shape.is_upright_rectangle() && conducts_well(object.material)) flat.push_back(&object);
    if (const Object* core = core_of(object)) coats_[core] = &object;
  }
  stacks_ = find_stacks(scene, flat, frequencies_.front());
}

bool ConductorModels::conducts_well(const Material& material) const {
  const auto is_opaque = [&](double frequency) {
    const Complex index = material.index(frequency);
    return std::abs(index) >= kLeastContrast * densest_ && index.imag() >= index.real() / 2;
  };
  return material.kind == Material::Kind::metal ||
         (material.has_memory() && !material.grading && !material.anisotropy && material.mu_poles.empty() &&
          !material.activity.any() &&
          std::ranges::all_of(
              std::array{frequencies_.front(), frequencies_[frequencies_.size() / 2], frequencies_.back()}, is_opaque));
}

bool ConductorModels::is_film(const Shape& shape, double cell) const {
  return shape.is_upright_rectangle() &&
         std::max(shape.as<Rectangle>()->size.x, shape.as<Rectangle>()->size.y) > 4 * cell &&
         shape.thickness() * densest_ * kTwoPi * frequencies_.back() / kLightSpeed < kThickestSheet;
}

const ConductorStack* ConductorModels::stack_of(const Object& object) const {
  const auto found = std::ranges::find_if(
      stacks_, [&](const ConductorStack& stack) { return std::ranges::count(stack.members, &object) > 0; });
  return found != stacks_.end() ? &*found : nullptr;
}

// A line that only passes through a skin that no cell could show does not count.
bool ConductorModels::is_looked_into(const std::function<bool(Vec2)>& in_skin, double depth, double cell) const {
  constexpr int kSamples = 64;
  return std::ranges::any_of(scene_.monitors, [&](const Monitor& monitor) {
    using Reach = MonitorTraits::Reach;
    const std::vector<Vec2> path = monitor.path();
    const Reach reach = monitor.traits().reach;
    if (path.size() < 2 || reach == Reach::far) return path.size() == 1 && in_skin(path[0]);
    const Vec2 way = path[path.size() / 2] - path[0];  // a box's diagonal
    int inside = 0;
    for (int i = 0; i < kSamples; ++i) inside += in_skin(path[0] + way * ((i + 0.5) / kSamples)) ? 1 : 0;
    return inside > kSamples / 2 || (inside > 0 && reach != Reach::total && depth > cell / 20);
  });
}

std::optional<Model> ConductorModels::model_of(const ConductorStack& stack, double cell) const {
  const double lowest = frequencies_.front();
  double fastest = 0;
  double slowest = HUGE_VAL;
  for (const ConductorStack::Layer& layer : stack.layers) {
    fastest = std::max(fastest, std::abs(decay_rate(*layer.material, frequencies_.back())));
    slowest = std::min(slowest, decay_rate(*layer.material, lowest).real());
  }
  const auto in_skin = [&](Vec2 point) {
    return stack.box.contains(point) && stack.skins_to(point, lowest) < kSkinsSeen &&
           std::ranges::count(stack.members, scene_.object_at(point)) > 0;
  };
  if (fastest * cell < kResolvedSkin || is_looked_into(in_skin, 1 / slowest, cell)) return std::nullopt;
  const auto blocks = [&](double frequency) {
    return std::norm(2 * kTwoPi * frequency / kLightSpeed / stack.passage(frequency).c) < kFaintestPassed;
  };
  if (blocks(lowest) && blocks(frequencies_.back())) return Model::surface;
  return is_film(stack.shape(), cell) ? std::optional(Model::sheet) : std::nullopt;
}

std::optional<Model> ConductorModels::model_of(const Object& object, double cell) const {
  if (const ConductorStack* stack = stack_of(object)) {
    const std::optional<Model> model = model_of(*stack, cell);
    return model && &object != stack->members.front() ? Model::merged : model;
  }
  if (const auto coat = coats_.find(&object); coat != coats_.end() && model_of(*coat->second, cell))
    return Model::merged;
  const Material& material = object.material;
  const Shape& shape = object.shape;
  const Polarization polarization = scene_.domain.polarization;
  const bool wire = polarization == Polarization::ez && shape.as<Circle>() && radius_of(shape) < kThickestWire * cell;
  if (material.kind == Material::Kind::metal && wire) return Model::wire;
  if (material.kind == Material::Kind::metal || frequencies_.empty() || !conducts_well(material)) return std::nullopt;

  bool solid = true;
  double fastest = 0;
  double slowest = HUGE_VAL;
  for (const double frequency : {frequencies_.front(), frequencies_[frequencies_.size() / 2], frequencies_.back()}) {
    const Complex index = material.index(frequency);
    const Complex rate = decay_rate(material, frequency);
    solid = solid && is_solid(shape, std::abs(index) / material.mu, rate, polarization);
    fastest = std::max(fastest, std::abs(rate));
    slowest = std::min(slowest, rate.real());
  }
  if (wire) return Model::wire;
  const bool thin_rod = shape.traits().is_rod && is_thin_for_skin(object, polarization, frequencies_.back());
  const auto in_skin = [&](Vec2 point) {
    const double distance = shape.distance(point);
    return distance < 0 && distance > -kSkinsSeen / slowest && scene_.object_at(point) == &object;
  };
  if (fastest * cell < (thin_rod ? 3 : 1) * kResolvedSkin || is_looked_into(in_skin, 1 / slowest, cell))
    return std::nullopt;
  if (solid) return Model::surface;
  // On another conductor it is part of one skin.
  const auto is_touched = [&](const Object& other) {
    const bool conducts = other.material.kind == Material::Kind::metal ||
                          other.material.index(frequencies_.back()).imag() > kLeastContrast / 2 * densest_;
    return &other != &object && conducts && other.shape.distance(shape.center) < shape.thickness();
  };
  return is_film(shape, cell) && std::ranges::none_of(scene_.objects, is_touched) ? std::optional(Model::sheet)
                                                                                  : std::nullopt;
}

// A later circle about the same centre, and a little smaller.
const Object* ConductorModels::core_of(const Object& rod) const {
  const Shape& shape = rod.shape;
  const auto is_core = [&](const Object& other) {
    const double coat = radius_of(shape) - radius_of(other.shape);
    return other.shape.as<Circle>() && coat > 0 && coat < radius_of(shape) / 5 &&
           length(other.shape.center - shape.center) < coat / 10 && conducts_well(other.material);
  };
  if (!shape.as<Circle>() || frequencies_.empty() || !rod.material.has_memory() || !conducts_well(rod.material))
    return nullptr;
  const Object* end = scene_.objects.data() + scene_.objects.size();
  const Object* last = &rod + std::min<std::ptrdiff_t>(end - &rod, kMostLookedThrough);
  const Object* core = std::find_if(&rod + 1, last, is_core);
  return core != last ? core : nullptr;
}

Complex ConductorModels::plated_rod_depth(const Object& rod, double frequency) const {
  const Material& material = rod.material;
  const Object* core = core_of(rod);
  if (!core)
    return rod_depth(decay_rate(material, frequency), radius_of(rod.shape), scene_.domain.polarization) * material.mu;
  return Passage::through(material, radius_of(rod.shape) - radius_of(core->shape), frequency)
      .depth_before(plated_rod_depth(*core, frequency));
}

std::optional<Conductor> ConductorModels::conductor_of(const ConductorStack& stack, double cell) const {
  const std::optional<Model> model = model_of(stack, cell);
  if (!model) return std::nullopt;
  Responses responses;
  for (const double frequency : frequencies_) responses.add(stack.passage(frequency), *model, frequency, cell);
  std::optional<Conductor> conductor = responses.fitted(*model, frequencies_);
  if (conductor)
    conductor->stack = {stack.shape(), stack.normal, fit_response(frequencies_, responses.far_depths, 0).material};
  return conductor;
}

std::optional<Conductor> ConductorModels::conductor_of(const Object& object, double cell) const {
  if (const ConductorStack* stack = stack_of(object)) {
    const Object& first = *stack->members.front();
    if (&object == &first) return conductor_of(*stack, cell);
    // The first comes earlier in the scene, so it has been fitted already.
    return first.conductor ? std::optional(Conductor{Model::merged}) : std::nullopt;
  }
  const std::optional<Model> model = model_of(object, cell);
  if (!model) return std::nullopt;
  if (object.material.kind == Material::Kind::metal || model == Model::merged) return Conductor{*model};
  Responses responses;
  for (const double frequency : frequencies_) {
    if (object.shape.traits().is_rod) {
      responses.near_depths.push_back(plated_rod_depth(object, frequency) / cell);
    } else {
      responses.add(Passage::through(object.material, object.shape.thickness(), frequency), *model, frequency, cell);
    }
  }
  return responses.fitted(*model, frequencies_);
}

void model_conductors(Scene& scene) {
  const ConductorModels models(scene);
  const Object* last = nullptr;
  for (Object& object : scene.objects) {
    // A fit takes milliseconds, and objects often come in runs that are alike.
    const bool alike = last && last->conductor && models.stands_alone(*last) && models.stands_alone(object) &&
                       last->material == object.material && last->shape.kind.index() == object.shape.kind.index() &&
                       last->shape.thickness() == object.shape.thickness() &&
                       last->conductor->model == models.model_of(object, scene.domain.cell);
    object.conductor = alike ? last->conductor : models.conductor_of(object, scene.domain.cell);
    last = &object;
  }
}

}  // namespace phasor::waves
