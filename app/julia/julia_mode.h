#pragma once

#include <memory>
#include <optional>

#include "app/engine/fractal_player.h"
#include "app/julia/formula_editor.h"
#include "app/julia/fractal_edits.h"
#include "app/julia/gradient_editor.h"
#include "app/julia/julia_view.h"
#include "app/julia/landmark_finder.h"
#include "app/julia/mark_layer.h"
#include "app/julia/orbit_tool.h"
#include "app/shell/scene_mode.h"

namespace phasor::ui {

// The Julia tab: its two panes, its controls, and what moves by itself.
class JuliaMode final : public SceneMode {
 public:
  JuliaMode(Services& services, const edit::Document& first) : SceneMode(services, "julia", first) {}

  [[nodiscard]] Traits traits() const override { return {"Julia", "Julia sets of z² + c"}; }
  void begin_frame(bool shown) override;
  double end_frame(bool shown) override;
  Box frame(const Layout& layout) override;
  void bottom_controls() override;
  Actions actions() override;
  [[nodiscard]] Status status() const override;
  [[nodiscard]] bool is_current() const override;
  std::optional<Offer> offer_file(const std::filesystem::path& file) override;
  [[nodiscard]] std::vector<ClipOffer> clips() const override;
  [[nodiscard]] std::optional<edit::Document> pictured_scene() const override { return still(); }

 private:
  enum class Section { c, orbit, colour, formula, view, study };

  void controls() override;
  [[nodiscard]] bool shows(const edit::Document& scene) const override { return is_fractal(scene); }
  [[nodiscard]] document::Node essence(document::Node root) const override;

  void advance(double seconds);
  void order_picture();
  // The scene as it is now, with c and the palette as far as they have moved.
  [[nodiscard]] document::FractalSetup live() const;
  // The same as a document, for a picture to carry.
  [[nodiscard]] edit::Document still() const;
  [[nodiscard]] bool is_zooming() const { return large_.is_zooming() || small_.is_zooming() || finder_.is_flying(); }
  [[nodiscard]] bool is_refining() const { return picture_.report().unfinished || inset_.report().unfinished; }
  [[nodiscard]] const picture::FractalPicture::Tally& tally() const { return picture_.report().tally; }
  void show_whole_set(bool inset);
  void swap_panes();
  void go(int steps);
  void add_bookmark();
  void toggle_travel();
  [[nodiscard]] const document::FractalSetup& setup() const { return *workspace_.setup().fractal(); }
  [[nodiscard]] RealPoint c() const;
  [[nodiscard]] std::optional<fractal::Travel> moving_route() const;
  // It ends any travel.
  void set_c(document::Node value);
  void go_to(document::Node place);
  JuliaView::Touch show_view(JuliaView& view, const Plane& plane, bool is_map);
  void draw_route(const Plane& map) const;
  void large_pane(Box box);
  void inset_pane();
  void sentence();
  [[nodiscard]] int limit() const {
    return setup().scene.limit_rises ? std::max(tally().limit, setup().scene.iterations) : setup().scene.iterations;
  }

  void c_controls();
  void c_sliders();
  void travel_controls();
  void colour_controls();
  void view_controls();
  void study_controls();
  void bookmark_controls();
  void print_controls();

  Viewport<engine::FractalPlayer> picture_{services_};
  Viewport<engine::FractalPlayer> inset_{services_};
  int since_inset_ = 0;  // orders
  Stopwatch since_wheel_;
  JuliaView large_{false};
  JuliaView small_{true};
  Box box_{};
  Box inset_box_{};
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
};

}  // namespace phasor::ui
