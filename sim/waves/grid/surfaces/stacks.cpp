#include "sim/waves/grid/surfaces/stacks.h"

namespace phasor::waves {
namespace {

constexpr double kOpaqueSkins = 20;
constexpr std::size_t kMostStacked = 256;

bool overlap(const Bounds& one, const Bounds& other, double slack) {
  return std::min(one.high.x, other.high.x) - std::max(one.low.x, other.low.x) > slack &&
         std::min(one.high.y, other.high.y) - std::max(one.low.y, other.low.y) > slack;
}

// True if they touch across `normal`, and end together as far as the domain shows. Plating adds to the ends too.
bool lies_on(const Domain& domain, const Bounds& one, const Bounds& other, Vec2 normal) {
  const auto across = normal.x != 0 ? &Vec2::x : &Vec2::y;
  const auto along = normal.x != 0 ? &Vec2::y : &Vec2::x;
  const double gap = std::max(one.low.*across, other.low.*across) - std::min(one.high.*across, other.high.*across);
  const double half = domain.size.*along / 2;
  const auto seen = [&](double place) { return std::clamp(place, -half, half); };
  const double slack = (seen(one.high.*along) - seen(one.low.*along)) / 200;
  // A typed place and size leave the faces of a thin coat apart by their rounding.
  return gap <= 1e-3 * std::min(one.size().*across, other.size().*across) &&
         std::abs(seen(one.low.*along) - seen(other.low.*along)) < slack &&
         std::abs(seen(one.high.*along) - seen(other.high.*along)) < slack;
}

void find_layers(ConductorStack& stack) {
  std::vector<double> faces;
  for (const Object* member : stack.members) {
    const Bounds box = member->shape.bounds();
    faces.insert(faces.end(), {dot(box.low, stack.normal), dot(box.high, stack.normal)});
  }
  std::ranges::sort(faces);
  for (std::size_t i = 1; i < faces.size(); ++i) {
    const double middle = (faces[i - 1] + faces[i]) / 2;
    const Material* top = nullptr;
    for (const Object* member : stack.members) {
      const Bounds box = member->shape.bounds();
      if (dot(box.low, stack.normal) < middle && middle < dot(box.high, stack.normal)) top = &member->material;
    }
    if (top) stack.layers.push_back({top, faces[i] - faces[i - 1]});
  }
}

// The stack is drawn in its first member's turn, so nothing else may come between them.
bool is_undivided(const ConductorStack& stack) {
  const double slack = 1e-3 * stack.thickness();
  return std::none_of(stack.members.front(), stack.members.back(), [&](const Object& other) {
    return std::ranges::count(stack.members, &other) == 0 && overlap(other.shape.bounds(), stack.box, slack);
  });
}

ConductorStack stack_round(const Scene& scene, const Object* first, std::vector<const Object*> others, Vec2 normal) {
  ConductorStack stack{.members = {first}, .box = first->shape.bounds(), .normal = normal, .layers = {}};
  while (true) {
    const auto next = std::ranges::find_if(
        others, [&](const Object* other) { return lies_on(scene.domain, stack.box, other->shape.bounds(), normal); });
    if (next == others.end()) break;
    const Bounds box = (*next)->shape.bounds();
    stack.box = stack.box.with(box.low).with(box.high);
    stack.members.push_back(*next);
    others.erase(next);
  }
  std::ranges::sort(stack.members);
  find_layers(stack);
  return stack;
}

// Thick ones side by side are each a wall of their own.
bool has_thin_layer(const ConductorStack& stack, double frequency) {
  return std::ranges::any_of(stack.layers, [&](const ConductorStack::Layer& layer) {
    return decay_rate(*layer.material, frequency).real() * layer.thickness < kOpaqueSkins / 2;
  });
}

}  // namespace

// A perfect conductor is taken for one whose index is 10¹².
Complex decay_rate(const Material& material, double frequency) {
  const Complex index = material.kind == Material::Kind::metal ? Complex(0, 1e12) : material.index(frequency);
  return Complex(0, -kTwoPi * frequency / kLightSpeed) * index;
}

Passage Passage::through(const Material& material, double thickness, double frequency) {
  const Complex rate = decay_rate(material, frequency);
  const Complex across = rate * std::min(thickness, kOpaqueSkins / rate.real());
  return {std::cosh(across), std::sinh(across) * material.mu / rate, std::sinh(across) * rate / material.mu,
          std::cosh(across), std::abs(across.imag())};
}

Passage Passage::then(const Passage& next) const {
  return {a * next.a + b * next.c, a * next.b + b * next.d, c * next.a + d * next.c, c * next.b + d * next.d,
          phase + next.phase};
}

Passage ConductorStack::passage(double frequency) const {
  constexpr double kOpaque = 1e60;
  Passage whole;
  for (const auto& [material, thickness] : layers) {
    whole = whole.then(Passage::through(*material, thickness, frequency));
    // Only the ratios matter by then.
    if (std::abs(whole.a) > kOpaque) whole = whole.then({1e-30, 0, 0, 1e-30});
  }
  return whole;
}

double ConductorStack::skins_to(Vec2 point, double frequency) const {
  double left = dot(point - box.low, normal);
  double before = 0;
  double after = 0;
  for (const auto& [material, thickness] : layers) {
    const double rate = decay_rate(*material, frequency).real();
    const double passed = std::clamp(left, 0.0, thickness);
    before += rate * passed;
    after += rate * (thickness - passed);
    left -= thickness;
  }
  return std::min(before, after);
}

std::vector<ConductorStack> find_stacks(const Scene& scene, const std::vector<const Object*>& conductors,
                                        double lowest_frequency) {
  std::vector<ConductorStack> found;
  std::vector<const Object*> left = conductors;
  while (left.size() > 1 && conductors.size() <= kMostStacked) {
    const Object* first = left.front();
    left.erase(left.begin());
    const Vec2 size = first->shape.bounds().size();
    const Vec2 thin = size.x < size.y ? Vec2{1, 0} : Vec2{0, 1};
    for (const Vec2 normal : {thin, Vec2{thin.y, thin.x}}) {
      ConductorStack stack = stack_round(scene, first, left, normal);
      if (stack.members.size() < 2 || !has_thin_layer(stack, lowest_frequency) || !is_undivided(stack)) continue;
      std::erase_if(left, [&](const Object* each) { return std::ranges::count(stack.members, each) > 0; });
      found.push_back(std::move(stack));
      break;
    }
  }
  return found;
}

}  // namespace phasor::waves
