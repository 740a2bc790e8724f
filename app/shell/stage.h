#pragma once

#include <array>

#include "app/engine/engine.h"
#include "app/julia/explorer.h"
#include "app/shell/bars.h"
#include "app/waves/projection.h"
#include "render/picture_view.h"
#include "render/relief_view.h"
#include "sim/core/backend.h"

namespace phasor::ui {

// Gets pictures from the compute thread to the window: it orders them, lends the buffers, and draws the results.
class Stage {
 public:
  explicit Stage(const BackendChoice& backend);

  // Takes in a finished picture, if there is one. Returns its report, or null.
  const Report* receive(Workspace& workspace);
  // These order the next, if the engine is free and anything has changed. Boxes are in the interface's units; `part`
  // and `pointer` are as in an Order.
  void order_waves(Workspace& workspace, Box box, Bounds part, std::optional<Vec2> pointer);
  void order_fractal(const Workspace& workspace, const Explorer& explorer, Box box);
  void draw_waves(const std::vector<Projection>& views, glm::ivec2 framebuffer) const;
  void draw_fractal(const Workspace& workspace, Box box, glm::ivec2 framebuffer) const;
  void draw_relief(Box room, const render::Camera& camera, glm::ivec2 framebuffer) const;

  // While the window is recorded, the waves advance only by what they are owed.
  void owe(std::optional<double> seconds) { owed_ = seconds; }
  // True once all that has been asked for is in the picture.
  [[nodiscard]] bool is_current(const Workspace& workspace) const;

  [[nodiscard]] const Report& report(Tab tab) const { return slots_[tab].report; }
  [[nodiscard]] Explorer::Picture inset() const;
  [[nodiscard]] Status status(const Workspace& workspace) const;

 private:
  struct Slot {
    render::PictureTexture texture;
    Order ordered{};
    Report report{};
    Order painted{};
  };

  static constexpr std::size_t kInset = 2;  // the slot after the tabs' own

  void submit(std::size_t slot, Order order);

  const BackendChoice& backend_;
  std::string processor_name_;
  render::PictureView view_;
  render::ReliefView relief_;
  std::array<Slot, 3> slots_;
  std::size_t in_flight_ = 0;
  int since_inset_ = 0;  // orders
  std::optional<double> owed_;
  Stopwatch since_order_;
  Stopwatch since_count_;
  int frames_ = 0;
  double frame_rate_ = 0;
  engine::Engine engine_;  // last, so that it stops before the buffers go
};

render::Area in_framebuffer(Box box);

}  // namespace phasor::ui
