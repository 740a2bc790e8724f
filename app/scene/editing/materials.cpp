#include "app/scene/editing/materials.h"

#include "app/scene/files/toml.h"
#include "sim/waves/model/materials/library.h"
#include "sim/waves/model/tones.h"

namespace phasor::edit {

std::vector<std::string> material_names(waves::Wave wave) {
  std::vector<std::string> names;
  const auto add = [&](const auto& library) {
    for (const auto& each : library) names.push_back(each.name);
  };
  wave == waves::Wave::electromagnetic ? add(waves::material_library()) : add(medium_library(wave));
  return names;
}

Node slower_material(const waves::Scene& scene) {
  const waves::Wave wave = scene.domain.wave;
  if (scene.domain.is_light()) return io::parse_setting(document::kPlainIndex);
  const bool is_walled = scene.background.kind != waves::Material::Kind::ordinary;
  const waves::Mechanics around = (is_walled ? usual_medium(wave) : scene.background).mechanics;
  const auto one = [](const char* key, double value, Dimension dimension) {
    return document::table({{key, document::scalar(format_quantity(value, dimension, 3))}});
  };
  if (wave == waves::Wave::sound) return one("speed", around.speed / 1.5, kSpeed);
  if (wave == waves::Wave::string) return one("density", 4 * around.density, kLineDensity);
  // Waves hardly feel a bottom that is more than a third of a wavelength down.
  return one("depth", std::min(around.depth / 4, 0.04 * nominal_wavelength(scene)), kLength);
}

}  // namespace phasor::edit
