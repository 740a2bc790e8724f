#include <emscripten/html5.h>
#include <imgui_internal.h>

#include "app/cli/commands.h"
#include "app/scene/files/scenes.h"
#include "app/shell/application.h"
#include "sim/core/platform/web/page.h"

// A page may not wait, so the browser calls for each frame, and the window outlives main().
namespace phasor::cli {
namespace {

class PageWindow : NonCopyable {
 public:
  // A link that is wrong is told of, over the usual scene.
  explicit PageWindow(const Options& options) {
    const auto thread = has_threads() ? engine::Engine::Thread::own : engine::Engine::Thread::callers;
    const auto fragment = page()["link"].as<std::string>();
    edit::Notices refusal;
    refusal.attempt([&] {
      if (fragment.empty()) return;
      const io::Link link = io::read_link(fragment);
      application_ = open_application(link.document, link.step, options, thread);
      if (link.presenting) application_->present();
      embedded_ = link.embedded;
      if (embedded_) application_->embed();
    });
    if (!application_) application_ = open_application(io::load_built_in(io::kOpeningScene), 0, options, thread);
    if (refusal.is_problem) page().call<void>("complain", refusal.text);
    if (page()["isResumed"].as<bool>()) application_->resume();
    if (!page()["watch"].isUndefined()) ImGui::GetIO().UserData = &boxes_;
  }

  void frame() {
    constexpr double kQuietSeconds = 0.5;
    if (application_->wait(seconds_)) {
      seconds_ = application_->tick().value_or(0);
      if (!ImGui::GetCurrentContext()->InputEventsTrail.empty() || ImGui::IsAnyMouseDown()) since_input_.emplace();
      if (ImGui::GetIO().UserData) tell_watcher();
    }
    if (since_input_ && since_input_->seconds() > kQuietSeconds) keep();
  }

  // What is shown comes back after a reload, and unsaved work after the page is closed too.
  void keep() {
    since_input_.reset();
    if (embedded_) return;
    const bool has_work = application_->keep_work();
    const std::optional<io::Link> link = application_->link();
    page().call<void>("keep", link ? io::to_fragment(*link) : std::string(), has_work);
  }

 private:
  // For tests/web, which finds controls by name.
  void tell_watcher() {
    emscripten::val boxes = emscripten::val::array();
    for (const auto& [name, box] : std::exchange(boxes_, {}))
      boxes.call<void>("push", name, box.low.x, box.low.y, box.high.x, box.high.y);
    page().call<void>("watch", boxes, application_->modes().shown().work().text(),
                      ImGui::GetCurrentContext()->InputEventsQueue.size());
  }

  std::unique_ptr<ui::Application> application_;
  bool embedded_ = false;
  double seconds_ = 0;
  std::optional<Stopwatch> since_input_;
  std::vector<ui::NamedBox> boxes_;
};

}  // namespace

void open_window(const Options& options, const WindowHost& /*host*/) {
  const auto on_frame = [](double /*time*/, void* window) {
    try {
      static_cast<PageWindow*>(window)->frame();
      return true;
    } catch (const std::exception& error) {
      page().call<void>("fail", std::string(error.what()));
      return false;
    }
  };
  const auto on_hiding = [](int /*type*/, const EmscriptenVisibilityChangeEvent* /*event*/, void* window) {
    static_cast<PageWindow*>(window)->keep();
    return false;
  };
  PageWindow* window = std::make_unique<PageWindow>(options).release();
  emscripten_set_visibilitychange_callback(window, false, on_hiding);
  emscripten_request_animation_frame_loop(on_frame, window);
}

}  // namespace phasor::cli
