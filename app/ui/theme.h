#pragma once

#include <imgui.h>

#include <span>

#include "sim/core/embedded.h"

namespace phasor {

// Made by the build.
std::span<const EmbeddedFile> font_files();

}  // namespace phasor

namespace phasor::ui {

// From 0xRRGGBB.
constexpr ImU32 colour(unsigned hex, unsigned alpha = 255) {
  return IM_COL32(hex >> 16U & 255U, hex >> 8U & 255U, hex & 255U, alpha);
}

inline constexpr ImU32 kBackdrop = colour(0x0e1016);
inline constexpr ImU32 kPanel = colour(0x181b24);
inline constexpr ImU32 kControl = colour(0x272c39);
inline constexpr ImU32 kControlHovered = colour(0x343b4d);
inline constexpr ImU32 kText = colour(0xe8ebf2);
inline constexpr ImU32 kMuted = colour(0x9aa3b5);
inline constexpr ImU32 kAccent = colour(0x4fd1c0);
inline constexpr ImU32 kAccentFaint = colour(0x4fd1c0, 48);
inline constexpr ImU32 kWarning = colour(0xffc261);
inline constexpr ImU32 kShadow = colour(0x000000, 205);
inline constexpr ImU32 kTheoryColour = colour(0xffffff);
inline constexpr ImU32 kSourceColour = colour(0xffe14d);
inline constexpr ImU32 kMonitorColour = colour(0x8cf5a0);
inline constexpr ImU32 kSecondColour = colour(0xff9bd2);  // of the run that is compared
inline constexpr ImU32 kGaugeColour = colour(0xd9c8ff);

void load_fonts();
void apply_theme(float scale);

// A length that follows the screen's scale.
inline float px(float length) { return length * ImGui::GetStyle().FontScaleDpi; }

// Sets text in another face until it goes out of scope. The faces are in the order that they are loaded.
template <int kFace>
class Face {
 public:
  explicit Face(float size) { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[kFace], size); }
  ~Face() { ImGui::PopFont(); }
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;
};

using Heading = Face<1>;
using Monospace = Face<2>;

}  // namespace phasor::ui
