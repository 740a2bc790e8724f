#include "app/shell/classroom/lesson_bar.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "app/scene/files/scenes.h"

namespace phasor::ui {
namespace {

constexpr float kArrowsWidth = 128;
constexpr ImVec2 kPadding{14, 9};

float caption_size() { return ImGui::GetIO().DisplaySize.x < px(900) ? 16 : 20; }

}  // namespace

void LessonBar::open(const document::Document& checked, std::size_t step) {
  close([this, checked, step] {
    lesson_ = edit::Lesson(checked);
    file_ = io::FileVersion(checked.origin_is_file ? checked.origin : "");
    open_ = true;
    go_to(step);
  });
}

void LessonBar::close(const FileDialogs::Then& then) {
  services_.dialogs.ask_then(*this, [this, then] {
    open_ = writing_ = false;
    lesson_ = {};
    file_ = {};
    then();
  });
}

void LessonBar::toggle_writing() {
  writing_ = !open_ || !writing_;
  open_ = true;
}

void LessonBar::save(bool ask) {
  steps() > 0 ? services_.dialogs.save(*this, ask)
              : services_.notices.say("A lesson needs a step before it can be saved.", true);
}

bool LessonBar::has_changed() {
  if (seen_ == lesson_.document().root) return false;
  seen_ = lesson_.document().root;
  return true;
}

void LessonBar::reload() {
  const io::FileVersion version(file_.path());
  const std::size_t at = lesson_.at();
  lesson_ = edit::Lesson(edit::checked_lesson(io::load_scene(std::filesystem::absolute(version.path()).string())));
  file_ = version;
  lesson_.go_to(std::min(at, steps() - 1));
  go_to(lesson_.at());
}

void LessonBar::recover(const std::string& text, const io::FileVersion& file) {
  lesson_ = edit::Lesson(edit::checked_lesson(io::parse_scene(text, "recovered")));
  lesson_.mark_saved(false);
  file_ = file;
  open_ = writing_ = true;
}

Actions LessonBar::actions() {
  const auto on = [this] { go(1); };
  const auto back = [this] { go(-1); };
  const bool clicking = open_ && presenter_.is_on();  // some clickers send arrows
  return {{"Lesson: add a step", "Ctrl+L", [this] { add_step(); }, {ctrl(ImGuiKey_L)}},
          {"Lesson: save", "Ctrl+Shift+L", [this] { save(false); }, {ctrl(shift(ImGuiKey_L))}, "", open_},
          {"Lesson: on; back", "Page Down; Page Up", on, {ImGuiKey_PageDown}, "", open_},
          {"", "", back, {ImGuiKey_PageUp}, "", open_},
          {"", "", on, {ImGuiKey_RightArrow, ImGuiKey_DownArrow}, "", clicking},
          {"", "", back, {ImGuiKey_LeftArrow, ImGuiKey_UpArrow}, "", clicking},
          {"Lesson: first; last", "Home; End", [this] { go_to(0); }, {ImGuiKey_Home}, "", open_},
          {"", "", [this] { go_to(steps() - 1); }, {ImGuiKey_End}, "", open_}};
}

void LessonBar::add_step() {
  open_ = writing_ = true;
  wants_caption_ = services_.notices.attempt([&] {
    lesson_.add_step(modes_.shown().as_step());
    modes_.shown().mark_kept(true);
  });
}

void LessonBar::go(int way) {
  if (way > 0 && is_asking()) return lesson_.answer();
  go_to(lesson_.at() + way);
}

// The lesson stays where it is if the user would rather keep what is shown.
void LessonBar::go_to(std::size_t index) {
  if (index >= steps()) return;
  services_.notices.attempt([&] {
    const io::Step step = io::read_step(lesson_.document(), index);
    const Mode::Arrival arrival = writing() ? Mode::Arrival::lesson_step : Mode::Arrival::lesson_step_in_class;
    modes_.take_offer([&](Mode& mode) { return mode.offer_step(step, arrival); },
                      [this, index] {
                        lesson_.go_to(index);
                        presenter_.wipe();
                      });
  });
}

float LessonBar::height(float width) const {
  if (!open_) return 0;
  if (writing())
    return 3 * ImGui::GetFrameHeightWithSpacing() + px(2 * kPadding.y + 2) - ImGui::GetStyle().ItemSpacing.y;
  // Room for the answer too, so that nothing moves when it comes.
  const Heading heading(caption_size());
  const float room = width - px(kArrowsWidth + 2 * kPadding.x) - 2;
  float text = 0;
  for (const char* key : {"caption", "answer"}) {
    if (const std::string words = lesson_.text(key); !words.empty())
      text += ImGui::CalcTextSize(wrapped(words, room).c_str(), nullptr, false, room + 1).y +
              (text > 0 ? ImGui::GetStyle().ItemSpacing.y : 0);
  }
  return std::round(std::min(std::max(text, 2 * ImGui::GetFrameHeight() + px(8)) + px(2 * kPadding.y + 2),
                             ImGui::GetIO().DisplaySize.y / 2));
}

void LessonBar::arrows() {
  const float side = ImGui::GetFrameHeight();
  const bool more = lesson_.at() + 1 < steps() || is_asking();
  if (icon_button(kBackIcon, "The step before (Page Up)", side, false, lesson_.at() > 0 ? kText : kControlHovered))
    go(-1);
  const std::string place = fmt::format("{} / {}", std::min(steps(), lesson_.at() + 1), steps());
  ImGui::SameLine(px(kPadding.x + 56) - ImGui::CalcTextSize(place.c_str()).x / 2);
  ImGui::TextDisabled("%s", place.c_str());
  name_item(place);
  ImGui::SameLine(px(kPadding.x + 112) - side);
  if (icon_button(kForwardIcon, "The answer, or the next step (Page Down)", side, false,
                  more ? kText : kControlHovered))
    go(1);
}

void LessonBar::reader() {
  const ImVec2 corner = ImGui::GetCursorPos();
  arrows();
  if (!presenter_.is_on()) {
    if (flat_button("Edit", "Change this lesson")) toggle_writing();
    ImGui::SameLine(0, px(2));
    if (flat_button("Close", "Leave this lesson")) close();
  }
  ImGui::SetCursorPos(corner + ImVec2(px(kArrowsWidth), 0));
  ImGui::BeginGroup();
  headline(lesson_.text("caption"), caption_size());
  if (!lesson_.text("answer").empty()) headline(is_asking() ? "?" : lesson_.text("answer"), caption_size(), kAccent);
  ImGui::EndGroup();
}

void LessonBar::text_row(const char* key, const char* hint) {
  const IdScope id(fmt::format("{} {} {}", key, lesson_.at(), steps()));
  std::string text = lesson_.text(key);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (std::exchange(wants_caption_, false)) ImGui::SetKeyboardFocusHere();
  if (ImGui::InputTextWithHint("##text", hint, &text)) lesson_.set_text(key, text);
}

void LessonBar::step_buttons() {
  const auto button = [](const char* label, const char* help) {
    ImGui::SameLine(0, px(2));
    return flat_button(label, help);
  };
  ImGui::BeginDisabled(steps() == 0);
  if (button("Update", "This step takes what is shown now")) {
    services_.notices.attempt([&] {
      lesson_.replace_step(modes_.shown().as_step());
      modes_.shown().mark_kept(true);
    });
  }
  if (button("Earlier", "Moves this step up")) lesson_.move_step(-1);
  if (button("Later", "Moves this step down")) lesson_.move_step(1);
  if (button("Remove", "Removes this step")) {
    lesson_.remove_step();
    steps() > 0 ? go_to(lesson_.at()) : modes_.shown().mark_kept(false);
  }
  if (button("Save", "Saves the lesson (Ctrl+Shift+L)")) save(false);
  ImGui::EndDisabled();
  if (lesson_.can_undo() ? button("Undo", "Takes back that change to the lesson")
                         : button("Save as", "Saves it under another name"))
    lesson_.can_undo() ? lesson_.undo() : save(true);
}

void LessonBar::writer() {
  arrows();
  ImGui::SameLine(px(kPadding.x + kArrowsWidth));
  if (flat_button("Add step", "What is shown now becomes the next step (Ctrl+L)", true)) add_step();
  step_buttons();
  ImGui::SameLine();
  if (const auto typed = text_box(title(), std::max(px(40), ImGui::GetContentRegionAvail().x - px(66))))
    lesson_.set_title(*typed);
  tooltip("The lesson's title");
  ImGui::SameLine(0, px(4));
  if (flat_button("Done", "Shows the lesson as the class will see it")) steps() > 0 ? toggle_writing() : close();
  if (steps() == 0)
    return paragraph("Set up a scene or a kernel as you want the class to find it, and press Add step.", kMuted);
  text_row("caption", "A caption, or a question");
  text_row("answer", "Its answer, if it is a question. The class sees this at the next click");
}

void LessonBar::show(Box box) {
  if (!open_) return;
  const Pane pane("lesson", box, kPadding,
                  writing() ? ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollbar : 0);
  writing() ? writer() : reader();
}

}  // namespace phasor::ui
