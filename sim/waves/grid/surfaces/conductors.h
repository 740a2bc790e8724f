#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "sim/waves/grid/surfaces/stacks.h"

namespace phasor::waves {

// Decides which of a scene's conductors need no cells inside them. The scene must outlive it.
class ConductorModels {
 public:
  explicit ConductorModels(const Scene& scene);

  // Nothing where cells of that size must hold the material itself.
  [[nodiscard]] std::optional<Conductor::Model> model_of(const Object& object, double cell) const;
  [[nodiscard]] std::optional<Conductor> conductor_of(const Object& object, double cell) const;
  // True if its model depends on no other object.
  [[nodiscard]] bool stands_alone(const Object& object) const {
    return !stack_of(object) && !core_of(object) && !coats_.contains(&object);
  }

 private:
  [[nodiscard]] bool conducts_well(const Material& material) const;
  // `in_skin` tells of a point; `depth` is that of the skin.
  [[nodiscard]] bool is_looked_into(const std::function<bool(Vec2)>& in_skin, double depth, double cell) const;
  [[nodiscard]] bool is_film(const Shape& shape, double cell) const;
  [[nodiscard]] const ConductorStack* stack_of(const Object& object) const;
  [[nodiscard]] std::optional<Conductor::Model> model_of(const ConductorStack& stack, double cell) const;
  [[nodiscard]] std::optional<Conductor> conductor_of(const ConductorStack& stack, double cell) const;
  [[nodiscard]] const Object* core_of(const Object& rod) const;
  [[nodiscard]] std::complex<double> plated_rod_depth(const Object& rod, double frequency) const;

  const Scene& scene_;
  std::vector<double> frequencies_;
  double densest_ = 1;  // the highest index that a wave travels in
  std::vector<ConductorStack> stacks_;
  std::map<const Object*, const Object*> coats_;  // of each rod that is plated
};

// Sets each object's conductor, for the scene's cell.
void model_conductors(Scene& scene);

// True if its skin is so deep that a surface impedance is only roughly right, and cells inside it are better.
bool is_thin_for_skin(const Object& rod, Polarization polarization, double frequency);

}  // namespace phasor::waves
