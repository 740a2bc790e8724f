#include "app/platform/linux/wayland_patch.h"

#include <sys/mman.h>

#include <stdexcept>
#include <string_view>

#include "sim/core/platform/linux/descriptor.h"

namespace phasor::ui {
namespace {

template <class Object>
Object* made(Object* object) {
  if (!object) throw std::runtime_error("the Wayland compositor would not make a surface");
  return object;
}

void take_service(void* data, wl_registry* registry, std::uint32_t name, const char* offered,
                  std::uint32_t /*version*/) {
  static constexpr wl_seat_listener kDeviceListener{
      [](void* own, wl_seat*, std::uint32_t devices) { static_cast<WaylandServices*>(own)->devices = devices; }};
  const auto take = [&]<class Object>(Owned<Object>& owner, const wl_interface& wanted, int version) {
    const bool taking = !owner && std::string_view(offered) == wanted.name;
    if (taking) owner.reset(static_cast<Object*>(wl_registry_bind(registry, name, &wanted, version)));
    return taking;
  };
  WaylandServices& services = *static_cast<WaylandServices*>(data);
  take(services.compositor, wl_compositor_interface, WL_SURFACE_SET_BUFFER_SCALE_SINCE_VERSION);
  take(services.subcompositor, wl_subcompositor_interface, 1);
  take(services.memory, wl_shm_interface, 1);
  if (take(services.seat, wl_seat_interface, 1)) wl_seat_add_listener(services.seat.get(), &kDeviceListener, data);
}

}  // namespace

WaylandServices::WaylandServices() {
  static constexpr wl_registry_listener kServiceListener{take_service, [](void*, wl_registry*, std::uint32_t) {}};
  const Owned<wl_registry> registry(made(wl_display_get_registry(glfwGetWaylandDisplay())), wl_registry_destroy);
  wl_registry_add_listener(registry.get(), &kServiceListener, this);
  if (wl_display_roundtrip(glfwGetWaylandDisplay()) < 0 || !compositor || !subcompositor || !memory)
    throw std::runtime_error("the Wayland compositor has gone, or lacks subsurfaces");
}

WaylandPatch::WaylandPatch(const WaylandServices& services, GLFWwindow* window)
    : services_(services),
      surface_(made(wl_compositor_create_surface(services.compositor.get())), wl_surface_destroy),
      place_(made(wl_subcompositor_get_subsurface(services.subcompositor.get(), surface_.get(),
                                                  glfwGetWaylandWindow(window))),
             wl_subsurface_destroy) {}

void WaylandPatch::show(std::span<const std::uint32_t> pixels, glm::ivec2 size, int scale, int solid) {
  const auto bytes = static_cast<int>(pixels.size_bytes());
  const Descriptor file(memfd_create("pixels", MFD_CLOEXEC));
  if (write(file.get(), pixels.data(), bytes) != bytes)
    throw std::system_error(errno, std::generic_category(), "cannot share memory");
  const Owned<wl_shm_pool> pool(made(wl_shm_create_pool(services_.memory.get(), file.get(), bytes)),
                                wl_shm_pool_destroy);
  buffer_.reset(made(wl_shm_pool_create_buffer(pool.get(), 0, size.x * scale, size.y * scale, 4 * size.x * scale,
                                               WL_SHM_FORMAT_ARGB8888)));
  const Owned<wl_region> clicked(made(wl_compositor_create_region(services_.compositor.get())), wl_region_destroy);
  wl_region_add(clicked.get(), size.x - solid, 0, solid, size.y);
  wl_surface_set_input_region(surface(), clicked.get());
  wl_surface_set_buffer_scale(surface(), scale);
  wl_surface_attach(surface(), buffer_.get(), 0, 0);
  wl_surface_damage(surface(), 0, 0, size.x, size.y);
  wl_surface_commit(surface());
}

}  // namespace phasor::ui
