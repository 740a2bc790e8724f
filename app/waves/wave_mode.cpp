#include "app/waves/wave_mode.h"
#include <fmt/ranges.h>
#include <fstream>
#include "app/engine/figures.h"
#include "app/engine/sound/wav.h"
#include "app/scene/document/edits.h"
#include "app/scene/files/drawings.h"
#include "app/scene/files/pictures/formats.h"
#include "app/scene/files/png_scene.h"
#include "app/scene/files/scenes.h"
#include "app/scene/space/extrude.h"
#include "sim/core/text.h"

namespace phasor::ui {

std::optional<Mode::Offer> WaveMode::offer_new() { return offer_step({.scene = io::empty_scene()}, Arrival::opened); }

// Any picture is a drawing, but for a PNG that carries a scene.
std::optional<Mode::Offer> WaveMode::offer_file(const std::filesystem::path& file) {
  std::string start(4096, '\0');
  start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  if (!io::picture_format(start) ||
      (io::is_png(start) && io::scene_in_png(io::read_file(file, io::kLargestPng), file.string())))
    return {};
  const auto add = [drawing = io::read_drawing(file), name = file.stem().string()](edit::Document& document,
                                                                                   const edit::Setup& now) {
    return edit::Ids{edit::add_drawing(document, now, drawing, name)};
  };
  return Offer{false, [this, add] { workspace_.add(add); }};
}

// Where a lesson's step differs only in its sliders or its view, the waves carry on.
void WaveMode::open(const edit::Document& given, Arrival arrival) {
  edit::Document scene = given;
  open_for(scene, [&] { return services_.engine.processor()->is_cuda(); });
  bool follows_on = arrival != Arrival::opened && essence(scene.root) == essence(workspace_.now().document.root);
  if (follows_on) {
    const waves::Scene next = resolve(scene).waves()->scene;
    follows_on = !next.has_pulse() && next.domain == setup().scene.domain;
  }
  workspace_.open(scene, follows_on);
  playback_.playing = true;
}

void WaveMode::put_down_tools() {
  canvas_.sketcher.choose(nullptr);
  workspace_.selection.clear();
}

void WaveMode::open_in_three_dimensions() {
  services_.notices.attempt([&] {
    const auto [scene, left_out] = extruded(workspace_.now().document);
    services_.to_open = scene;
    if (!left_out.empty())
      services_.notices.say(fmt::format("Left out of the 3D scene: {}.", fmt::join(left_out, ", ")));
  });
}

void WaveMode::begin_frame(bool shown) {
  if (!viewport_.receive(larger_cells("They take a quarter of the memory (Enter)"))) return;
  if (ordered_figure_) finish_figure();
  // At full speed, the solver must not stand idle while this frame is drawn.
  if (shown && viewport_.report().saturated && !holding_) order_picture();
  ++frames_;
  if (since_count_.seconds() < 1) return;
  // After a pause there is no rate to tell.
  const double rate = std::exchange(frames_, 0) / since_count_.seconds();
  frame_rate_ = since_count_.seconds() < 2 ? rate : 0;
  since_count_ = {};
}

Box WaveMode::frame(const Layout& layout) {
  const bool presenting = services_.showing.presenting;
  const WaveReport& report = viewport_.report();
  const Box room = layout.room;
  const bool plots = has_plots();
  const float height = layout.bottom.low.y - room.low.y;
  const float line = room.high.y - (presenting ? 0 : std::round(px(24)));
  // A band diagram or a radar's scan matters as much as the picture.
  const bool is_tall = std::ranges::any_of(setup().scene.monitors, &waves::Monitor::as<waves::BandsMonitor>) ||
                       (!setup().plot_against.empty() && setup().plot_reading.ends_with(".scan"));
  const float usual = std::clamp(height * (presenting ? 0.24F : 0.27F), px(120), px(240));
  const float divide = line - (plots ? std::round(is_tall ? std::max(usual, 0.42F * height) : usual) : 0);
  const Box picture{room.low, {room.high.x, std::max(room.low.y + 1, divide)}};

  if (!presenting)
    tool_strip(layout.tools, setup().scene.domain.wave, canvas_.sketcher, canvas_.has_stopwatch,
               services_.preferences.snap);
  const bool asks_for_menu = canvas_.show(picture, workspace_, report, services_.preferences.snap, shows_theory());
  action_menu(actions(), asks_for_menu);
  if (!presenting) timeline({{room.low.x + 1, line}, {room.high.x - 1, room.high.y - 1}}, playback_, report);
  if (const auto request =
          plots ? show_plots({{room.low.x + 1, divide}, {room.high.x - 1, line}}, report, listener_.probe())
                : std::nullopt)
    answer(*request);
  return draw_picture(picture);
}

void WaveMode::answer(const PlotRequest& request) {
  using For = PlotRequest::For;
  const figure::Plot& plot = *request.plot;
  if (request.what == For::listening) listener_.toggle(plot.probe, workspace_);
  if (request.what == For::mode) show_mode(plot.curve, request.sample);
  if (request.what != For::wav || services_.exporter.is_busy()) return;
  const auto save = [this, scene = setup().scene, probe = plot.probe](const std::filesystem::path& file) {
    services_.exporter.start(services_.engine.processor()->backend(), file, [=](Processor& processor) {
      return engine::write_wav(processor, scene, probe, engine::kUsualWavSeconds, file);
    });
  };
  services_.dialogs.picker.ask_to_save("Save the sound", as_file_name(plot.curve.name + ".wav"), save);
}

void WaveMode::show_mode(const waves::Curve& bands, std::size_t sample) {
  using Bands = waves::BandsMonitor;
  const std::vector<double>& frequencies = bands.y[Bands::kModeFrequency].values;
  const double frequency = frequencies[sample];
  if (!(frequency > 0)) return;
  double apart = frequency;
  for (std::size_t i = 0; i < frequencies.size(); ++i) {
    if (bands.x.values[i] == bands.x.values[sample] && frequencies[i] != frequency)
      apart = std::min(apart, std::abs(frequencies[i] - frequency));
  }
  const auto number = [&](Bands::PlotColumn column) {
    return document::scalar(format_quantity(bands.y[column].values[sample], kNumber, 6));
  };
  const document::ModeKeys& key = schema().mode;
  const auto monitor = std::ranges::find(setup().scene.monitors, bands.name, &waves::Monitor::name);
  workspace_.begin_step();
  workspace_.set(fmt::format("monitor.{}.{}", monitor - setup().scene.monitors.begin(), key.self.key),
                 document::table({{key.k.key, document::list({number(Bands::kWaveX), number(Bands::kWaveY)})},
                                  {key.frequency.key, document::scalar(format_quantity(frequency, kFrequency, 5))},
                                  {key.apart.key, document::scalar(format_quantity(apart, kFrequency, 2))}}));
}

// With its zoom.
io::Step WaveMode::as_step() const {
  edit::Document scene = workspace_.now().document;
  const Viewpoint& viewpoint = canvas_.viewpoint;
  const document::ViewKeys& view = schema().view;
  if (viewpoint == Viewpoint::of(setup())) return {.scene = scene};
  const Vec2 size = setup().scene.domain.size;
  const auto metres = [](double value) { return document::scalar(format_quantity(value, kLength)); };
  set_value(scene, view.zoom, document::scalar(format_quantity(viewpoint.magnification, kNumber)));
  set_value(scene, view.center,
            document::list({metres(viewpoint.centre.x * size.x), metres(viewpoint.centre.y * size.y)}));
  return {.scene = scene};
}

// Until a new picture comes, the last one moves with the view.
Box WaveMode::draw_picture(Box room) const {
  const std::optional<engine::WaveOrder>& painted = viewport_.painted();
  const std::vector<Projection>& views = canvas_.views();
  if (!painted || viewport_.report().failed) return room;
  if (setup().relief) {
    // Crests of about half a wavelength look like waves; an intensity has broad hills, and can stand taller.
    const document::WaveSetup& shown = *painted->setup->waves();
    const Vec2 size = shown.scene.domain.size;
    const double wavelength = nominal_wavelength(shown.scene) / std::max(size.x, size.y);
    const double height = shown.view.shows_field() ? std::clamp(1.4 * wavelength, 0.03, 0.3) : 0.2;
    relief_.draw(viewport_.texture(), static_cast<float>(height), canvas_.camera, in_framebuffer(room),
                 framebuffer_size());
    return room;
  }
  const std::size_t runs = painted->setup->sides().size();
  for (std::size_t side = 0; side < std::min(runs, views.size()); ++side) {
    const Box own = to_imgui(views[side].place_of(painted->part));
    const Box picture = to_imgui(views[side].picture);
    const ImVec2 down{0, own.size().y};
    const Box all{own.low - down * static_cast<float>(side), own.high + down * static_cast<float>(runs - 1 - side)};
    const Box clip{{picture.low.x, std::max(picture.low.y, own.low.y)},
                   {picture.high.x, std::min(picture.high.y, own.high.y)}};
    flat_.draw(viewport_.texture(), in_framebuffer(all), in_framebuffer(clip), framebuffer_size());
  }
  return to_imgui(Bounds{views.front().picture.low, views.back().picture.high});
}

double WaveMode::end_frame(bool shown) {
  holding_ = shown && (ImGui::IsMouseDown(ImGuiMouseButton_Left) || is_nudging());
  const bool changed = commit();
  if (shown) order_picture();
  const Backend backend = services_.engine.processor()->backend();
  sweep_.follow(workspace_, backend, holding_);
  listener_.follow(workspace_, backend, shown && playback_.playing);
  if (changed) return 0;
  if (sweep_.is_busy() || listener_.is_busy()) return engine::job_interval() / 4;
  return shown && detail_.is_checking() ? engine::job_interval() : HUGE_VAL;
}

// If the engine is free and anything has changed.
void WaveMode::order_picture() {
  if (viewport_.busy()) return;
  const Projection& view = canvas_.views().front();
  const double seconds = services_.showing.take_seconds(std::exchange(since_order_, {}).seconds());
  engine::WaveOrder next{.setup = workspace_.now().setup,
                         .start = start(),
                         .seconds = playback_.playing && !playback_.scrubbing ? seconds : 0,
                         .steps = std::exchange(playback_.steps, 0),
                         .time = std::exchange(playback_.time, std::nullopt),
                         .exact = services_.showing.owed_seconds.has_value(),
                         .dragging = canvas_.is_dragging(),
                         .light = is_light_theme(),
                         .room = pixels_in(to_imgui(view.picture)),
                         .part = view.part(),
                         .pointer = canvas_.pointed()};
  if (wanted_figure_) {
    const Projection& printed =
        ordered_figure_.emplace(figure_layout(*next.setup, wanted_figure_->first)).views.front();
    next.print = printed.pixels();
    next.printed_part = printed.part();
  }
  const engine::WaveOrder& last = viewport_.ordered();
  const WaveReport& report = viewport_.report();
  const bool changed = next.setup != last.setup || next.start != last.start;
  const bool reframed = next.room != last.room || next.part != last.part || next.pointer != last.pointer ||
                        last.dragging != next.dragging || last.light != next.light;
  const bool moving = next.seconds > 0 || next.steps != 0 || next.time || report.unfinished || report.saturated;
  if (changed || wanted_figure_ || ((moving || reframed) && !report.failed)) viewport_.submit(next);
}

bool WaveMode::is_current() const {
  return services_.showing.owed_seconds.value_or(0) == 0 && !(viewport_.busy() && viewport_.ordered().seconds > 0);
}

Mode::Status WaveMode::status() const {
  Status status = viewport_.status(viewport_.report().cells);
  if (playback_.playing && frame_rate_ > 0) status.text += fmt::format("  ·  {:.0f} fps", frame_rate_);
  status.pointed = canvas_.readout(workspace_, viewport_.report());
  return status;
}

}  // namespace phasor::ui
