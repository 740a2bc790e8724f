#include "sim/waves3d/model/advice.h"

#include <fmt/format.h>

namespace phasor::waves3d {
namespace {

constexpr double kFewestInWavelength = 10;

double shortest_wavelength(const Scene& scene) {
  const double frequency = scene.band().second;
  double index = 0;
  for (const Material* material : scene.materials()) index = std::max(index, material->index(frequency));
  return kLightSpeed / frequency / index;
}

// The depth in which the field falls by 1/e.
double skin_depth(const Material& material, double frequency) {
  return kLightSpeed / (kTwoPi * frequency * std::abs(material.plain.index(frequency).imag()));
}

// The radius of a round part, or half of a small solid's middle side. Thin wires and sheets have models of their own.
double smallest_feature(const Object& object, const Scene& scene) {
  if (object.solid.as_wire() && acts_as_metal(object.material, scene)) return HUGE_VAL;
  if (const std::optional<Wire> wire = object.solid.as_wire()) return wire->radius;
  // No wall of a model is thickened to a sheet, so it must have cells enough. A ball's thickness is ⅔ of its radius.
  if (const auto* model = object.solid.as<Model>()) return 1.5 * model->width * model->mesh->thickness();
  const Vec3 size = object.solid.local_bounds().size();
  std::array sides{size.x, size.y, size.z};
  std::ranges::sort(sides);
  return sides[1] / 2;
}

}  // namespace

bool acts_as_metal(const Material& material, const Scene& scene) {
  constexpr double kLeastIndex = 100;
  return material.is_metal() || std::abs(material.plain.index(scene.band().second).imag()) > kLeastIndex;
}

double automatic_cell(const Scene& scene) {
  constexpr double kUsualCells = 2e6;
  constexpr double kFinestInWavelength = 60;
  constexpr double kAcrossFeature = 8;
  const double wavelength = shortest_wavelength(scene);
  const auto cells = [&](double cell) {
    double count = 1;
    for (const int axis : kAxes) {
      const double layers = scene.boundaries[axis] == Boundary::absorbing ? 20 : 0;
      count *= scene.is_even_along(axis) ? 10 : scene.size[axis] / cell + layers;
    }
    return count;
  };
  double wanted = wavelength / 24;
  for (const int axis : kAxes) wanted = std::min(wanted, scene.is_even_along(axis) ? wanted : scene.size[axis] / 8);
  for (const Object& object : scene.objects) {
    wanted = std::min(wanted, smallest_feature(object, scene) / kAcrossFeature);
    if (!acts_as_metal(object.material, scene))
      wanted = std::min(wanted, skin_depth(object.material, scene.frequency()) / 4);
  }
  // A small scene can afford more.
  while (wanted > wavelength / kFinestInWavelength && cells(wanted / 1.05) < kUsualCells / 6) wanted /= 1.05;
  while (cells(wanted) > kUsualCells && wanted * 1.05 < wavelength / kFewestInWavelength) wanted *= 1.05;
  for (const Object& object : scene.objects) {
    const std::optional<Wire> wire = acts_as_metal(object.material, scene) ? object.solid.as_wire() : std::nullopt;
    if (wire && wire->radius > kThickestLine * wanted && wire->radius < 2 * wanted)
      wanted = wire->radius / kThickestLine < wavelength / 20 ? wire->radius / kThickestLine * 1.001 : wire->radius / 2;
  }
  return wanted;
}

std::vector<std::string> warnings(const Scene& scene) {
  std::vector<std::string> all;
  const auto ask_for = [&](const std::string& cause, double cell) {
    all.push_back(fmt::format("{}; use a domain.cell of {} or less", cause, format_quantity(cell, kLength, 2)));
  };
  const double wavelength = shortest_wavelength(scene);
  if (wavelength < 0.99 * kFewestInWavelength * scene.cell)
    ask_for(fmt::format("the shortest wavelength has only {:.2g} cells", wavelength / scene.cell), wavelength / 20);
  for (std::size_t i = 0; i < scene.objects.size() && all.size() < 4; ++i) {
    const Object& object = scene.objects[i];
    const auto number = i - (scene.objects[0].id == 0 ? 1 : 0);  // a metal background is no entry of the file
    const bool is_metal = acts_as_metal(object.material, scene);
    const std::optional<Wire> wire = object.solid.as_wire();
    if (is_metal && wire && wire->radius > kThickestLine * scene.cell && wire->radius < kThinnestRod * scene.cell)
      ask_for(fmt::format("object.{} is too thick for a thin wire, and too thin for a solid one", number),
              wire->radius / 2);
    if (const double feature = smallest_feature(object, scene); feature < 2 * scene.cell)
      ask_for(fmt::format("object.{} is only a few cells across", number), feature / 4);
    if (const double skin = skin_depth(object.material, scene.frequency()); !is_metal && skin < scene.cell)
      ask_for(fmt::format("the field dies within a cell of the surface of object.{}", number), skin / 2);
  }
  return all;
}

}  // namespace phasor::waves3d
