#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/scene/document/drawing.h"
#include "app/scene/editing/entry.h"

namespace phasor::edit {

using document::Tool;

// A tool, and the kind of entry that it draws.
struct KindTool : Tool {
  const document::Section* section;
  const document::EntryKind* kind;
};
const std::vector<KindTool>& tools();
// A string has no use for most of them.
bool suits(const KindTool& tool, waves::Wave wave);

// What the pointer did, in the scene. A click is one point.
struct Sketch {
  std::vector<Vec2> points;
  std::string material{};  // in place of the tool's, as for --set
  double brush_width = 0;  // zero for the usual
};

double usual_brush_width(const waves::Scene& scene);
// Leaves out the points that lie within `tolerance` of the line through the others.
std::vector<Vec2> simplified(std::span<const Vec2> line, double tolerance);

// What the tool's own stands for with that scene's wave.
Node material_for(const Tool& tool, const Sketch& sketch, const waves::Scene& scene);

// Each returns the new entry's id.
int use_tool(Document& document, const Setup& setup, const KindTool& tool, const Sketch& sketch);
// As large as fits the domain, with a wall for its darkest ink, water for a blue one, and a plain index for others.
int add_drawing(Document& document, const Setup& setup, const std::shared_ptr<const document::Drawing>& drawing,
                const std::string& name);

}  // namespace phasor::edit
