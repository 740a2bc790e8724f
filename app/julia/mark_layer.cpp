#include "app/julia/mark_layer.h"

namespace phasor::ui {

namespace {

void label_sphere(const Plane& plane) {
  constexpr auto kPoints = std::to_array<std::pair<const char*, Vec2>>(
      {{"0", {0, 0}}, {"1", {1, 0}}, {"i", {0, 1}}, {"−1", {-1, 0}}, {"−i", {0, -1}}, {"∞", {1e9, 0}}});
  for (const auto& [name, point] : kPoints) {
    const ImVec2 place = plane.to_screen(point);
    if (!plane.box.contains(place)) continue;
    ImGui::GetWindowDrawList()->AddCircleFilled(place, px(2.5F), kText);
    caption(place + ImVec2(px(8), -px(8)), {0, 1}, name);
  }
}

}  // namespace

// Each where it comes into the picture.
void MarkLayer::label_rays(const Plane& plane) const {
  const Box inner{plane.box.low + ImVec2(px(40), px(26)), plane.box.high - ImVec2(px(40), px(26))};
  const Bounds seen = Bounds().with(plane.to_plane(inner.low).rounded()).with(plane.to_plane(inner.high).rounded());
  for (const fractal::Ray& ray : painter_.rays()) {
    const auto first = std::ranges::find_if(ray.points, [&](Vec2 point) { return seen.contains(point); });
    if (first != ray.points.end()) caption(plane.to_screen(*first), {0.5F, 0.5F}, ray.angle.text());
  }
}

void MarkLayer::draw(Box box, const fractal::FractalScene& scene, const picture::Marks& marks, bool labelled) {
  const ImVec2 pixels = box.size() * ImGui::GetIO().DisplayFramebufferScale;
  const picture::Size size{static_cast<int>(pixels.x), static_cast<int>(pixels.y)};
  if (marks == picture::Marks() || std::min(size.width, size.height) < 1) {
    painter_ = {};
    return;
  }
  if (!texture_) texture_ = std::make_unique<render::PictureTexture>(false);
  if (painter_.draw(scene, marks, size)) {
    std::ranges::copy(painter_.overlay().pixels(), texture_->map(size.pixels()).pixels);
    texture_->upload(size.width, size.height);
  }
  ImGui::GetWindowDrawList()->AddImage(texture_->texture(), box.low, box.high);
  if (labelled) scene.sphere ? label_sphere({box, scene}) : label_rays({box, scene});
}

}  // namespace phasor::ui
