#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include <span>
#include "app/shell/widgets/icons.h"
#include "app/shell/widgets/theme.h"
#include "sim/core/units.h"

// Phasor's own controls. They show text as it is: nothing in it is taken for a format or an id.
namespace phasor::ui {

struct Box {
  ImVec2 low;
  ImVec2 high;

  [[nodiscard]] ImVec2 size() const { return high - low; }
  [[nodiscard]] ImVec2 centre() const { return (low + high) / 2; }
  [[nodiscard]] bool contains(ImVec2 point) const {
    return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
  }
};

// What is on the screen, by name, so that tests find a control as a person would. Each frame lists it in the vector
// that ImGuiIO::UserData points to, if there is one.
struct NamedBox {
  std::string name;
  Box box;
};
void name_box(std::string_view name, Box box);
inline void name_item(std::string_view name) { name_box(name, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}); }

// A fixed part of the window, which is current until this goes out of scope.
class Pane : NonCopyable {
 public:
  Pane(const char* id, Box box, ImVec2 padding, ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar);
  ~Pane() { ImGui::End(); }
};

// As a phone's is when it is upright.
inline bool is_narrow_screen() { return ImGui::GetIO().DisplaySize.x < px(620); }
// A bar that is shorter than this has no room for its readouts.
inline constexpr float kFullBarWidth = 720;
// As a phone's is, upright or on its side.
inline bool is_small_screen() { return is_narrow_screen() || ImGui::GetIO().DisplaySize.y < px(460); }

// That many units, or as many as a dialog or a menu can have in a narrow window.
inline float dialog_width(float wanted) { return std::min(px(wanted), ImGui::GetIO().DisplaySize.x - px(48)); }

// A question in the middle of the window. If it is open, it is current until this goes out of scope.
class Dialog : NonCopyable {
 public:
  Dialog(const char* id, bool open, std::string_view title);
  ~Dialog() {
    if (open_) ImGui::EndPopup();
  }

  explicit operator bool() const { return open_; }
  // Clears `open` if another dialog has come up, so that one that only shows something gives way to a question.
  static bool unless_displaced(const char* id, bool& open);

 private:
  bool open_ = false;
};

class IdScope : NonCopyable {
 public:
  explicit IdScope(std::string_view id) { ImGui::PushID(std::to_string(std::hash<std::string_view>()(id)).c_str()); }
  ~IdScope() { ImGui::PopID(); }
};

// With line breaks at spaces. Dear ImGui would also break inside a number.
std::string wrapped(std::string_view text, float width);
void paragraph(std::string_view text, ImU32 ink = kText);
// A paragraph in the face of headings.
void headline(std::string_view text, float size, ImU32 ink = kText);
// Text in a row of controls.
void readout(const std::string& text, std::string_view help, ImU32 ink = kText);
// For the last control.
void tooltip(std::string_view text);
// 12 becomes "₁₂".
std::string subscript(std::size_t number);

bool icon_button(Icon icon, std::string_view help, float side, bool chosen = false, ImU32 ink = kText);
// One of a row, as high as a line of controls.
bool row_button(Icon icon, std::string_view help, bool chosen = false, ImU32 ink = kMuted);
// Beside a slider.
bool small_button(Icon icon, std::string_view help, bool chosen = false);
bool flat_button(const char* label, std::string_view help, bool chosen = false);
// Returns true when it is clicked.
bool switch_control(const char* label, bool on, std::string_view help);
bool list_item(std::string_view text, bool chosen, float width = 0);
// Returns true while it is unfolded.
bool fold(const char* label);
// Buttons that go on to the next line where they must. Returns the place of the one that was pressed.
std::optional<std::size_t> button_row(std::span<const std::pair<const char*, const char*>> labels_and_help,
                                      std::optional<std::size_t> chosen = {});

// A label, with the cursor left where its control goes.
void row_label(std::string_view label, std::string_view help);

// Logarithmic where the range is positive and wide. An arrow key moves it by `step` at least.
bool slider_track(double& value, double low, double high, float width, double step = 0);

// Returns what the user typed, once they have finished.
std::optional<std::string> text_box(const std::string& text, float width = ImGui::GetContentRegionAvail().x,
                                    bool framed = true);

// For a few sentences, across the panel. Returns the text at each change.
std::optional<std::string> text_area(const std::string& text, int lines);

struct QuantityControl {
  std::string label{};
  std::string help{};
  std::string shown{};  // in place of the value, such as the expression that gives it
  double value = 0;
  Dimension dimension{};
  double low = 0;
  double high = 1;
  double step = 0;
  int digits = 3;
  bool large = false;
  std::function<void()> button{};  // draws a small one beside it
};

// A slider with a box for typing. Returns the new value as text, with its unit.
std::optional<std::string> quantity_control(const QuantityControl& control);

// Returns the place of the one that was chosen.
std::optional<std::size_t> choice_control(std::string_view label, std::string_view help, const std::string& current,
                                          const std::vector<std::string>& choices);

// A swatch that opens a picker. Colours are as in a picture.
std::optional<ImU32> colour_control(ImU32 current);

// Light text on a dark plate, for use over the picture. `pivot` is the share of its size that lies before `place`.
void caption(ImVec2 place, ImVec2 pivot, const std::string& text, ImU32 ink = kText);

}  // namespace phasor::ui
