#pragma once

#include <imgui.h>

#include "app/figure/ink.h"
#include "sim/core/non_copyable.h"

namespace phasor::ui {

// From 0xRRGGBB.
constexpr ImU32 colour(unsigned hex, unsigned alpha = 255) {
  return IM_COL32(hex >> 16U & 255U, hex >> 8U & 255U, hex & 255U, alpha);
}

inline bool is_light_theme() { return ImGui::GetStyle().Colors[ImGuiCol_WindowBg].x > 0.5F; }

// A colour that follows the theme.
struct Ink : figure::Ink {
  constexpr Ink(figure::Ink ink) : figure::Ink(ink) {}
  constexpr Ink(unsigned in_dark, unsigned in_light, unsigned opacity = 255)
      : figure::Ink{in_dark, in_light, opacity} {}

  operator ImU32() const { return colour(is_light_theme() ? light : dark, alpha); }
};

inline constexpr Ink kBackdrop = figure::kBackdrop;
inline constexpr Ink kPanel = figure::kPanel;
inline constexpr Ink kControl = figure::kControl;
inline constexpr Ink kControlHovered = figure::kControlHovered;
inline constexpr Ink kText = figure::kText;
inline constexpr Ink kMuted = figure::kMuted;
inline constexpr Ink kAccent = figure::kAccent;
inline constexpr Ink kWarning = figure::kWarning;
inline constexpr Ink kShadow = figure::kShadow;
inline constexpr Ink kTheoryColour = figure::kTheoryColour;
inline constexpr Ink kSourceColour = figure::kSourceColour;
inline constexpr Ink kMonitorColour = figure::kMonitorColour;
inline constexpr Ink kSecondColour = figure::kSecondColour;
inline constexpr Ink kGaugeColour = figure::kGaugeColour;
inline constexpr Ink kBlue = figure::kBlue;
inline constexpr Ink kAccentFaint{0x4fd1c0, 0x009485, 48};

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
