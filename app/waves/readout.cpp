#include "app/waves/readout.h"

#include <fmt/format.h>
#include "sim/waves/model/materials/resolver.h"

namespace phasor::ui {
namespace {

std::string material_text(const waves::Scene& scene, Vec2 point) {
  const waves::Material& material = scene.material_at(point);
  const double frequency = waves::main_frequency(scene);
  const std::string& name = material.name;
  if (material == waves::Material{}) return "vacuum";
  if (material.kind != waves::Material::Kind::ordinary) return name;
  const std::string before = name.empty() ? "" : name + ", ";
  if (!scene.domain.is_light()) {
    const std::string depth =
        material.mechanics.depth > 0 ? format_quantity(material.mechanics.depth, kLength, 3) + " deep, " : "";
    return before + depth + format_quantity(scene.domain.speed / material.travelling_index(frequency), kSpeed, 3);
  }
  if (material.anisotropy) {
    const auto [along, across] = material.anisotropy->at(point).epsilon;
    return fmt::format("n = {:.3g} along its axis, {:.3g} across", std::sqrt(along * material.mu),
                       std::sqrt(across * material.mu));
  }
  const std::complex<double> index = material.as_at(point).index(frequency);
  return fmt::format("{}n = {:.3g}{}", before, index.real(),
                     index.imag() != 0 ? fmt::format(" + {:.2g}i", std::abs(index.imag())) : "");
}

std::string value_here(const waves::Domain& domain, double field) {
  if (!domain.is_light()) return fmt::format("{} {}", terms_of(domain.wave).field, field_text(domain.wave, field, 3));
  const bool ez = domain.polarization == waves::Polarization::ez;
  return fmt::format("{} {:+.3f} V/m", ez ? "Ez" : "ηHz", field * (ez ? 1 : kVacuumImpedance));
}

}  // namespace

std::string readout_text(const figure::Projection& view, const waves::Scene& scene, Vec2 point,
                         std::optional<double> field) {
  const DisplayUnit unit = display_unit(std::max(scene.domain.size.x, scene.domain.size.y) / 2, kLength);
  const int digits = std::max(0, static_cast<int>(std::ceil(std::log10(unit.size * view.zoom))));
  const std::string text = fmt::format("({:.{}f}, {:.{}f}) {}  ·  {}", point.x / unit.size, digits, point.y / unit.size,
                                       digits, unit.symbol, material_text(scene, point));
  return field ? text + "  ·  " + value_here(scene.domain, *field) : text;
}

}  // namespace phasor::ui
