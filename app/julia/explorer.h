#pragma once

#include <memory>
#include <optional>

#include "app/julia/formula_editor.h"
#include "app/julia/fractal_edits.h"
#include "app/julia/gradient_editor.h"
#include "app/julia/julia_view.h"
#include "app/julia/landmark_finder.h"
#include "app/julia/mark_layer.h"
#include "app/julia/orbit_tool.h"
#include "app/shell/files/exporter.h"
#include "app/shell/files/file_dialogs.h"

namespace phasor::ui {

// The Julia tab: its two panes, its controls, and what moves by itself.
class Explorer {
 public:
  struct Picture {
    ImTextureID texture = 0;
    const fractal::FractalScene* scene = nullptr;  // null until there is a picture
  };

  Explorer(Workspace& workspace, Filing& filing, const BackendChoice& backend)
      : workspace_(workspace), filing_(filing), backend_(backend) {}

  // Once a frame, before the rest. `resting` is false in the middle of a gesture.
  void advance(bool resting, double seconds);
  void large_pane(Box box, const picture::FractalPicture::Tally& tally);
  // These two go into the current window.
  void controls(const Picture& inset, bool brief);
  void zoom_controls();
  // On any tab. Returns true while a picture is being saved.
  bool follow_printer() { return print_.follow(workspace_); }
  [[nodiscard]] bool is_printing() const { return static_cast<bool>(print_); }

  // The scene as it is now, with c and the palette as far as they have moved.
  [[nodiscard]] document::FractalSetup live() const;
  // The same as a document, for a picture to carry.
  [[nodiscard]] edit::Document still() const;
  [[nodiscard]] Box inset_box() const { return inset_box_; }
  [[nodiscard]] bool is_zooming() const { return large_.is_zooming() || small_.is_zooming() || finder_.is_flying(); }
  [[nodiscard]] bool is_searching() const { return finder_.is_searching(); }
  // True while edits should be undone together.
  [[nodiscard]] bool is_busy() const { return is_zooming() || formula_.is_typing(); }

  void zoom(double notches) { large_.zoom(notches); }
  void show_whole_set(bool inset);
  void swap_panes();
  void go(int steps);
  void add_bookmark();
  void toggle_travel();

 private:
  enum class Section { c, orbit, colour, formula, view, study };

  [[nodiscard]] const document::FractalSetup& setup() const { return *workspace_.setup().fractal(); }
  [[nodiscard]] RealPoint c() const;
  [[nodiscard]] std::optional<fractal::Travel> moving_route() const;
  // It ends any travel.
  void set_c(document::Node value);
  void go_to(document::Node place);
  JuliaView::Touch show_view(JuliaView& view, const Plane& plane, bool is_map);
  void draw_route(const Plane& map) const;
  void inset_pane(const Picture& picture);
  void sentence();
  [[nodiscard]] int limit() const {
    return setup().scene.limit_rises ? std::max(tally_.limit, setup().scene.iterations) : setup().scene.iterations;
  }

  void c_controls();
  void c_sliders();
  void travel_controls();
  void colour_controls();
  void view_controls();
  void study_controls();
  void bookmark_controls();
  void print_controls();

  Workspace& workspace_;
  Filing& filing_;
  const BackendChoice& backend_;
  JuliaView large_{false};
  JuliaView small_{true};
  Box inset_box_{};
  picture::FractalPicture::Tally tally_;  // of the large picture
  Section section_ = Section::c;
  OrbitTool orbit_;
  GradientEditor gradient_;
  FormulaEditor formula_;
  MarkLayer large_marks_;
  MarkLayer small_marks_;
  LandmarkFinder finder_;

  std::shared_ptr<edit::OpenedScene> origin_;
  edit::Trail trail_;
  std::optional<double> laps_;               // of c's route, while it moves
  double turns_ = 0;                         // of the palette
  std::optional<std::vector<Vec2>> stroke_;  // while a route is being drawn
  std::pair<int, RealPoint> described_;      // a power and c
  std::string description_;
  picture::Size print_size_{3840, 2160};
  PrintJob print_;
};

}  // namespace phasor::ui
