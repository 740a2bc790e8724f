#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/scene/document/node.h"
#include "sim/fractal/travel.h"
#include "sim/picture/fractal_marks.h"
#include "sim/picture/fractal_picture.h"

namespace phasor::document {

class TableReader;

using FractalRequest = picture::FractalPicture::Request;

inline constexpr const char* kUsualFormula = "z^2 + c";
// Past this height the counts in view are so large that colours start from the lowest of them.
inline constexpr double kDeepHeight = 1e-12;

// It is itself the request for the large picture.
struct FractalSetup : FractalRequest {
  FractalRequest inset{};  // the map of c beside a Julia set, or the Julia set beside the map
  double cycle = 0;        // turns of the palette each second
  std::optional<fractal::Travel> travel{};
  bool moving = false;  // along that route
  std::optional<RealPoint> pin{};
  std::vector<std::string> bookmarks{};
  picture::Marks marks{};
  std::string start{};  // of the map of c, as it was typed or chosen

  // If not, the formula has no c, and the inset shows the Julia set too: on the sphere, or on the plane beside that.
  [[nodiscard]] bool has_map() const { return scene.mandelbrot || inset.scene.mandelbrot; }
  // The map leaves c at zero, so that moving c does not draw it again.
  [[nodiscard]] const fractal::FractalScene& julia() const { return scene.mandelbrot ? inset.scene : scene; }
  [[nodiscard]] const fractal::FractalScene& map() const { return scene.mandelbrot ? scene : inset.scene; }
};

FractalSetup read_fractal(const TableReader& file);
// Of marks that its formula cannot have.
std::vector<std::string> warnings_of(const FractalSetup& setup);

// The same scene with all of its set in view.
fractal::FractalScene whole_view(fractal::FractalScene scene);

// Gives each new letter of a fractal's formula a parameter.
void declare_letters(Document& document);

}  // namespace phasor::document
