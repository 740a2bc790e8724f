#include "app/shell/widgets/window_sheet.h"

namespace phasor::ui {
namespace {

ImFont* face_of(figure::Font font) { return ImGui::GetIO().Fonts->Fonts[font.bold ? 1 : 0]; }

}  // namespace

// Dear ImGui's corners grow spikes where a line turns right round, so it is broken there.
void WindowSheet::stroke(const figure::Points& points, figure::Ink ink, double width, bool closed) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    list_->PathLineTo(to_imgui(points[i]));
    if (closed || i == 0 || i + 1 == points.size() || dot(points[i] - points[i - 1], points[i + 1] - points[i]) >= 0)
      continue;
    list_->PathStroke(Ink(ink), 0, pixels(width));
    list_->PathLineTo(to_imgui(points[i]));
  }
  list_->PathStroke(Ink(ink), closed ? ImDrawFlags_Closed : 0, pixels(width));
}

void WindowSheet::box(Bounds box, figure::Ink ink, double rounding) {
  list_->AddRectFilled(to_imgui(box.low), to_imgui(box.high), Ink(ink), pixels(rounding));
}

// Thousands of specks must fit in one list of 65,536 corners, so they are squares.
void WindowSheet::circles(const figure::Points& centres, double radius, figure::Ink ink, double width) {
  const ImU32 shade = Ink(ink);
  const ImVec2 half = ImVec2(1, 1) * pixels(0.85 * radius);
  for (const Vec2 centre : centres) {
    if (width > 0) {
      list_->AddCircle(to_imgui(centre), pixels(radius), shade, 0, pixels(width));
    } else if (radius < 1.5) {
      list_->AddRectFilled(to_imgui(centre) - half, to_imgui(centre) + half, shade);
    } else {
      list_->AddCircleFilled(to_imgui(centre), pixels(radius), shade);
    }
  }
}

void WindowSheet::write(Vec2 middle, const std::string& text, figure::Ink ink, figure::Font font) {
  const Vec2 corner = middle - size_of(text, font) / 2;
  list_->AddText(face_of(font), std::round(pixels(font.size)),
                 to_imgui(Vec2{std::round(corner.x), std::round(corner.y)}), Ink(ink), text.c_str());
}

double WindowSheet::width_of(const std::string& text, figure::Font font) {
  return face_of(font)->CalcTextSizeA(std::round(pixels(font.size)), FLT_MAX, 0, text.c_str()).x;
}

}  // namespace phasor::ui
