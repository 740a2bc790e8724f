#include "app/shell/classroom/lesson_bar.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "app/shell/desk.h"

namespace phasor::ui {
namespace {

constexpr float kCaptionSize = 20;
constexpr float kArrowsWidth = 128;
constexpr ImVec2 kPadding{14, 9};

}  // namespace

LessonBar::LessonBar(Desk& desk) : desk_(desk) {
  const std::optional<std::filesystem::path> left = draft_.claim("lesson", ".toml");
  if (!left) return;
  desk.workspace.attempt([&] {
    lesson_ = edit::Lesson(edit::checked_lesson(io::load_scene(left->string())));
    lesson_.mark_saved(false);
    open_ = writing_ = unkept_ = true;
    desk.workspace.say("This lesson was unsaved when Phasor last stopped.");
  });
}

bool LessonBar::writing() const { return writing_ && !desk_.presenter.is_on(); }

void LessonBar::open(const document::Document& checked) {
  close([this, checked] {
    lesson_ = edit::Lesson(checked);
    file_ = checked.origin_is_file ? checked.origin : "";
    version_ = io::FileVersion(file_);
    open_ = true;
    go_to(0);
  });
}

void LessonBar::close(const std::function<void()>& then) {
  ask_then([this, then] {
    open_ = writing_ = false;
    lesson_ = {};
    file_.clear();
    version_ = {};
    desk_.workspace.attempt([&] { drop_draft(); });
    then();
  });
}

void LessonBar::ask_then(const std::function<void()>& then) {
  if (!lesson_.edited()) return then();
  desk_.filing.ask_about(
      fmt::format("the lesson “{:.50}”", lesson_.lesson().root.text_of("title")), [this, then] { save(false, then); },
      then);
}

void LessonBar::toggle_writing() {
  writing_ = !open_ || !writing_;
  open_ = true;
}

void LessonBar::save(bool ask, const std::function<void()>& then) {
  if (steps() == 0) return desk_.workspace.say("A lesson needs a step before it can be saved.", true);
  const auto write = [this, then](const std::filesystem::path& file) {
    if (!desk_.workspace.write(file, io::to_toml(lesson_.lesson()))) return;
    file_ = file;
    version_ = io::FileVersion(file);
    lesson_.mark_saved(true);
    unkept_ = true;
    desk_.filing.preferences.remember(file);
    then();
  };
  if (ask || file_.empty())
    return desk_.filing.ask_for_file("Save the lesson", file_.empty() ? "lesson.toml" : file_.string(), write);
  desk_.filing.save_in_place({file_, version_, lesson_.edited(), [this] { reload(); },
                              [this, write] { write(std::filesystem::path(file_)); },
                              [this, then] { save(true, then); }});
}

void LessonBar::reload() {
  const io::FileVersion version(file_);
  const std::size_t at = lesson_.at();
  lesson_ = edit::Lesson(edit::checked_lesson(io::load_scene(std::filesystem::absolute(file_).string())));
  version_ = version;
  unkept_ = true;
  lesson_.go_to(std::min(at, steps() - 1));
  go_to(lesson_.at());
}

io::Step LessonBar::content() const {
  if (desk_.workspace.in_lab) return desk_.lab->as_step();
  return {.scene = desk_.workspace.page().document};
}

void LessonBar::mark_kept(bool kept) {
  desk_.workspace.in_lab ? desk_.lab->mark_kept(kept) : desk_.workspace.mark_kept(kept);
  unkept_ = true;
}

void LessonBar::add_step() {
  open_ = writing_ = true;
  wants_caption_ = desk_.workspace.attempt([&] {
    lesson_.add_step(content());
    mark_kept(true);
  });
}

void LessonBar::go(int way) {
  if (way > 0 && is_asking()) return lesson_.answer();
  go_to(lesson_.at() + way);
}

// The lesson stays where it is if the user would rather keep what is shown.
void LessonBar::go_to(std::size_t index) {
  if (index >= steps()) return;
  Workspace& workspace = desk_.workspace;
  const auto arrive = [this, index] {
    lesson_.go_to(index);
    desk_.presenter.wipe();
  };
  workspace.attempt([&] {
    const io::Step step = io::read_step(lesson_.lesson(), index);
    if (!step.scene) return desk_.enter_lab().open_step(step, arrive);
    const auto showing = [&workspace, scene = *step.scene, arrive] {
      workspace.glide_to(scene);
      arrive();
    };
    // What was scribbled on a step in class is no work to keep, and undo brings it back.
    const Tab tab = edit::tab_of(*step.scene);
    const bool from_step =
        workspace.page(tab).origin->file.empty() && workspace.page(tab).document.origin.starts_with(io::kStepOrigin);
    from_step && !writing() ? showing() : desk_.filing.before_replacing(tab, showing);
  });
}

float LessonBar::height(float width) const {
  if (!open_) return 0;
  if (writing())
    return 3 * ImGui::GetFrameHeightWithSpacing() + px(2 * kPadding.y + 2) - ImGui::GetStyle().ItemSpacing.y;
  // Room for the answer too, so that nothing moves when it comes.
  const Heading heading(kCaptionSize);
  const float room = width - px(kArrowsWidth + 2 * kPadding.x) - 2;
  float text = 0;
  for (const char* key : {"caption", "answer"}) {
    if (const std::string words = lesson_.text(key); !words.empty())
      text += ImGui::CalcTextSize(wrapped(words, room).c_str(), nullptr, false, room + 1).y +
              (text > 0 ? ImGui::GetStyle().ItemSpacing.y : 0);
  }
  return std::round(std::min(std::max(text, px(60)) + px(2 * kPadding.y + 2), ImGui::GetIO().DisplaySize.y / 2));
}

void LessonBar::arrows() {
  const float side = ImGui::GetFrameHeight();
  const bool more = lesson_.at() + 1 < steps() || is_asking();
  if (icon_button(kBackIcon, "The step before (Page Up)", side, false, lesson_.at() > 0 ? kText : kControlHovered))
    go(-1);
  const std::string place = fmt::format("{} / {}", std::min(steps(), lesson_.at() + 1), steps());
  ImGui::SameLine(px(kPadding.x + 56) - ImGui::CalcTextSize(place.c_str()).x / 2);
  ImGui::TextDisabled("%s", place.c_str());
  ImGui::SameLine(px(kPadding.x + 112) - side);
  if (icon_button(kForwardIcon, "The answer, or the next step (Page Down)", side, false,
                  more ? kText : kControlHovered))
    go(1);
}

void LessonBar::reader() {
  const ImVec2 corner = ImGui::GetCursorPos();
  arrows();
  if (!desk_.presenter.is_on()) {
    if (flat_button("Edit", "Change this lesson")) toggle_writing();
    ImGui::SameLine(0, px(2));
    if (flat_button("Close", "Leave this lesson")) close();
  }
  ImGui::SetCursorPos(corner + ImVec2(px(kArrowsWidth), 0));
  ImGui::BeginGroup();
  {
    const Heading heading(kCaptionSize);
    paragraph(lesson_.text("caption"));
    if (!lesson_.text("answer").empty())
      is_asking() ? paragraph("?", kAccent) : paragraph(lesson_.text("answer"), kAccent);
  }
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
    desk_.workspace.attempt([&] {
      lesson_.replace_step(content());
      mark_kept(true);
    });
  }
  if (button("Earlier", "Moves this step up")) lesson_.move_step(-1);
  if (button("Later", "Moves this step down")) lesson_.move_step(1);
  if (button("Remove", "Removes this step")) {
    lesson_.remove_step();
    steps() > 0 ? go_to(lesson_.at()) : mark_kept(false);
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
  if (const auto title =
          text_box(lesson_.lesson().root.text_of("title"), std::max(px(40), ImGui::GetContentRegionAvail().x - px(66))))
    lesson_.set_title(*title);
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
  if (!desk_.filing.is_asking() && !ImGui::IsAnyItemActive() && version_.has_just_changed() && !lesson_.edited())
    desk_.filing.take_in(file_, [&] { reload(); });
  const Pane pane("lesson", box, kPadding, 0);
  const bool was_writing = writing();
  was_writing ? writer() : reader();
  const bool touched =
      ImGui::IsWindowFocused() && (ImGui::IsMouseReleased(ImGuiMouseButton_Left) || ImGui::IsAnyItemActive());
  unkept_ = unkept_ || (was_writing && touched);
  if ((ImGui::IsAnyItemActive() && since_kept_.seconds() < edit::Autosave::kSeconds) || !std::exchange(unkept_, false))
    return;
  desk_.workspace.attempt([&] { draft_.keep(lesson_.edited() ? io::to_toml(lesson_.lesson()) : ""); });
  since_kept_ = {};
}

}  // namespace phasor::ui
