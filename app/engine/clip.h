#pragma once

#include <optional>

#include "app/engine/pictures.h"
#include "app/scene/files/variation.h"

namespace phasor::engine {

// A video of a scene. Waves play, c travels and colours cycle as in the window.
struct Clip {
  double seconds = 10;
  double frames_per_second = 30;
  picture::Size size{};
  std::optional<io::Variation> sweep{};
  bool zoom = false;  // from the whole set to a fractal's view
  bool as_figure = false;
  bool light = false;  // of a figure

  [[nodiscard]] int frames() const { return std::max(1, static_cast<int>(std::lround(seconds * frames_per_second))); }
};

// Its frames do not depend on the machine's speed. If it is stopped or fails, there is no file.
Task<> write_clip(Processor& processor, document::Document scene, Clip clip, std::filesystem::path file);

}  // namespace phasor::engine
