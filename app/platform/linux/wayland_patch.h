#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <span>

#include "app/platform/linux/native.h"
#include "sim/core/non_copyable.h"

namespace phasor::ui {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

// What the compositor offers. Only the seat may be null.
struct WaylandServices {
  WaylandServices();

  Owned<wl_compositor> compositor{nullptr, wl_compositor_destroy};
  Owned<wl_subcompositor> subcompositor{nullptr, wl_subcompositor_destroy};
  Owned<wl_shm> memory{nullptr, wl_shm_destroy};
  Owned<wl_seat> seat{nullptr, wl_seat_destroy};
  std::uint32_t devices = 0;  // of the seat
};

// A picture of our own that lies on the window, over all that is there. Changes show with the window's next frame.
class WaylandPatch : NonCopyable {
 public:
  WaylandPatch(const WaylandServices& services, GLFWwindow* window);

  [[nodiscard]] wl_surface* surface() const { return surface_.get(); }
  void move_to(glm::ivec2 place) const { wl_subsurface_set_position(place_.get(), place.x, place.y); }
  // The pixels are ARGB, `scale` to each of the window's units. Clicks go through, but for its last `solid` units.
  void show(std::span<const std::uint32_t> pixels, glm::ivec2 size, int scale, int solid);

 private:
  const WaylandServices& services_;
  Owned<wl_buffer> buffer_{nullptr, wl_buffer_destroy};
  Owned<wl_surface> surface_;
  Owned<wl_subsurface> place_;
};

}  // namespace phasor::ui
