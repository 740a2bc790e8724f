#pragma once

#include <optional>
#include <string>

#include "sim/waves/model/scene.h"

// The cells that a scene is laid on.
namespace phasor::waves {

inline constexpr double kFewestCellsPerWavelength = 8;
// The most that a grid may cost unless the user asks for it: cells, and updates of a plain cell in a run.
inline constexpr double kMostChosenCells = 4e6;
inline constexpr double kMostChosenWork = 1.5e11;
inline constexpr double kCheapWork = 4e9;  // a second or two

// For a scene that names no cell: a round size that divides any closed axis, and is fine enough for the scene's
// wavelengths, skin depths and thin parts if that is affordable.
double automatic_cell(const Scene& scene);

// Sets the domain's cell to that one over the scene's detail, and all that follows from it: the stretch, the models of
// conductors, and whether readings can mean anything.
void lay_cells(Scene& scene, double cell);

// The same cells, divided by another detail.
Scene with_detail(Scene scene, double detail);
// The scene as if cells that many times finer, or coarser, had been chosen.
Scene with_finer_cells(Scene scene, double factor);

// What the scene's cells are too coarse for, with the cure.
std::optional<std::string> coarseness(const Scene& scene);

// Down to two significant digits.
double rounded_down(double value);

}  // namespace phasor::waves
