#pragma once

#include <optional>

#include "app/shell/inspector.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

// A fractal's view, filling a box.
struct Plane {
  Box box;
  RealPoint center;
  Real height;
  std::optional<fractal::Sphere> sphere;

  Plane(Box within, const fractal::FractalScene& scene)
      : box(within),
        center(scene.center),
        height(scene.sphere ? 1 / scene.sphere->radius() : scene.height),
        sphere(scene.sphere) {}

  [[nodiscard]] Real pixel() const { return height / box.size().y; }
  [[nodiscard]] RealPoint to_plane(ImVec2 place) const;
  // A point that is very far off comes nearer, in the same direction. One behind the sphere is very far off.
  [[nodiscard]] ImVec2 to_screen(const RealPoint& point) const;
  [[nodiscard]] ImVec2 to_screen(Vec2 point) const;
  // Where a picture of another view, which filled the box, lies in this one.
  [[nodiscard]] Box place_of(const fractal::FractalScene& painted) const;
};

// The pointer's work in one of the two panes: panning, zooming, turning the sphere, and moving c or a root.
class JuliaView {
 public:
  struct Touch {
    std::optional<RealPoint> pointed{};
    std::optional<RealPoint> c{};  // where it has been dragged
    bool clicked = false;
  };

  explicit JuliaView(bool inset) : inset_(inset) {}

  // It is an item of the current window. If `draws`, any drag with the left button moves c.
  Touch show(Box box, Workspace& workspace, const RealPoint& c, bool draws);
  // In notches of the wheel, about a point so many heights from the middle.
  void zoom(double notches, Vec2 about = {});
  [[nodiscard]] bool is_zooming() const { return notches_ != 0; }

 private:
  void move_view(Workspace& workspace, fractal::FractalScene view, Vec2 pan);

  void turn_sphere(Workspace& workspace, fractal::Sphere sphere, Vec2 pan);
  // Of those that are still to come, the notches for this frame.
  double take_notches();

  bool inset_;
  std::optional<std::size_t> moving_root_;
  bool moving_c_ = false;
  double notches_ = 0;  // still to ease through
  Vec2 about_;
};

}  // namespace phasor::ui
