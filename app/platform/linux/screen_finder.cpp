#include "app/platform/screen_finder.h"

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

#include <ranges>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "sim/core/platform/system.h"

namespace phasor::ui {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <class Object>
Object* made(Object* object) {
  if (!object) throw std::runtime_error("the Wayland compositor would not make a surface");
  return object;
}

using Outputs = std::vector<wl_output*>;

constexpr wl_surface_listener kOutputListener{
    .enter = [](void* data, wl_surface*, wl_output* output) { static_cast<Outputs*>(data)->push_back(output); },
    .leave = [](void* data, wl_surface*, wl_output* output) { std::erase(*static_cast<Outputs*>(data), output); }};

}  // namespace

struct ScreenFinder::Pixel {
  // Takes the three services from among those that the compositor offers.
  static void take_service(void* data, wl_registry* registry, std::uint32_t name, const char* offered,
                           std::uint32_t /*version*/) {
    const auto take = [&]<class Object>(Owned<Object>& owner, const wl_interface& wanted) {
      if (std::string_view(offered) == wanted.name)
        owner.reset(static_cast<Object*>(wl_registry_bind(registry, name, &wanted, 1)));
    };
    Pixel& pixel = *static_cast<Pixel*>(data);
    take(pixel.compositor, wl_compositor_interface);
    take(pixel.subcompositor, wl_subcompositor_interface);
    take(pixel.memory, wl_shm_interface);
  }

  Owned<wl_compositor> compositor{nullptr, wl_compositor_destroy};
  Owned<wl_subcompositor> subcompositor{nullptr, wl_subcompositor_destroy};
  Owned<wl_shm> memory{nullptr, wl_shm_destroy};
  Outputs outputs;  // the latest last
  Owned<wl_buffer> buffer{nullptr, wl_buffer_destroy};
  Owned<wl_surface> surface{nullptr, wl_surface_destroy};
  Owned<wl_subsurface> place{nullptr, wl_subsurface_destroy};
};

ScreenFinder::ScreenFinder(GLFWwindow* window) : pixel_(std::make_unique<Pixel>()) {
  constexpr int kBytes = 4;
  static constexpr wl_registry_listener kServiceListener{Pixel::take_service,
                                                         [](void*, wl_registry*, std::uint32_t) {}};
  const Owned<wl_registry> registry(made(wl_display_get_registry(glfwGetWaylandDisplay())), wl_registry_destroy);
  wl_registry_add_listener(registry.get(), &kServiceListener, pixel_.get());
  if (wl_display_roundtrip(glfwGetWaylandDisplay()) < 0) throw std::runtime_error("the Wayland compositor has gone");
  auto& [compositor, subcompositor, memory, outputs, buffer, surface, place] = *pixel_;
  if (!compositor || !subcompositor || !memory) return;
  const SharedZeros zeros(kBytes);
  const Owned<wl_shm_pool> pool(made(wl_shm_create_pool(memory.get(), zeros.descriptor(), kBytes)),
                                wl_shm_pool_destroy);
  buffer.reset(made(wl_shm_pool_create_buffer(pool.get(), 0, 1, 1, kBytes, WL_SHM_FORMAT_ARGB8888)));
  surface.reset(made(wl_compositor_create_surface(compositor.get())));
  wl_surface_add_listener(surface.get(), &kOutputListener, &outputs);
  place.reset(made(wl_subcompositor_get_subsurface(subcompositor.get(), surface.get(), glfwGetWaylandWindow(window))));
  // So that clicks go through it.
  const Owned<wl_region> nowhere(made(wl_compositor_create_region(compositor.get())), wl_region_destroy);
  wl_surface_set_input_region(surface.get(), nowhere.get());
  wl_surface_attach(surface.get(), buffer.get(), 0, 0);
  wl_surface_commit(surface.get());
}

ScreenFinder::~ScreenFinder() = default;

void ScreenFinder::watch(glm::ivec2 point) {
  if (pixel_->place) wl_subsurface_set_position(pixel_->place.get(), point.x, point.y);
}

GLFWmonitor* ScreenFinder::monitor() const {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (const wl_output* output : pixel_->outputs | std::views::reverse) {
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
      if (glfwGetWaylandMonitor(monitor) == output) return monitor;
    }
  }
  return nullptr;
}

}  // namespace phasor::ui
