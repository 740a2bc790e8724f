#pragma once

#include "app/scene/space/space_keys.h"
#include "app/shell/inspector.h"

namespace phasor::ui {

// Adds something where the user clicks.
struct SpaceTool {
  const char* name;
  Icon icon;
  document::Section document::SpaceSchema::* section;
  // Its keys. {at} is the place, {below} and {above} are a quarter of a wavelength from it along z, and {under} and
  // {over} half a cell. {size} is a quarter of the domain, {wide} most of it and {thin} a wire's radius.
  const char* entry;

  void add(Workspace& workspace, Vec3 place) const;
};

// `chosen` is null for the pointer.
void space_tool_strip(Box box, const SpaceTool*& chosen);

}  // namespace phasor::ui
