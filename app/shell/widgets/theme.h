#pragma once

#include <imgui.h>

#include "sim/core/non_copyable.h"

namespace phasor::ui {

// From 0xRRGGBB.
constexpr ImU32 colour(unsigned hex, unsigned alpha = 255) {
  return IM_COL32(hex >> 16U & 255U, hex >> 8U & 255U, hex & 255U, alpha);
}

inline bool is_light_theme() { return ImGui::GetStyle().Colors[ImGuiCol_WindowBg].x > 0.5F; }

// A colour that follows the theme.
struct Ink {
  unsigned dark = 0;
  unsigned light = 0;
  unsigned alpha = 255;

  operator ImU32() const { return colour(is_light_theme() ? light : dark, alpha); }
};

inline constexpr Ink kBackdrop{0x0e1016, 0xffffff};
inline constexpr Ink kPanel{0x181b24, 0xeff1f5};
inline constexpr Ink kControl{0x272c39, 0xdadfe8};
inline constexpr Ink kControlHovered{0x343b4d, 0xb9c1d0};
inline constexpr Ink kText{0xe8ebf2, 0x0c0f16};
inline constexpr Ink kMuted{0x9aa3b5, 0x444d60};
inline constexpr Ink kAccent{0x4fd1c0, 0x00695f};
inline constexpr Ink kAccentFaint{0x4fd1c0, 0x009485, 48};
inline constexpr Ink kWarning{0xffc261, 0x9c4200};
inline constexpr Ink kShadow{0x000000, 0xffffff, 205};
inline constexpr Ink kTheoryColour{0xffffff, 0x000000};
inline constexpr Ink kSourceColour{0xffe14d, 0x8a6500};
inline constexpr Ink kMonitorColour{0x8cf5a0, 0x0a7328};
inline constexpr Ink kSecondColour{0xff9bd2, 0xb0186e};  // of the run that is compared
inline constexpr Ink kGaugeColour{0xd9c8ff, 0x5a35b0};
inline constexpr Ink kBlue{0x8ab8ff, 0x1650b8};

inline constexpr float kFontSize = 16;

struct Theme {
  float scale = 1;
  bool light = false;
  bool for_fingers = false;

  bool operator==(const Theme&) const = default;
};

void apply_theme(Theme theme);

// A length that follows the screen's scale.
inline float px(float length) { return length * ImGui::GetStyle().FontScaleDpi; }

// Sets text in another face until it goes out of scope. The faces are in the order that they are loaded.
template <int kFace>
class Face : NonCopyable {
 public:
  explicit Face(float size) { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[kFace], size); }
  ~Face() { ImGui::PopFont(); }
};

using Regular = Face<0>;
using Heading = Face<1>;
using Monospace = Face<2>;

}  // namespace phasor::ui
