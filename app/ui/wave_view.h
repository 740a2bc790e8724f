#pragma once

#include <string>
#include <vector>

#include "app/ui/orders.h"
#include "app/ui/tools.h"
#include "app/ui/wave_overlay.h"
#include "render/relief_view.h"

namespace phasor::ui {

// The wave picture under the pointer: selecting, dragging and placing.
class WaveView {
 public:
  // Returns where the picture goes.
  Box show(Box room, Workspace& workspace, const WaveReport& report);

  const Tool* tool = nullptr;
  render::Camera camera;

 private:
  // A point of the document.
  struct Handle {
    std::string path;
    Vec2 place;
  };

  static std::vector<Handle> handles_of(const Page& page, Selection entry);
  void orbit();
  void press(const Projection& view, Workspace& workspace, Selection under);
  void drag(const Projection& view, Workspace& workspace) const;

  std::vector<Handle> held_;  // as they were when the button went down
};

}  // namespace phasor::ui
