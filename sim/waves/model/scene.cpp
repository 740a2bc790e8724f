#include "sim/waves/model/scene.h"

namespace phasor::waves {

const Object* Scene::object_at(Vec2 point) const {
  const int across = domain.x_boundary == Boundary::periodic ? 1 : 0;
  const int up = domain.y_boundary == Boundary::periodic ? 1 : 0;
  point = domain.wrapped(point);
  for (const Object& object : objects | std::views::reverse) {
    for (int i = -across; i <= across; ++i) {
      for (int j = -up; j <= up; ++j) {
        if (object.shape.distance(point + Vec2{i * domain.size.x, j * domain.size.y}) <= 0) return &object;
      }
    }
  }
  return nullptr;
}

const Material& Scene::material_at(Vec2 point) const {
  const Object* object = object_at(point);
  return object ? object->material : background;
}

bool Scene::is_lossy() const {
  return has_material_that([](const Material& each) { return each.has_memory(); });
}

std::vector<const Material*> Scene::materials() const {
  std::vector<const Material*> all{&background};
  for (const Object& object : objects) {
    if (!object.is_wall()) all.push_back(&object.material);
  }
  return all;
}

std::vector<Modulation> Scene::modulations() const {
  std::vector<Modulation> all;
  for (const Material* material : materials()) {
    const std::optional<Modulation>& own = material->activity.modulation;
    if (own && std::ranges::count(all, *own) == 0) all.push_back(*own);
  }
  return all;
}

const BandsMonitor* Scene::showing_mode() const {
  for (const Monitor& monitor : monitors) {
    if (const auto* bands = monitor.as<BandsMonitor>(); bands && bands->shown) return bands;
  }
  return nullptr;
}

std::vector<Source> Scene::sending() const {
  std::vector<Source> found;
  std::ranges::copy_if(sources, std::back_inserter(found), &Source::enabled);
  return found.empty() ? sources : found;
}

bool Scene::only_pulses() const { return std::ranges::all_of(sending(), &Signal::pulsed, &Source::signal); }
bool Scene::has_pulse() const { return std::ranges::any_of(sending(), &Signal::pulsed, &Source::signal); }
bool Scene::has_moving_source() const {
  return std::ranges::any_of(sending(), [](const Source& source) { return source.speed() > 0; });
}

bool Scene::has_monitor_that(MonitorTraits::Records records) const {
  return std::ranges::any_of(monitors, [&](const Monitor& each) { return each.traits().records == records; });
}

bool Scene::has_far_monitor() const {
  return std::ranges::any_of(monitors,
                             [](const Monitor& each) { return each.traits().reach == MonitorTraits::Reach::far; });
}

}  // namespace phasor::waves
