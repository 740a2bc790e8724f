#include "app/shell/application.h"

#include <glm/common.hpp>

#include "app/scene/files/csv.h"
#include "app/scene/files/png.h"
#include "app/scene/files/png_scene.h"
#include "app/shell/actions.h"
#include "app/shell/layout.h"
#include "app/shell/panel.h"
#include "app/shell/rescue.h"
#include "app/shell/stage.h"
#include "app/shell/widgets/keyboard.h"
#include "app/shell/window.h"
#include "app/waves/plots.h"

namespace phasor::ui {
namespace {

class Application {
 public:
  Application(const Opening& opening, BackendChoice backend)
      : backend_(std::move(backend)), desk_(opening.scene, backend_), watch_(opening.watch) {
    if (!opening.kernel_file.empty()) desk_.filing.open_file(opening.kernel_file);
    if (opening.lesson) desk_.lesson.open(*opening.lesson);
    desk_.wants_full_screen = opening.full_screen;
    if (opening.present) desk_.presenter.start();
    desk_.workspace.commit();
  }

  void run() {
    while (!desk_.filing.may_close() && watching_) {
      if (window_.take_close_request()) desk_.filing.quit();
      lab_seconds_ = HUGE_VAL;
      if (!window_.minimised()) frame();
      const bool unkept = holding_ || desk_.filing.keep();
      constexpr double kUntilTooltip = 0.25;
      constexpr double kIdle = 60;
      const double seconds =
          desk_.recorder.is_recording() ? 0.004 : (waiting_on_time_ || unkept ? kUntilTooltip : kIdle);
      if (!desk_.filing.may_close() && watching_) window_.wait(std::min(lab_seconds_, seconds));
    }
    if (desk_.filing.may_close()) desk_.drop_drafts();
  }

 private:
  void frame() {
    Workspace& workspace = desk_.workspace;
    const std::optional<double> time = receive();
    follow_presenter();
    const float lines = presenting_ ? (workspace.in_lab ? 700.0F : 576.0F) : 0.0F;
    if (const std::string notice = window_.begin_frame(desk_.filing.preferences.light, lines); !notice.empty())
      workspace.say(notice, true);
    follow_keyboard();
    workspace.asking = desk_.lesson.is_asking();
    // Whether the picture shows all that has been asked for, which must be known before anything new is ordered.
    const bool current = workspace.shows(kJuliaTab)
                             ? recorded_seconds_ == 0 && (holding_ || stage_->is_current(workspace))
                             : stage_->is_current(workspace);
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(kBackdrop);
    render::clear_window(window_.framebuffer(), backdrop.x, backdrop.y, backdrop.z);
    for (const std::string& file : window_.take_dropped_files()) desk_.filing.open_file(file);
    const bool in_lab = workspace.in_lab;
    const Box picture = in_lab ? lab_frame() : scene_frame();
    if (workspace.in_lab != in_lab) Window::wake();
    Window::draw_interface();
    follow_screenshot(picture);
    follow_recorder(current);
    if (std::exchange(desk_.wants_full_screen, false)) window_.set_full_screen(!window_.is_full_screen());
    window_.show();
    watching_ = !watch_ || !time || watch_(*time);
    const std::string title = in_lab ? desk_.lab->title() : workspace.setup().title;
    const bool edited = in_lab ? desk_.lab->edited() : workspace.page().edited();
    window_.set_title((edited ? "• " : "") + (title.empty() ? "Untitled" : title) + " – Phasor");
  }

  // These two return what a screenshot takes.
  Box lab_frame() {
    const Layout layout({.presenting = presenting_, .in_lab = true}, desk_.lesson);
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
      stage_->order_fractal(workspace, desk_.explorer, room);
      if (desk_.explorer.is_zooming()) Window::wake();
    }
    if (workspace.tab == tab && tab == kWavesTab) order_waves();
    return picture;
  }

  void order_waves() {
    const Projection& view = desk_.waves.views().front();
    stage_->order_waves(desk_.workspace, view.picture, view.part(), desk_.waves.pointed());
  }

  // Returns the simulated time of a new picture.
  std::optional<double> receive() {
    const Workspace& workspace = desk_.workspace;
    if (std::exchange(wants_cpu_, false)) {
      stage_.reset();
      backend_ = {choose_backend(Backend::cpu, 0).processor, "the GPU could not go on"};
      stage_ = std::make_unique<Stage>(backend_);
    }
    const Report* report = stage_->receive(desk_.workspace);
    if (!report) return std::nullopt;
    if (report->needs_rescue) rescue_.begin(report->notice);
    // At full speed, the solver must not stand idle while this frame is drawn.
    if (report->saturated && !holding_ && workspace.shows(kWavesTab)) order_waves();
    return report->waves.time;
  }

  // Returns the part of the room that it fills.
  Box draw_picture(Box room) {
    if (desk_.workspace.tab == kJuliaTab) {
      stage_->draw_fractal(desk_.workspace, room, window_.framebuffer());
    } else if (desk_.workspace.setup().waves()->relief) {
      stage_->draw_relief(room, desk_.waves.camera, window_.framebuffer());
    } else {
      const std::vector<Projection>& views = desk_.waves.views();
      stage_->draw_waves(views, window_.framebuffer());
      return {views.front().picture.low, views.back().picture.high};
    }
    return room;
  }

