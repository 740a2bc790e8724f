#pragma once

#include "app/engine/space_player.h"
#include "app/shell/run_mode.h"
#include "app/space/space_canvas.h"

namespace phasor::ui {

// The 3D tab.
class SpaceMode final : public RunMode {
 public:
  SpaceMode(Services& services, const edit::Document& first) : RunMode(services, "space", first) {
    canvas_.orbit = setup().view.orbit;
  }

  // Of the picture that is shown.
  [[nodiscard]] double simulated_time() const { return viewport_.report().time; }

  [[nodiscard]] Traits traits() const override { return {"3D", "Light and radio in three dimensions", true}; }
  void begin_frame(bool shown) override;
  double end_frame(bool shown) override;
  Box frame(const Layout& layout) override;
  void bottom_controls() override { transport(workspace_, playback_, viewport_.report()); }
  Actions actions() override;
  [[nodiscard]] Status status() const override;
  [[nodiscard]] bool is_current() const override;
  void put_down_tools() override;
  [[nodiscard]] io::Step as_step() const override;
  void export_figure(picture::Size size, const std::filesystem::path& file) override;
  std::optional<Offer> offer_new() override;
  std::optional<Offer> offer_file(const std::filesystem::path& file) override;

 private:
  // It is in space_controls.cpp.
  void controls() override;
  [[nodiscard]] bool shows(const edit::Document& scene) const override { return is_spatial(scene); }
  void open(const edit::Document& given, Arrival arrival) override;

  [[nodiscard]] const document::SpaceSetup& setup() const { return *workspace_.setup().space(); }
  void order_picture();
  void duplicate();

  SpaceCanvas canvas_;
  Viewport<engine::SpacePlayer> viewport_{services_};
  picture::Size room_{1, 1};
  int openings_ = 0;  // of the workspace, when the orbit was taken from its scene
  Stopwatch since_order_;
  double frame_seconds_ = 0;
};

}  // namespace phasor::ui
