#include "app/ui/application.h"

#include <glm/common.hpp>

#include "app/io/files.h"
#include "app/io/formats.h"
#include "app/io/scenes.h"
#include "app/ui/file_picker.h"
#include "app/ui/julia_view.h"
#include "app/ui/panel.h"
#include "app/ui/plots.h"
#include "app/ui/stage.h"
#include "app/ui/wave_view.h"
#include "app/ui/window.h"

namespace phasor::ui {
namespace {

struct Layout {
  Box top;
  Box bottom;
  Box tools;
  Box panel;
  Box picture;
  Box plots;

  Layout(bool has_tools, bool has_plots) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float bar = std::round(ImGui::GetFrameHeight() + px(16));
    const float left = has_tools ? std::round(px(50)) : 0;
    const float right = std::max(left + 1, size.x - std::round(px(350)));
    const float floor = std::max(bar + 1, size.y - bar);
    const float divide = floor - (has_plots ? std::round(std::min(px(220), (floor - bar) * 0.27F)) : 0);
    top = {{0, 0}, {size.x, bar}};
    bottom = {{0, floor}, size};
    tools = {{0, bar + 1}, {left, floor - 1}};
    panel = {{right, bar + 1}, {size.x, floor - 1}};
    picture = {{left, bar}, {right, divide}};
    plots = {{left + 1, divide}, {right - 1, floor - 1}};
  }
};

class Application {
 public:
  Application(const document::Document& document, const BackendChoice& backend)
      : workspace_(document), stage_(backend) {}

  void run() {
    while (!window_.closing()) {
      if (!window_.minimised()) frame();
      constexpr double kUntilTooltip = 0.25;
      constexpr double kIdle = 60;
      window_.wait(waiting_on_time_ ? kUntilTooltip : kIdle);
    }
  }

 private:
  void frame() {
    stage_.receive(workspace_);
    window_.begin_frame();
    const Tab tab = workspace_.tab;
    const Box picture = interface();
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(kBackdrop);
    render::clear_window(window_.framebuffer(), backdrop.x, backdrop.y, backdrop.z);
    const bool relief = tab == kWavesTab && workspace_.setup().waves()->relief;
    if (relief) {
      stage_.draw_relief(room_, wave_view_.camera, window_.framebuffer());
    } else {
      stage_.draw(workspace_, picture, window_.framebuffer());
    }
    for (const std::string& file : window_.take_dropped_files())
      workspace_.open([file] { return io::load_scene(file); });
    workspace_.commit();
    if (workspace_.tab == tab) {
      stage_.order(workspace_, picture);
    } else {
      Window::wake();  // the other tab's picture has no place yet
    }
    Window::draw_interface();
    if (screenshot_delay_ == 1) take_screenshot(relief ? room_ : picture);
    screenshot_delay_ = std::max(0, screenshot_delay_ - 1);
    window_.show();
    window_.set_title((workspace_.setup().title.empty() ? "Untitled" : workspace_.setup().title) + " – Phasor");
  }

  // Returns where the picture goes.
  Box interface() {
    const Report& report = stage_.report(workspace_.tab);
    const bool on_waves = workspace_.tab == kWavesTab;
    const bool has_plots = on_waves && !workspace_.setup().waves()->scene.monitors.empty();
    const Layout layout(on_waves, has_plots);
    Box picture = room_ = layout.picture;
    if (on_waves) {
      if (ImGui::IsKeyPressed(ImGuiKey_Escape)) wave_view_.tool = nullptr;
      tool_strip(layout.tools, wave_view_.tool);
      picture = wave_view_.show(layout.picture, workspace_, report.waves);
      if (const waves::Curve* curve =
              has_plots ? plots(layout.plots, *report.waves.measured, workspace_.setup().waves()->show_theory)
                        : nullptr) {
        picker_.ask_to_save("Save the plot's numbers", curve->name + ".csv",
                            [this, csv = io::to_csv(*curve)](const auto& file) { write(file, csv); });
      }
    } else {
      julia_view(picture, workspace_);
    }
    side_panel(layout.panel, workspace_, report);
    bottom_bar(layout.bottom, workspace_, report, stage_.status(workspace_));
    obey(top_bar(layout.top, workspace_));
    obey(read_keys(workspace_));
    picker_.show();
    waiting_on_time_ = show_notice(layout.picture, workspace_.notice) || ImGui::GetIO().WantTextInput ||
                       screenshot_delay_ > 0 || since_pointer_moved_.seconds() < 1;
    if (ImGui::GetIO().MouseDelta != ImVec2()) since_pointer_moved_ = {};
    return picture;
  }

  // The scene's own file, or else its name, with this extension.
  [[nodiscard]] std::filesystem::path suggested_file(const char* extension) const {
    const Page& page = workspace_.page();
    return std::filesystem::path(page.file.empty() ? page.document.origin : page.file.string())
        .replace_extension(extension);
  }

  void obey(Command command) {
    if (command == Command::open) {
      picker_.ask_to_open(
          ".toml", [this](const auto& file) { workspace_.open([file] { return io::load_scene(file.string()); }); });
    } else if (command == Command::save && !workspace_.page().file.empty()) {
      workspace_.save(workspace_.page().file);
    } else if (command == Command::save || command == Command::save_as) {
      picker_.ask_to_save("Save the scene", suggested_file(".toml"),
                          [this](const auto& file) { workspace_.save(file); });
    } else if (command == Command::screenshot) {
      workspace_.notice = {};
      workspace_.selection = {};
      screenshot_delay_ = 2;
    } else if (command == Command::full_screen) {
      window_.toggle_full_screen();
    } else if (command == Command::quit) {
      window_.close();
    }
  }

  void take_screenshot(Box box) {
    const render::Area area = in_framebuffer(box);
    const glm::ivec2 size(glm::max(area.high - area.low, 1.0F));
    const std::string png =
        io::to_png(render::read_pixels(glm::ivec2(area.low), size, window_.framebuffer()), {size.x, size.y});
    picker_.ask_to_save("Save the picture", suggested_file(".png"),
                        [this, png](const auto& file) { write(file, png); });
    Window::wake();
  }

  void write(const std::filesystem::path& file, const std::string& bytes) {
    workspace_.attempt([&] {
      io::write_file(file, bytes);
      workspace_.say("Saved " + file.string());
    });
  }

  Window window_;
  Workspace workspace_;
  Stage stage_;
  WaveView wave_view_;
  FilePicker picker_;
  Box room_;                  // that the picture is fitted into
  int screenshot_delay_ = 0;  // frames, so that the handles are gone from it
  bool waiting_on_time_ = false;
  Stopwatch since_pointer_moved_;
};

}  // namespace

void open_window(const document::Document& document, const BackendChoice& backend) {
  Application(document, backend).run();
}

}  // namespace phasor::ui
