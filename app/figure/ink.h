#pragma once

#include "sim/picture/colour.h"

namespace phasor::figure {

// A colour for the dark theme and one for the light, each as 0xRRGGBB.
struct Ink {
  unsigned dark = 0;
  unsigned light = 0;
  unsigned alpha = 255;

  // The same in both themes.
  static Ink of(picture::Pixel pixel) {
    const unsigned hex = (pixel & 0xffU) << 16U | (pixel & 0xff00U) | (pixel >> 16U & 0xffU);
    return {hex, hex};
  }
  [[nodiscard]] constexpr Ink faded(unsigned opacity) const { return {dark, light, opacity}; }
};

inline constexpr Ink kBackdrop{0x0e1016, 0xffffff};
inline constexpr Ink kPanel{0x181b24, 0xeff1f5};
inline constexpr Ink kControl{0x272c39, 0xdadfe8};
inline constexpr Ink kControlHovered{0x343b4d, 0xb9c1d0};
inline constexpr Ink kText{0xe8ebf2, 0x0c0f16};
inline constexpr Ink kMuted{0x9aa3b5, 0x444d60};
inline constexpr Ink kAccent{0x4fd1c0, 0x00695f};
inline constexpr Ink kWarning{0xffc261, 0x9c4200};
inline constexpr Ink kShadow{0x000000, 0xffffff, 205};
inline constexpr Ink kTheoryColour{0xffffff, 0x000000};
inline constexpr Ink kSourceColour{0xffe14d, 0x8a6500};
inline constexpr Ink kMonitorColour{0x8cf5a0, 0x0a7328};
inline constexpr Ink kSecondColour{0xff9bd2, 0xb0186e};  // of the run that is compared
inline constexpr Ink kGaugeColour{0xd9c8ff, 0x5a35b0};
inline constexpr Ink kBlue{0x8ab8ff, 0x1650b8};

}  // namespace phasor::figure
