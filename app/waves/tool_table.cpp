#include <array>

#include "app/waves/tools.h"

namespace phasor::edit {
namespace {

using document::gauge_section;
using document::monitor_section;
using document::object_section;
using document::source_section;
using enum Tool::Gesture;

// clang-format off
constexpr auto kTools = std::to_array<Tool>({
    {"Point source", "D 0 0 2.2  C 0 0 5.6  C 0 0 9.5", source_section, point, {},
     R"({type = "point", center = [<x1>, <y1>], wavelength = <wavelength>})"},
    {"Line source", "B -1.5 -9.5 1.5 9.5  L -6 -6 -6 6  L 6 -6 6 6", source_section, line, {0, 0.5},
     R"({type = "line", from = [<x0>, <y0>], to = [<x1>, <y1>], wavelength = <wavelength>})"},
    {"Plane wave", "L -8 -8.5 -8 8.5  L -3.5 -8.5 -3.5 8.5  L 1 -8.5 1 8.5  F 4.5 -4 9.5 0 4.5 4", source_section,
     radial, {0.1, 0}, R"({type = "plane", angle = <°a>, wavelength = <wavelength>})"},
    {"Beam", "A 0 -20 17.5 57 123  A 0 20 17.5 -123 -57  F 5.5 -2 9.5 0 5.5 2", source_section, radial, {0.1, 0},
     R"({type = "beam", center = [<x0>, <y0>], angle = <°a>, waist = <min(0.2, 2 * lambda)>,
         wavelength = <wavelength>})"},
    {"Dipole", "B -1 -9 1 9  C -5.5 0 4  C 5.5 0 4", source_section, radial, {0, 0.1},
     R"({type = "dipole", center = [<x0>, <y0>], angle = <°a>, wavelength = <wavelength>})"},
    {"Phased array", "D -6 -7.5 1.8  D -6 -2.5 1.8  D -6 2.5 1.8  D -6 7.5 1.8  L -1 -8 3 8  L 4 -8 8 8",
     source_section, radial, {0.1, 0},
     R"({type = "array", center = [<x0>, <y0>], angle = <°a>, count = 8, spacing = <lambda / 2>, phase_step = 0,
         wavelength = <wavelength>})"},
    {"Guided mode", "L -9.5 -6 9.5 -6  L -9.5 6 9.5 6  L -5 -5 0 -3 4 0 0 3 -5 5", source_section, radial, {0.1, 0},
     R"({type = "mode", center = [<x0>, <y0>], angle = <°a>, width = <min(0.8, 5 * lambda)>,
         wavelength = <wavelength>})"},
    {"Moving source", "D 4.5 0 2  C 3 0 5  C 0 0 9.5", source_section, line, {0.8, 0},
     R"({type = "moving", from = [<x0>, <y0>], to = [<x1>, <y1>], speed = "0.5 * c", wavelength = <wavelength>})"},

