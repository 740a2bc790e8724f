#include "app/ui/application.h"

#include <glm/common.hpp>

#include "app/io/formats.h"
#include "app/io/png_scene.h"
#include "app/ui/actions.h"
#include "app/ui/panel.h"
#include "app/ui/plots.h"
#include "app/ui/stage.h"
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
  Box timeline;

  Layout(bool has_tools, bool has_plots) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float bar = std::round(ImGui::GetFrameHeight() + px(16));
    const float left = has_tools ? std::round(px(76)) : 0;
    const float right = std::max(left + 1, size.x - std::round(px(350)));
    const float floor = std::max(bar + 1, size.y - bar);
    const float line = floor - (has_tools ? std::round(px(24)) : 0);
    const float divide = line - (has_plots ? std::round(std::min(px(220), (floor - bar) * 0.25F)) : 0);
    top = {{0, 0}, {size.x, bar}};
    bottom = {{0, floor}, size};
    tools = {{0, bar + 1}, {left, floor - 1}};
    panel = {{right, bar + 1}, {size.x, floor - 1}};
    picture = {{left, bar}, {right, divide}};
    plots = {{left + 1, divide}, {right - 1, line}};
    timeline = {{left + 1, line}, {right - 1, floor - 1}};
  }
};

class Application {
 public:
  Application(const document::Document& document, const BackendChoice& backend, const std::string& kernel_file)
      : desk_(document, backend), stage_(backend) {
    if (!kernel_file.empty()) desk_.filing.open_file(kernel_file);
  }

  void run() {
    while (!desk_.filing.may_close()) {
      if (window_.take_close_request()) desk_.filing.quit();
      lab_seconds_ = HUGE_VAL;
      if (!window_.minimised()) frame();
      const bool unkept = holding_ || desk_.filing.keep();
      constexpr double kUntilTooltip = 0.25;
      constexpr double kIdle = 60;
      if (!desk_.filing.may_close())
        window_.wait(std::min(lab_seconds_, waiting_on_time_ || unkept ? kUntilTooltip : kIdle));
    }
  }

 private:
  void frame() {
    Workspace& workspace = desk_.workspace;
    stage_.receive(workspace);
    window_.begin_frame();
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(kBackdrop);
    render::clear_window(window_.framebuffer(), backdrop.x, backdrop.y, backdrop.z);
    for (const std::string& file : window_.take_dropped_files()) desk_.filing.open_file(file);
    const bool in_lab = workspace.in_lab;
    const Box picture = in_lab ? lab_frame() : scene_frame();
    if (workspace.in_lab != in_lab) Window::wake();
    Window::draw_interface();
    follow_screenshot(picture);
    if (std::exchange(desk_.wants_full_screen, false)) window_.toggle_full_screen();
    window_.show();
    const std::string title = in_lab ? desk_.lab->title() : workspace.setup().title;
    const bool edited = in_lab ? desk_.lab->edited() : workspace.page().edited();
    window_.set_title((edited ? "• " : "") + (title.empty() ? "Untitled" : title) + " – Phasor");
  }

  // These two return what a screenshot takes.
  Box lab_frame() {
    const Layout layout(false, false);
    const Box middle{layout.picture.low + ImVec2(0, 1), layout.picture.high - ImVec2(1, 1)};
    read_keys(desk_);
    lab_seconds_ = desk_.lab->show(middle, layout.panel);
    const CudaStatus& gpu = desk_.lab->gpu();
    surround(layout, {}, {gpu.usable ? gpu.detail : "No GPU", gpu.detail}, "");
    holding_ = false;
    desk_.workspace.commit();
    return middle;
  }

  Box scene_frame() {
    Workspace& workspace = desk_.workspace;
    const Tab tab = workspace.tab;
    const std::shared_ptr<const document::Setup> shown = workspace.page().setup;
    const Box room = interface();
    const Box picture = draw_picture(room);
    if (ImGui::GetIO().MouseWheel != 0) since_wheel_ = {};
    const bool exploring = desk_.explorer.is_busy() || since_wheel_.seconds() < 0.5 || ImGui::IsAnyMouseDown();
    holding_ = ImGui::IsMouseDown(ImGuiMouseButton_Left) || is_nudging() || (tab == kJuliaTab && exploring);
    workspace.commit(holding_);
    // What has just changed has no place in the window yet.
    if (workspace.tab != tab || workspace.page().setup != shown) Window::wake();
    if (workspace.tab == tab && tab == kJuliaTab) {
      stage_.order_fractal(workspace, desk_.explorer, room);
      if (desk_.explorer.is_zooming()) Window::wake();
    }
    if (workspace.tab == tab && tab == kWavesTab) {
      const Projection& view = desk_.waves.views().front();
      stage_.order_waves(workspace, view.picture, view.part(), desk_.waves.pointed());
    }
    return picture;
  }

