#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/scene/document/drawing.h"
#include "app/scene/editing/entry.h"

namespace phasor::edit {

// The tools' clear material. Unlike a substance, it is the same at every frequency.
inline constexpr const char* kPlainIndex = "index 1.5";

// Something that can be drawn in a wave scene.
struct Tool {
  enum class Gesture {
    point,    // it follows the pointer
    line,     // a drag from end to end
    box,      // a drag from corner to corner
    radial,   // a drag outwards from where it stands
    corners,  // a click at each
    brush,
  };

  const char* name;
  const char* icon;  // as draw_icon() takes it
  const document::Section& (*section)();
  Gesture gesture;
  Vec2 usual;  // the drag that a click stands for, in shares of the domain's shorter side
  // The entry, in TOML with blanks. <x0 + l/2> is a length, <°a> an angle and <#l/lambda> a count, from the names in
  // tools.cpp; <name:probe> is a free name, and <wavelength> and <points> are what they say.
  const char* entry;
  const char* material = nullptr;
  const char* clicked = nullptr;  // the entry for a click, where that differs
};

std::span<const Tool> tools();

// What the pointer did, in the scene. A click is one point.
struct Sketch {
  std::vector<Vec2> points;
  std::string material{};  // in place of the tool's
  double brush_width = 0;  // zero for the usual
};

// For kPlainIndex, or for a name.
Node tool_material(std::string_view choice);
double usual_brush_width(const waves::Scene& scene);
// Leaves out the points that lie within `tolerance` of the line through the others.
std::vector<Vec2> simplified(std::span<const Vec2> line, double tolerance);

// Each returns the new entry's id.
int use_tool(Document& document, const Setup& setup, const Tool& tool, const Sketch& sketch);
// As large as fits the domain, with metal for its darkest ink, water for a blue one, and a plain index for others.
int add_drawing(Document& document, const Setup& setup, const std::shared_ptr<const document::Drawing>& drawing,
                const std::string& name);

}  // namespace phasor::edit
