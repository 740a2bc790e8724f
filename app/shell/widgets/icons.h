#pragma once

#include <imgui.h>

#include <string_view>

namespace phasor::ui {

// A drawing in a square from −10 to 10, with y down. Each letter is followed by its numbers: L a line, P a closed line
// and F a filled shape, through points; B a box's two corners; C a circle and D a dot, x y r; A an arc, x y r from to.
using Icon = std::string_view;

inline constexpr Icon kPointerIcon = "F -5.5 -9 7 2.5 1.2 3 4 8.5 1.2 9.7 -1.5 4.2 -5.5 8";
inline constexpr Icon kStopwatchIcon = "C 0 2 7.5  L 0 2 3.5 -2  L -3 -9 3 -9  L 0 -9 0 -5.5";
inline constexpr Icon kSnapIcon = "L -9 -4 9 -4  L -9 4 9 4  L -4 -9 -4 9  L 4 -9 4 9  D 4 -4 2.8";
inline constexpr Icon kPlayIcon = "F -5.5 -8 8 0 -5.5 8";
inline constexpr Icon kPauseIcon = "B -6 -7.5 -1.8 7.5  B 1.8 -7.5 6 7.5";
inline constexpr Icon kStepIcon = "F -6.5 -6.5 3.5 0 -6.5 6.5  B 4 -6.5 6.6 6.5";
inline constexpr Icon kRestartIcon = "F 6.5 6.5 -3.5 0 6.5 -6.5  B -6.6 -6.5 -4 6.5";
inline constexpr Icon kRemoveIcon = "L -5.5 -5.5 5.5 5.5  L 5.5 -5.5 -5.5 5.5";
inline constexpr Icon kUndoIcon = "L -8 -3 2 -3  A 2 2.5 5.5 -90 90  L 2 8 -3 8  L -3.5 -8 -8.5 -3 -3.5 2";
inline constexpr Icon kRedoIcon = "L 8 -3 -2 -3  A -2 2.5 5.5 90 270  L -2 8 3 8  L 3.5 -8 8.5 -3 3.5 2";
inline constexpr Icon kBackIcon = "L 8 0 -8 0  L -2 -6.5 -8.5 0 -2 6.5";
inline constexpr Icon kForwardIcon = "L -8 0 8 0  L 2 -6.5 8.5 0 2 6.5";
inline constexpr Icon kBookmarkIcon = "P -6 -9 6 -9 6 9 0 4 -6 9";
inline constexpr Icon kSwapIcon = "L -8 -4 8 -4  L 4 -8 8 -4 4 0  L 8 5 -8 5  L -4 1 -8 5 -4 9";
inline constexpr Icon kWholeIcon = "L -8 -3 -8 -8 -3 -8  L 3 -8 8 -8 8 -3  L 8 3 8 8 3 8  L -3 8 -8 8 -8 3";
inline constexpr Icon kPenIcon = "P -8 8 -6.5 2.5 4.5 -8.5 8.5 -4.5 -2.5 6.5  L 2 -6 6 -2";
inline constexpr Icon kWipeIcon = "P -9 2 1 -8 8 -1 -1 8 -3 8  L -4 -3 3 4  L 3 8 9 8";
inline constexpr Icon kSpotIcon = "C 0 0 8  D 0 0 3";
inline constexpr Icon kThemeIcon = "C 0 0 8  F 0 -8 5.5 -6 8 0 5.5 6 0 8";
inline constexpr Icon kGalleryIcon = "B -8 -8 -1 -1  B 1 -8 8 -1  B -8 1 -1 8  B 1 1 8 8";
inline constexpr Icon kSliderIcon = "L -9 -4.5 9 -4.5  L -9 4.5 9 4.5  D 3.5 -4.5 3.3  D -3.5 4.5 3.3";
inline constexpr Icon kCurveIcon = "L -9 -9 -9 9 9 9  L -5 3 -1 2 3 -1.5 8 -8";
inline constexpr Icon kStopIcon = "B -6 -6 6 6";

// It fits a square of side `size`.
void draw_icon(Icon icon, ImVec2 centre, float size, ImU32 ink);

}  // namespace phasor::ui
