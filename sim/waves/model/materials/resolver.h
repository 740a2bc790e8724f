#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/waves/model/materials/library.h"
#include "sim/waves/model/scene.h"

namespace phasor::waves {

// The first sending source's; yellow light if there is none.
double main_frequency(const Scene& scene);

// Gives the library's names their meaning in one scene: the cheapest material that follows the data at the frequencies
// in use. It works each out once.
class MaterialResolver {
 public:
  // It reads the domain's size, the sources and the monitors.
  explicit MaterialResolver(const Scene& scene);

  const Material& resolve(const NamedMaterial& named);
  // Right at the main frequency alone.
  [[nodiscard]] Material simplest(const NamedMaterial& named) const;

 private:
  std::vector<double> frequencies_;
  double main_frequency_;
  double idle_rate_;  // of absorption
  std::map<std::string, Material> resolved_;
};

// Of each name in the scene that has no data at a frequency in use, or whose material misses its data by enough to move
// a reading by 1%.
std::vector<std::string> material_warnings(const Scene& scene);

}  // namespace phasor::waves
