#pragma once

#include "app/scene/editing/entry.h"

namespace phasor::edit {

// Something that the two runs can differ in.
struct Difference {
  std::string label;
  std::string setting;
  Node suggested;  // for the second run
  std::optional<Property> property{};
  const document::Slider* slider = nullptr;
  std::string subject{};  // that the second run is without
};

std::vector<Difference> differences(const Document& scene, const Setup& setup, const Ids& selection);
Difference current_difference(const Document& scene, const std::vector<Difference>& all);
// What sets each run apart from the other; nothing if there is only one.
std::vector<std::string> run_names(const Document& scene, const Setup& setup);

}  // namespace phasor::edit
