#pragma once

#include "app/figure/sheet.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

inline ImVec2 to_imgui(Vec2 point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline Box to_imgui(Bounds box) { return {to_imgui(box.low), to_imgui(box.high)}; }
inline Vec2 from_imgui(ImVec2 point) { return {point.x, point.y}; }
inline Bounds from_imgui(Box box) { return {from_imgui(box.low), from_imgui(box.high)}; }
inline Vec2 pointer_place() { return from_imgui(ImGui::GetMousePos()); }

// The current pane, to draw on.
class WindowSheet final : public figure::Sheet {
 public:
  WindowSheet() : Sheet(px(1), is_light_theme()) {}

  void stroke(const figure::Points& points, figure::Ink ink, double width, bool closed) override;
  void box(Bounds box, figure::Ink ink, double rounding) override;
  void circles(const figure::Points& centres, double radius, figure::Ink ink, double width) override;
  void write(Vec2 middle, const std::string& text, figure::Ink ink, figure::Font font) override;
  double width_of(const std::string& text, figure::Font font) override;
  void name(const std::string& name, Bounds box) override { name_box(name, to_imgui(box)); }

 private:
  void begin_clip(Bounds box) override { list_->PushClipRect(to_imgui(box.low), to_imgui(box.high), true); }
  void end_clip() override { list_->PopClipRect(); }
  [[nodiscard]] float pixels(double units) const { return static_cast<float>(units * unit); }

  ImDrawList* list_ = ImGui::GetWindowDrawList();
};

}  // namespace phasor::ui
