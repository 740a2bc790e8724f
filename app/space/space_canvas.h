#pragma once

#include "app/scene/space/motion.h"
#include "app/space/space_tools.h"

namespace phasor::ui {

// What the pointer does on the picture: it orbits, picks, adds, and drags by handles.
class SpaceCanvas {
 public:
  void show(Box box, Workspace& workspace, bool editing);
  void zoom(double notches) { orbit.zoom = std::clamp(orbit.zoom * std::pow(1.15, notches), 0.4, 20.0); }
  [[nodiscard]] bool is_dragging() const { return drag_.has_value(); }

  volume::Orbit orbit;
  const SpaceTool* tool = nullptr;

 private:
  struct Grip {
    enum class Does { orbit, carry, slide, turn, resize, slice };
    Does does = Does::orbit;
    int axis = 0;
    Vec3 anchor{};
    Vec2 place{};  // on the picture: of its handle, or where it was taken
  };

  [[nodiscard]] static std::vector<Grip> handles(const Workspace& workspace, const volume::Camera& camera);
  static void draw(const Grip& grip, const volume::Camera& camera, ImVec2 corner, bool is_pointed);
  [[nodiscard]] static edit::SpaceMotion motion(const Grip& grip, const volume::Camera& camera, Vec2 pointer);
  void follow_drag(const Grip& grip, Workspace& workspace, const volume::Camera& camera, Vec2 pointer);
  void click(Workspace& workspace, const volume::Camera& camera, Vec2 pointer);

  std::optional<Grip> drag_;
};

}  // namespace phasor::ui
