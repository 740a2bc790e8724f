#pragma once

#include <span>

#include "app/ui/widgets.h"
#include "app/ui/workspace.h"

namespace phasor::ui {

// Something that can be added to a wave scene.
struct Tool {
  const char* name;
  std::optional<Icon> icon;  // without one, it is only in the panel's Add menu
  const document::Section& (*section)();
  // The entry, in TOML. <x> and <y> are its place, and <n> its number; <0.2> is that share of the domain's shorter
  // side, and <x+0.2> the sum; <w> is the scene's wavelength.
  const char* entry;
};

std::span<const Tool> tools();

// Adds the tool's entry at a place in the scene, and selects it.
void use_tool(Workspace& workspace, const Tool& tool, Vec2 place);

// `chosen` is null for the pointer.
void tool_strip(Box box, const Tool*& chosen);

// A length as text, to about a tenth of a cell.
std::string length_text(double metres, const waves::Scene& scene);

}  // namespace phasor::ui