  void wave_panes(const Layout& layout, const WaveReport& report) {
    Workspace& workspace = desk_.workspace;
    bool& snap = desk_.filing.preferences.snap;
    workspace.dragging = false;
    if (!presenting_) tool_strip(layout.tools, desk_.waves.sketcher, desk_.waves.has_stopwatch, snap);
    edit_menu(desk_, desk_.waves.show(layout.picture, workspace, report, snap));
    if (!presenting_) timeline(layout.timeline, workspace, report);
    if (layout.plots.size().y <= 0) return;
    if (const waves::Curve* curve = plots(layout.plots, report, workspace, plot_memory_, presenting_))
      desk_.filing.ask_to_write("Save the plot's numbers", curve->name + ".csv", io::to_csv(*curve));
  }

  // Returns the room for the picture.
  Box interface() {
    Workspace& workspace = desk_.workspace;
    const Report& report = stage_->report(workspace.tab);
    const bool on_waves = workspace.tab == kWavesTab;
    // The picture must not shrink under a hand that is drawing the first monitor.
    if (!holding_) has_plots_ = on_waves && !workspace.setup().waves()->scene.monitors.empty();
    const Layout layout({presenting_, false, on_waves, on_waves && has_plots_}, desk_.lesson);
    const double seconds =
        desk_.recorder.is_recording() ? std::exchange(recorded_seconds_, 0) : std::min(0.1F, ImGui::GetIO().DeltaTime);
    if (!on_waves) desk_.explorer.advance(!holding_, seconds);
    read_keys(desk_);
    if (on_waves) {
      wave_panes(layout, report.waves);
    } else {
      desk_.explorer.large_pane(layout.picture, report.tally);
    }
    side_panel(layout.panel, workspace, presenting_ || desk_.lesson.is_open(), [&] {
      if (!on_waves) return desk_.explorer.controls(stage_->inset(), presenting_);
      presenting_ ? check_cards(workspace, report.waves)
                  : wave_controls(workspace, report.waves, desk_.waves.sketcher, desk_.detail);
    });
    surround(layout, report, stage_->status(workspace), on_waves ? desk_.waves.readout(workspace, report.waves) : "");
    return layout.picture;
  }

  // What every tab has: the bars, questions and notices.
  void surround(const Layout& layout, const Report& report, const Status& status, const std::string& readout) {
    if (layout.bottom.size().y > 0) bottom_bar(layout.bottom, desk_, report, status);
    presenting_ ? desk_.presenter.buttons(layout.presenter, desk_) : top_bar(layout.top, desk_, readout);
    desk_.lesson.show(layout.lesson);
    desk_.presenter.draw_marks({layout.picture.low, {layout.picture.high.x, layout.lesson.low.y}},
                               desk_.recorder.is_recording());
    key_list(desk_);
    desk_.gallery.show(desk_.filing);
    const bool recording = desk_.recorder.follow();
    desk_.filing.show();
    wants_cpu_ = !desk_.filing.is_asking() && rescue_.show(desk_.workspace, backend_.processor->is_cuda());
    const bool printing = desk_.explorer.follow_printer();
    waiting_on_time_ = show_notice(layout.picture, desk_.workspace.notice) || printing || recording ||
                       desk_.explorer.is_searching() || ImGui::GetIO().WantTextInput || screenshot_delay_ > 0 ||
                       since_pointer_moved_.seconds() < 1;
    if (ImGui::GetIO().MouseDelta != ImVec2()) since_pointer_moved_ = {};
  }

  void follow_presenter() {
    if (std::exchange(presenting_, desk_.presenter.is_on()) == desk_.presenter.is_on()) return;
    if (presenting_) was_full_screen_ = window_.is_full_screen();
    window_.set_full_screen(presenting_ || was_full_screen_, presenting_ ? desk_.presenter.display() : std::nullopt);
    desk_.waves.sketcher.choose(nullptr);
    desk_.workspace.selection.clear();
  }

  // Each frame of a recording lets time pass by just one frame's worth.
  void follow_recorder(bool current) {
    Recorder& recorder = desk_.recorder;
    if (!recorder.is_recording()) return stage_->owe(std::nullopt);
    if (!current || !recorder.wants_frame()) return;
    const glm::ivec2 size = window_.framebuffer();
    recorder.take(render::read_pixels({}, size, size), {size.x, size.y});
    stage_->owe(recorded_seconds_ = recorder.frame_seconds());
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
                              desk_.workspace.shows(kJuliaTab)
                                  ? io::to_png(pixels, {size.x, size.y}, desk_.explorer.still())
                                  : io::to_png(pixels, {size.x, size.y}));
    Window::wake();
  }

  Window window_;
  BackendChoice backend_;
  Desk desk_;
  std::unique_ptr<Stage> stage_ = std::make_unique<Stage>(backend_);
  Rescue rescue_;
  std::function<bool(double)> watch_;
  bool watching_ = true;
  bool wants_cpu_ = false;
  int screenshot_delay_ = 0;       // frames, so that the handles are gone from it
  double lab_seconds_ = HUGE_VAL;  // until the lab must be shown again
  bool waiting_on_time_ = false;
  bool holding_ = false;  // edits join one step of the history
  bool has_plots_ = false;
  engine::PlotMemory plot_memory_;
  bool presenting_ = false;
  bool was_full_screen_ = false;
  double recorded_seconds_ = 0;  // by which the explorer has yet to move
  Stopwatch since_pointer_moved_;
  Stopwatch since_wheel_;
};

}  // namespace

void open_window(const Opening& opening, BackendChoice backend) { Application(opening, std::move(backend)).run(); }

}  // namespace phasor::ui
