#include "app/platform/linux/title_bar.h"

#include <imgui.h>
#include <imgui_internal.h>
#include <linux/input-event-codes.h>

#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace phasor::ui {
namespace {

constexpr int kButtonWidth = 40;
constexpr std::array kButtonSigns{"×", "□", "–"};

std::uint32_t as_argb(ImVec4 colour) { return ImGui::ColorConvertFloat4ToU32({colour.z, colour.y, colour.x, 1}); }

struct BarPicture {
  glm::ivec2 size;
  std::vector<std::uint32_t> pixels;

  void stamp(const ImFontGlyph& glyph, ImVec2 pen, ImVec4 ink) {
    ImTextureData& atlas = *ImGui::GetIO().Fonts->TexData;
    const auto texel = [](float share, float first, float last, int side) {
      return static_cast<int>(std::lerp(first, last, share) * static_cast<float>(side));
    };
    const glm::ivec2 corner(std::round(pen.x + glyph.X0), std::round(pen.y + glyph.Y0));
    const glm::vec2 span(glyph.X1 - glyph.X0, glyph.Y1 - glyph.Y0);
    for (int y = std::max(0, corner.y); y < std::min(size.y, corner.y + static_cast<int>(span.y)); ++y) {
      for (int x = std::max(0, corner.x); x < std::min(size.x, corner.x + static_cast<int>(span.x)); ++x) {
        const glm::vec2 share = (glm::vec2(glm::ivec2(x, y) - corner) + 0.5F) / span;
        const auto* bytes = static_cast<const std::uint8_t*>(atlas.GetPixelsAt(
            texel(share.x, glyph.U0, glyph.U1, atlas.Width), texel(share.y, glyph.V0, glyph.V1, atlas.Height)));
        std::uint32_t& pixel = pixels[y * size.x + x];
        const float cover = static_cast<float>(bytes[atlas.BytesPerPixel - 1]) / 255;
        pixel = ImGui::ColorConvertFloat4ToU32(
            ImLerp(ImGui::ColorConvertU32ToFloat4(pixel), {ink.z, ink.y, ink.x, 1}, cover));
      }
    }
  }

  // In the middle of the columns [from, to), as much of it as fits.
  void write(const std::string& text, int from, int to) {
    ImFontBaked& font =
        *ImGui::GetIO().Fonts->Fonts[0]->GetFontBaked(std::round(0.65F * static_cast<float>(size.y)), 1);
    std::vector<ImWchar> letters(text.size() + 1);
    letters.resize(ImTextStrFromUtf8(letters.data(), static_cast<int>(letters.size()), text.c_str(), nullptr));
    auto spare = static_cast<float>(to - from);
    for (const ImWchar letter : letters) spare -= font.GetCharAdvance(letter);
    ImVec2 pen{static_cast<float>(from) + std::max(0.0F, spare / 2), (static_cast<float>(size.y) - font.Size) / 2};
    for (const ImWchar letter : letters) {
      const ImFontGlyph glyph = *font.FindGlyph(letter);
      if (pen.x + glyph.AdvanceX > static_cast<float>(to)) return;
      if (glyph.Visible != 0) stamp(glyph, pen, ImGui::GetStyle().Colors[ImGuiCol_Text]);
      pen.x += glyph.AdvanceX;
    }
  }
};

}  // namespace

void TitleBar::listen() {
  static constexpr auto kMove = [](void* data, wl_pointer*, std::uint32_t, wl_fixed_t x, wl_fixed_t) {
    TitleBar& bar = *static_cast<TitleBar*>(data);
    bar.hovered_ = bar.is_pointed_at_ ? (bar.look_.size.x - 1 - wl_fixed_to_int(x)) / kButtonWidth : -1;
  };
  static constexpr wl_pointer_listener kPointerListener{
      .enter =
          [](void* data, wl_pointer* pointer, std::uint32_t, wl_surface* surface, wl_fixed_t x, wl_fixed_t y) {
            TitleBar& bar = *static_cast<TitleBar*>(data);
            bar.is_pointed_at_ = bar.patch_ && surface == bar.patch_->surface();
            kMove(data, pointer, 0, x, y);
          },
      .leave = [](void* data, wl_pointer*, std::uint32_t, wl_surface*) { static_cast<TitleBar*>(data)->hovered_ = -1; },
      .motion = kMove,
      .button =
          [](void* data, wl_pointer*, std::uint32_t, std::uint32_t, std::uint32_t button, std::uint32_t state) {
            if (button == BTN_LEFT && state == WL_POINTER_BUTTON_STATE_RELEASED) static_cast<TitleBar*>(data)->press();
          },
      .axis = [](void*, wl_pointer*, std::uint32_t, std::uint32_t, wl_fixed_t) {}};
  pointer_.reset(wl_seat_get_pointer(services_.seat.get()));
  if (pointer_) wl_pointer_add_listener(pointer_.get(), &kPointerListener, this);
}

void TitleBar::press() const {
  const bool maximised = glfwGetWindowAttrib(window_, GLFW_MAXIMIZED) == GLFW_TRUE;
  if (hovered_ == 0) glfwSetWindowShouldClose(window_, GLFW_TRUE);
  if (hovered_ == 1) maximised ? glfwRestoreWindow(window_) : glfwMaximizeWindow(window_);
  if (hovered_ == 2) glfwIconifyWindow(window_);
}

void TitleBar::paint() {
  const glm::ivec2 size = look_.size * look_.scale;
  const int button = kButtonWidth * look_.scale;
  const int buttons = static_cast<int>(kButtonSigns.size());
  BarPicture picture{size, std::vector(static_cast<std::size_t>(size.x) * size.y, look_.background)};
  for (int i = 0; i < buttons; ++i) {
    const int left = size.x - (i + 1) * button;
    for (int y = 0; i == look_.hovered && y < size.y; ++y)
      std::fill_n(&picture.pixels[y * size.x + left], button,
                  as_argb(ImGui::GetStyle().Colors[ImGuiCol_ButtonHovered]));
    picture.write(kButtonSigns.at(i), left, left + button);
  }
  picture.write(look_.title, buttons * button, size.x - buttons * button);
  if (!patch_) patch_.emplace(services_, window_);
  patch_->move_to({0, -look_.size.y});
  patch_->show(picture.pixels, look_.size, look_.scale, buttons * kButtonWidth);
}

void TitleBar::draw(const std::string& title, int width) {
  int height = 0;
  float scale = 1;
  glfwGetWindowFrameSize(window_, nullptr, &height, nullptr, nullptr);
  glfwGetWindowContentScale(window_, &scale, nullptr);
  // GLFW makes its strip anew after a full screen, and ours must come after it.
  if (height == 0 || width < 8 * kButtonWidth) {
    patch_.reset();
    look_ = {};
    return;
  }
  if ((services_.devices & WL_SEAT_CAPABILITY_POINTER) == 0)
    pointer_.reset();
  else if (!pointer_)
    listen();
  const Look look{title,
                  {width, height},
                  static_cast<int>(std::ceil(scale)),
                  as_argb(ImGui::GetStyle().Colors[ImGuiCol_Button]),
                  hovered_};
  if (std::exchange(look_, look) != look) paint();
}

}  // namespace phasor::ui
