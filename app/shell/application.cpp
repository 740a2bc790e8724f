#include "app/shell/application.h"
#include "app/scene/files/png.h"
#include "app/scene/files/png_scene.h"
#include "app/scene/files/scenes.h"
#include "app/shell/viewport.h"

namespace phasor::ui {

namespace {

constexpr double kUntilTooltip = 0.25;  // seconds

std::filesystem::path preferences_file() { return settings_folder() / "settings.toml"; }

// Shows it over the picture while it is fresh, and returns true if it did.
bool show_notice(Box over, const edit::Notices& notice) {
  if (notice.text.empty() || notice.age.seconds() > (notice.is_problem ? 10 : 4)) return false;
  const float wrap = std::max(px(280), over.size().x - px(120));
  const ImVec2 padding{px(14), px(8)};
  const ImVec2 size = ImGui::CalcTextSize(notice.text.c_str(), nullptr, false, wrap) + padding * 2;
  const ImVec2 corner{std::round(over.centre().x - size.x / 2), over.low.y + px(20)};
  ImDrawList* list = ImGui::GetForegroundDrawList();
  list->AddRectFilled(corner, corner + size, kPanel, px(8));
  list->AddRect(corner, corner + size, notice.is_problem ? kWarning : kAccent, px(8));
  list->AddText(nullptr, 0, corner + padding, kText, notice.text.c_str(), nullptr, wrap);
  name_box(notice.text, {corner, corner + size});
  if (notice.is_problem) name_box("refusal", {corner, corner + size});
  return true;
}

}  // namespace

Application::Application(BackendChoice backend, engine::Engine::Thread thread)
    : services_{{std::move(backend), Window::wake, thread}} {
  services_.notices.attempt([&] { stored_ = services_.preferences = io::read_preferences(preferences_file()); });
}

// The lesson comes first, since it may hold what a mode shows.
std::vector<edit::Work*> Application::works() {
  std::vector<edit::Work*> all{&lesson_};
  for (const auto& mode : modes_.all) all.push_back(&mode->work());
  return all;
}

void Application::open(const document::Document& document, std::size_t lesson_step) {
  if (io::is_lesson(document)) return open_lesson(edit::checked_lesson(document), lesson_step);
  resolve(document);
  modes_.take_offer([&](Mode& mode) { return mode.offer_step({.scene = document}, Mode::Arrival::opened); });
}

void Application::open_file(const std::filesystem::path& file) {
  services_.notices.attempt([&] {
    if (modes_.take_offer([&](Mode& mode) { return mode.offer_file(file); })) return;
    open(io::load_scene(std::filesystem::absolute(file).string()));
    services_.preferences.remember(file);
  });
}

// Another window may have opened some.
void Application::reread_recent() {
  if (services_.preferences == stored_ && exists(preferences_file()))
    services_.notices.attempt(
        [&] { stored_.recent = services_.preferences.recent = io::read_preferences(preferences_file()).recent; });
}

void Application::ask_to_open() {
  reread_recent();
  services_.dialogs.picker.ask_to_open(
      "Open a scene, a lesson or a kernel, or import a drawing or a model",
      {".toml", ".png", ".jpg", ".jpeg", ".bmp", ".gif", ".svg", ".stl", ".cu", ".py", ".kfr", ".xpf", ".par"},
      services_.preferences.recent, [this](const auto& file) { open_file(file); });
}

void Application::start_afresh() { modes_.take_offer(&Mode::offer_new); }

std::optional<io::Link> Application::link() const {
  if (lesson_.is_open() && lesson_.lesson().steps() > 0)
    return io::Link{lesson_.lesson().document(), lesson_.lesson().at()};
  std::optional<document::Document> scene = modes_.shown().as_step().scene;
  return scene ? std::optional(io::Link{std::move(*scene)}) : std::nullopt;
}

bool Application::keep_work() {
  if (recovery_) recovery_->keep(true);
  return lesson_.edited() || std::ranges::any_of(modes_.all, [](const auto& mode) { return mode->has_own_work(); });
}

void Application::take_back(const std::vector<edit::Work*>& recovered) {
  for (const auto& each : modes_.all) {
    if (std::ranges::count(recovered, &each->work()) > 0) modes_.show(*each);
  }
}

void Application::quit() {
  if (services_.exporter.is_busy() && !std::exchange(warned_of_export_, true))
    return services_.notices.say("A picture or a clip is still being made. To give it up, quit again.", true);
  quit_from(0);
}

void Application::quit_from(std::size_t work) {
  may_close_ = work == works().size();
  if (!may_close_) services_.dialogs.ask_then(*works()[work], [this, work] { quit_from(work + 1); });
}

// This window's theme and snapping stay as they are, whatever another has chosen.
void Application::store_preferences() {
  const io::Preferences before = std::exchange(stored_, services_.preferences);
  stored_.recent = services_.preferences.recent = io::update_preferences(preferences_file(), before, stored_).recent;
}

std::optional<double> Application::tick() {
  constexpr double kIdle = 60;
  constexpr double kWhileRecording = 0.004;
  if (!recovery_) {
    recovery_.emplace(state_folder() / "autosave", works(), services_.notices);
    if (const auto& file = modes_.shown().work().file().path(); !file.empty()) services_.preferences.remember(file);
  }
  edit::Recovery& recovery = recovery_.value();  // NOLINT(bugprone-unchecked-optional-access): it has just been made
  if (window_.take_close_request()) quit();
  double seconds = window_.minimised() ? kIdle : std::min(kIdle, frame(recovery));
  if (std::exchange(resuming_, false)) recovery.recover();  // after the frame, which may have opened a lesson's step
  if (services_.preferences != stored_) services_.notices.attempt([&] { store_preferences(); });
  if (may_close_) {
    recovery.discard();
    return std::nullopt;
  }
  // Files wait until the user lets go.
  const auto follows = [&](edit::Work* work) { return services_.dialogs.follow(*work); };
  if (ImGui::IsAnyMouseDown() || is_nudging() || std::ranges::any_of(works(), follows) || recovery.keep())
    seconds = std::min(seconds, kUntilTooltip);
  services_.engine.work();
  return recorder_.is_recording() ? kWhileRecording : seconds;
}

double Application::frame(edit::Recovery& recovery) {
  Showing& showing = services_.showing;
  Mode& mode = modes_.shown();
  const Mode::Traits traits = mode.traits();
  for (const auto& each : modes_.all) each->begin_frame(each.get() == &mode);
  follow_presenter();
  const float lines = showing.presenting && !showing.embedded ? (traits.presents_all ? 700.0F : 576.0F) : 0.0F;
  if (const std::string notice = window_.begin_frame(services_.preferences.light, lines); !notice.empty())
    services_.notices.say(notice, true);
  follow_keyboard();
  showing.in_lesson = lesson_.is_open();
  showing.asking = lesson_.is_asking();
  const bool current = mode.is_current();  // which must be known before anything new is ordered
  const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(kBackdrop);
  render::clear_window(window_.framebuffer(), backdrop.x, backdrop.y, backdrop.z);
  for (const std::string& file : window_.take_dropped_files()) open_file(file);

  const Layout layout({.top = !showing.presenting,
                       .bottom = !showing.presenting || traits.presents_all,
                       .presenter = showing.presenting && !showing.embedded,
                       .tools = traits.has_tools && !showing.presenting},
                      [&](float width) { return lesson_.height(width); });
  read_keys(actions(mode));
  const Box picture = mode.frame(layout);
  {
    const Pane pane("panel", layout.panel, {18, 12}, 0);
    mode.panel();
  }
  surround(layout, mode, recovery);
  if (ImGui::GetIO().MouseDelta != ImVec2()) since_pointer_moved_ = {};
  const bool timed = show_notice(layout.room, services_.notices) || services_.dialogs.picker.is_open() ||
                     ImGui::GetIO().WantTextInput || since_pointer_moved_.seconds() < 1;
  double seconds = &modes_.shown() != &mode || screenshot_delay_ > 0 ? 0 : (timed ? kUntilTooltip : HUGE_VAL);
  if (services_.exporter.is_busy()) seconds = std::min(seconds, engine::job_interval());
  for (const auto& each : modes_.all) seconds = std::min(seconds, each->end_frame(each.get() == &mode));

  Window::draw_interface();
  follow_screenshot(mode, picture);
  follow_recorder(current);
  if (std::exchange(wants_full_screen_, false)) window_.set_full_screen(!window_.is_full_screen());
  window_.show();
  const std::string title = mode.work().title();
  window_.set_title((mode.work().edited() ? "• " : "") + (title.empty() ? "Untitled" : title) + " – Phasor");
  return seconds;
}

// What every mode has: the bars and the questions.
void Application::surround(const Layout& layout, Mode& mode, edit::Recovery& recovery) {
  const Mode::Status status = mode.status();
  if (layout.bottom.size().y > 0) {
    const Pane pane("bottom", layout.bottom, {12, 8});
    mode.bottom_controls();
    ImGui::SameLine();
    ImGui::SetCursorPosX(
        std::max(ImGui::GetCursorPosX(), layout.bottom.size().x - ImGui::CalcTextSize(status.text.c_str()).x - px(16)));
    if (layout.bottom.size().x >= px(kFullBarWidth))
      readout(status.text, status.detail, kMuted);
    else
      ImGui::NewLine();
  }
  if (layout.top.size().y > 0) top_bar(layout.top, mode, status.pointed);
  if (layout.presenter.size().y > 0) presenter_bar(layout.presenter, mode);
  lesson_.show(layout.lesson);
  presenter_.draw_marks(layout.room, recorder_.is_recording(), screenshot_delay_ > 0);
  key_list(lists_keys_ ? actions(mode) : Actions(), lists_keys_);
  if (const document::Document* chosen = gallery_.show()) open(*chosen);
  if (const auto scene = std::exchange(services_.to_open, {})) open(*scene);
  recorder_.follow();
  services_.exporter.follow(services_.notices);
  warned_of_export_ = warned_of_export_ && services_.exporter.is_busy();
  if (!resuming_) take_back(offer_recovery(recovery));
  if (!recovery.leftovers().empty()) return;
  services_.dialogs.show();
  if (!services_.dialogs.is_asking()) rescue_dialog();
}

void Application::follow_presenter() {
  const bool presenting = presenter_.is_on();
  if (std::exchange(services_.showing.presenting, presenting) == presenting) return;
  services_.showing.embedded = presenter_.is_embedded();
  if (presenter_.is_embedded()) return;
  if (presenting) was_full_screen_ = window_.is_full_screen();
  window_.set_full_screen(presenting || was_full_screen_, presenting ? presenter_.display() : std::nullopt);
  for (const auto& mode : modes_.all) mode->put_down_tools();
}

// Each frame of a recording lets time pass by just one frame's worth.
void Application::follow_recorder(bool current) {
  if (!recorder_.is_recording()) return services_.showing.owed_seconds.reset();
  if (!current || !recorder_.wants_frame()) return;
  const glm::ivec2 size = window_.framebuffer();
  recorder_.take(render::read_pixels({}, size, size), {size.x, size.y});
  services_.showing.owed_seconds = recorder_.frame_seconds();
}

void Application::follow_screenshot(Mode& mode, Box box) {
  if (std::exchange(wants_screenshot_, false)) {
    services_.notices = {};
    mode.put_down_tools();
    screenshot_delay_ = 2;
  }
  if (screenshot_delay_ == 0) return;
  if (--screenshot_delay_ > 0) return;
  const render::Area area = in_framebuffer(box);
  const glm::ivec2 size(glm::max(area.high - area.low, 1.0F));
  const std::vector<picture::Pixel> pixels = render::read_pixels(glm::ivec2(area.low), size, window_.framebuffer());
  const std::optional<document::Document> scene = mode.pictured_scene();
  services_.dialogs.ask_to_write(
      "Save the picture", mode.work().suggested_file(".png"),
      scene ? io::to_png(pixels, {size.x, size.y}, *scene) : io::to_png(pixels, {size.x, size.y}));
}

}  // namespace phasor::ui
