#pragma once

#include "app/engine/wave_player.h"
#include "app/figure/figure.h"
#include "app/shell/run_mode.h"
#include "app/waves/detail_controls.h"
#include "app/waves/listener.h"
#include "app/waves/wave_canvas.h"
#include "app/waves/wave_panels.h"
#include "render/relief_view.h"

namespace phasor::ui {

// The Waves tab.
class WaveMode final : public RunMode {
 public:
  WaveMode(Services& services, const edit::Document& first) : RunMode(services, "waves", first) {}

  // Of the picture that is shown.
  [[nodiscard]] double simulated_time() const { return viewport_.report().time; }

  // As the button beside that slider does.
  void plot_against(const std::string& slider) { workspace_.set(schema().view.plot_against, document::words(slider)); }
  [[nodiscard]] bool is_sweeping() const { return sweep_.is_busy(); }

  [[nodiscard]] Traits traits() const override { return {"Waves", "Light, radio, sound, ripples and strings", true}; }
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
  void controls() override;
  [[nodiscard]] bool shows(const edit::Document& scene) const override {
    return !is_fractal(scene) && !is_spatial(scene);
  }
  void open(const edit::Document& given, Arrival arrival) override;

  [[nodiscard]] const document::WaveSetup& setup() const { return *workspace_.setup().waves(); }
  void order_picture();
  void answer(const PlotRequest& request);
  // That of a dot on a band diagram.
  void show_mode(const waves::Curve& bands, std::size_t sample);
  // These two are in wave_figure.cpp, with export_figure().
  [[nodiscard]] figure::FigureLayout figure_layout(const document::Setup& setup, picture::Size size) const;
  void finish_figure();
  // Returns the part of the room that it fills.
  [[nodiscard]] Box draw_picture(Box room) const;
  void open_in_three_dimensions();
  void add_selection_actions(Actions& all);

  WaveCanvas canvas_;
  DetailControls detail_;
  Listener listener_;
  std::optional<std::pair<picture::Size, std::filesystem::path>> wanted_figure_;
  std::optional<figure::FigureLayout> ordered_figure_;
  render::ReliefView relief_;
  Viewport<engine::WavePlayer> viewport_{services_};
  Stopwatch since_order_;
  Stopwatch since_count_;
  int frames_ = 0;
  double frame_rate_ = 0;
};

}  // namespace phasor::ui