    {"Wall", "F 5 -9.5 8.5 -6.5 -5 9.5 -8.5 6.5", object_section, line, {0, 0.4},
     R"({shape = "rectangle", center = [<x>, <y>], size = [<1.5 * thin>, <l>], angle = <°normal>})", "metal"},
    {"Block", "P -8.5 -6.5 8.5 -6.5 8.5 6.5 -8.5 6.5", object_section, box, {0.2, 0.35},
     R"({shape = "rectangle", center = [<x>, <y>], size = [<dx>, <dy>]})", kPlainIndex},
    {"Slits", "B -1.8 -10 1.8 -5  B -1.8 -2.5 1.8 2.5  B -1.8 5 1.8 10", object_section, line, {0, 4},
     R"({shape = "slits", center = [<x>, <y>], size = [<thin>, <l>], count = 2, width = <0.7 * lambda>,
         spacing = <min(5 * lambda, 0.4 * min(1, l))>, angle = <°normal>})", "metal"},
    {"Grating", "B -2 -10 2 -8  B -2 -5.5 2 -3.5  B -2 -1 2 1  B -2 3.5 2 5.5  B -2 8 2 10", object_section, line,
     {0, 4},
     R"({shape = "slits", center = [<x>, <y>], size = [<thin>, <l>], count = <#min(200, 0.4 * min(1, l) / lambda)>,
         width = <0.7 * lambda>, spacing = <2 * lambda>, angle = <°normal>})", "metal"},
    {"Circle", "C 0 0 8.2", object_section, radial, {0.13, 0},
     R"({shape = "circle", center = [<x0>, <y0>], radius = <l>})", kPlainIndex},
    {"Ring", "C 0 0 9  C 0 0 5", object_section, radial, {0.2, 0},
     R"({shape = "ring", center = [<x0>, <y0>], radius = <l>, inner_radius = <0.75 * l>})", kPlainIndex},
    {"Lens", "A -10 0 14 -45 45  A 10 0 14 135 225", object_section, line, {0, 0.55},
     R"({shape = "lens", center = [<x>, <y>], height = <l>, radius = <0.9 * l>, angle = <°normal>})", kPlainIndex},
    {"Parabolic mirror", "L -3 -9.5 2 -6.5 5 -3 6 0 5 3 2 6.5 -3 9.5  D -3 0 1.8", object_section, line, {0, 0.7},
     R"({shape = "parabola", center = [<x>, <y>], focal_length = <0.4 * l>, height = <l>, thickness = <thin>,
         angle = <°normal + 180>})", "metal"},
    {"Prism", "P 0 -8 9 7.5 -9 7.5", object_section, radial, {0, 0.23},
     R"({shape = "polygon", points = [[<x1>, <y1>], [<x0 - ux / 2 - 0.866 * uy>, <y0 - uy / 2 + 0.866 * ux>],
                                      [<x0 - ux / 2 + 0.866 * uy>, <y0 - uy / 2 - 0.866 * ux>]]})", kPlainIndex},
    {"Polygon", "P -8 -3 -1 -9 8.5 -5 4 1 7 8 -6 7", object_section, corners, {},
     R"({shape = "polygon", points = <points>})", kPlainIndex},
    {"Lattice of rods", "D -6.5 -6.5 2  D 0 -6.5 2  D 6.5 -6.5 2  D -6.5 0 2  D 0 0 2  D 6.5 0 2  D -6.5 6.5 2"
                        "D 0 6.5 2  D 6.5 6.5 2", object_section, box, {0.3, 0.5},
     R"({shape = "lattice", center = [<x>, <y>], size = [<dx>, <dy>], spacing = <0.7 * lambda>,
         radius = <0.2 * lambda>})", kPlainIndex},
    {"Brush", "F 7 -9.5 9.5 -7 0 3 -3 0  F -4 1.5 -1.5 4 -3.5 8 -9.5 9 -7 5", object_section, brush, {},
     R"({shape = "stroke", points = <points>, width = <brush>})", "metal"},
    {"Eraser", "P 2 -8.5 9 -1.5 0 7.5 -5 7.5 -9.5 3  L -4 -2.5 3 4.5  L 0 7.5 9 7.5", object_section, brush, {},
     R"({shape = "stroke", points = <points>, width = <2 * brush>})", "background"},

    {"Probe", "C 0 0 5.5  L -10 0 10 0  L 0 -10 0 10", monitor_section, point, {},
     R"({type = "probe", name = <name:probe>, center = [<x1>, <y1>]})"},
    {"Screen", "B 6 -9.5 8.5 9.5  L 3.5 -9 -1.5 -6 3.5 -3.2 -8.5 0 3.5 3.2 -1.5 6 3.5 9", monitor_section, line, {0, 1},
     R"({type = "screen", name = <name:screen>, from = [<x0>, <y0>], to = [<x1>, <y1>]})", nullptr,
     R"({type = "screen", name = <name:screen>, from = [<x>, <-top>], to = [<x>, <top>]})"},
    {"Flux line", "L -1.5 -9.5 -1.5 9.5  L -9 0 5 0  F 3.5 -4 9.5 0 3.5 4", monitor_section, line, {0, 1},
     R"({type = "flux", name = <name:flux>, from = [<x0>, <y0>], to = [<x1>, <y1>]})", nullptr,
     R"({type = "flux", name = <name:flux>, from = [<x>, <-top>], to = [<x>, <top>]})"},
    {"Far field", "A -8 0 16.5 -34 34  L -8 0 1.5 -6  L -8 0 5.5 0  L -8 0 1.5 6", monitor_section, box, {0.5, 0.5},
     R"({type = "far_field", name = <name:far>, center = [<x>, <y>], size = [<dx>, <dy>]})"},
    {"E and H on a line", "L -10 0 10 0  L -9 0 -7 -5 -4.5 -7 -2 -5 2 5 4.5 7 7 5 9 0", monitor_section, line, {0.6, 0},
     R"({type = "line", name = <name:line>, from = [<x0>, <y0>], to = [<x1>, <y1>]})"},
    {"Resonances", "L -9.5 8 9.5 8  L -5.5 8 -5.5 -1  L 0 8 0 -7  L 5.5 8 5.5 2  D -5.5 -1 2  D 0 -7 2  D 5.5 2 2",
     monitor_section, point, {}, R"({type = "resonances", name = <name:ringing>, center = [<x1>, <y1>]})"},
    {"Total energy", "P 3 -10 -6 1.5 -0.5 1.5 -3 10 6 -1.5 0.5 -1.5", monitor_section, point, {},
     R"({type = "energy", name = <name:energy>})"},

    {"Ruler", "P -10 -4.5 10 -4.5 10 4.5 -10 4.5  L -5 -4.5 -5 0  L 0 -4.5 0 1.5  L 5 -4.5 5 0", gauge_section, line,
     {0.4, 0}, R"({type = "ruler", from = [<x0>, <y0>], to = [<x1>, <y1>]})"},
    {"Protractor", "L 9.5 7 -9 7 4 -8.5  A -9 7 11 -50 0", gauge_section, radial, {0.2, 0.2},
     R"({type = "protractor", center = [<x0>, <y0>], from = [<x0 + l>, <y0>], to = [<x1>, <y1>]})"},
    {"Path difference", "D -7.5 -6 2.2  D -7.5 7 2.2  L -7.5 -6 8 -3 -7.5 7", gauge_section, point, {},
     R"({type = "paths", center = [<x1>, <y1>], from = [<from_x>, <from_y>], to = [<to_x>, <to_y>]})"},
});
// clang-format on

}  // namespace

std::span<const Tool> tools() { return kTools; }

}  // namespace phasor::edit