  // Returns the part of the room that it fills.
  Box draw_picture(Box room) {
    if (desk_.workspace.tab == kJuliaTab) {
      stage_.draw_fractal(desk_.workspace, room, window_.framebuffer());
    } else if (desk_.workspace.setup().waves()->relief) {
      stage_.draw_relief(room, desk_.waves.camera, window_.framebuffer());
    } else {
      const std::vector<Projection>& views = desk_.waves.views();
      stage_.draw_waves(views, window_.framebuffer());
      return {views.front().picture.low, views.back().picture.high};
    }
    return room;
  }

  void wave_panes(const Layout& layout, const WaveReport& report) {
    Workspace& workspace = desk_.workspace;
    bool& snap = desk_.filing.preferences.snap;
    workspace.dragging = false;
    tool_strip(layout.tools, desk_.waves.sketcher, desk_.waves.has_stopwatch, snap);
    edit_menu(desk_, desk_.waves.show(layout.picture, workspace, report, snap));
    timeline(layout.timeline, workspace, report);
    if (layout.plots.size().y <= 0) return;
    if (const waves::Curve* curve = plots(layout.plots, report, workspace.setup().waves()->show_theory))
      desk_.filing.ask_to_write("Save the plot's numbers", curve->name + ".csv", io::to_csv(*curve));
  }

  // Returns the room for the picture.
  Box interface() {
    Workspace& workspace = desk_.workspace;
    const Report& report = stage_.report(workspace.tab);
    const bool on_waves = workspace.tab == kWavesTab;
    // The picture must not shrink under a hand that is drawing the first monitor.
    if (!holding_) has_plots_ = on_waves && !workspace.setup().waves()->scene.monitors.empty();
    const Layout layout(on_waves, on_waves && has_plots_);
    if (!on_waves) desk_.explorer.advance(!holding_);
    read_keys(desk_);
    if (on_waves) {
      wave_panes(layout, report.waves);
    } else {
      desk_.explorer.large_pane(layout.picture);
    }
    side_panel(layout.panel, workspace, [&] {
      on_waves ? wave_controls(workspace, report.waves, desk_.waves.sketcher) : desk_.explorer.controls(stage_.inset());
    });
    surround(layout, report, stage_.status(workspace), on_waves ? desk_.waves.readout(workspace, report.waves) : "");
    return layout.picture;
  }

  // What every tab has: the bars, questions and notices.
  void surround(const Layout& layout, const Report& report, const Status& status, const std::string& readout) {
    bottom_bar(layout.bottom, desk_, report, status);
    top_bar(layout.top, desk_, readout);
    key_list(desk_);
    desk_.filing.show();
    const bool printing = desk_.explorer.follow_printer();
    waiting_on_time_ = show_notice(layout.picture, desk_.workspace.notice) || printing ||
                       ImGui::GetIO().WantTextInput || screenshot_delay_ > 0 || since_pointer_moved_.seconds() < 1;
    if (ImGui::GetIO().MouseDelta != ImVec2()) since_pointer_moved_ = {};
  }

  void follow_screenshot(Box box) {
    if (std::exchange(desk_.wants_screenshot, false)) {
      desk_.workspace.notice = {};
      desk_.workspace.selection.clear();
      screenshot_delay_ = 2;
    }
    if (screenshot_delay_ == 0) return;
    if (--screenshot_delay_ > 0) return;
    const render::Area area = in_framebuffer(box);
    const glm::ivec2 size(glm::max(area.high - area.low, 1.0F));
    const std::vector<picture::Pixel> pixels = render::read_pixels(glm::ivec2(area.low), size, window_.framebuffer());
    desk_.filing.ask_to_write("Save the picture", ".png",
                              desk_.workspace.tab == kJuliaTab && !desk_.workspace.in_lab
                                  ? io::to_png(pixels, {size.x, size.y}, desk_.explorer.still())
                                  : io::to_png(pixels, {size.x, size.y}));
    Window::wake();
  }

  Window window_;
  Desk desk_;
  Stage stage_;
  int screenshot_delay_ = 0;       // frames, so that the handles are gone from it
  double lab_seconds_ = HUGE_VAL;  // until the lab must be shown again
  bool waiting_on_time_ = false;
  bool holding_ = false;  // edits join one step of the history
  bool has_plots_ = false;
  Stopwatch since_pointer_moved_;
  Stopwatch since_wheel_;
};

}  // namespace

void open_window(const document::Document& document, const BackendChoice& backend, const std::string& kernel_file) {
  Application(document, backend, kernel_file).run();
}

}  // namespace phasor::ui
