#include "app/engine/clip.h"

#include <fmt/format.h>
#include "app/engine/figures.h"
#include "app/engine/space_pictures.h"
#include "app/engine/wave_player.h"
#include "app/scene/editing/comparison.h"
#include "app/scene/files/video.h"

namespace phasor::engine {
namespace {

using document::Document;
using document::Setup;
using picture::Pixel;

// A bare clip has no plots. A monitor would only slow it, and restart a pulse at each step of a sweep.
Setup for_clip(Setup setup, const Clip& clip) {
  auto* waves = std::get_if<document::WaveSetup>(&setup.content);
  if (!waves) return setup;
  if (!clip.as_figure) waves->scene.monitors.clear();
  if (!clip.as_figure) waves->checks.clear();
  waves->settle = waves->settle && (!waves->scene.only_pulses() || (clip.as_figure && clip.sweep));
  if (waves->compared) waves->compared = std::make_shared<const Setup>(for_clip(*waves->compared, clip));
  return setup;
}

std::string swept_text(const Clip& clip, const Setup& setup, double share) {
  if (!clip.sweep) return "";
  const std::string& key = clip.sweep->key;
  const auto slider = std::ranges::find_if(
      setup.sliders, [&](const document::Slider& each) { return each.name == key || each.path + ".value" == key; });
  const bool named = slider != setup.sliders.end();
  return fmt::format(
      "{}: {}", named ? slider->label : key,
      format_quantity(clip.sweep->value_at(share), named ? slider->value.dimension : clip.sweep->dimension, 3));
}

// Makes the frames of a wave scene's clip.
struct WaveFrames {
  const Clip& clip;
  WavePlayer player;
  SpacePlayer space;
  std::shared_ptr<const figure::Plot> sweep{};
  figure::PlotMemory memory{};

  Task<> play(const WaveOrder& order, WaveReport& report) {
    const document::SpaceSetup* own = order.setup->space();
    return own ? space.play(*order.setup, order.seconds * own->flat.speed / own->scene.frequency())
               : player.proceed(order, report);
  }

  std::vector<Pixel> bare(const Setup& setup) {
    if (setup.space()) return space.print(setup, clip.size);
    const std::vector<const Setup*> sides = setup.sides();
    return stacked(sides.size(), clip.size, [&](std::size_t side, picture::Size size) {
      return draw_waves(player.run(side), sides[side]->waves()->view, size, figure::Viewpoint::of(*setup.waves()));
    });
  }

  figure::Figure flat_figure(const Document& scene, const std::shared_ptr<const Setup>& setup) {
    const document::WaveSetup& own = *setup->waves();
    figure::Figure frame{.layout = {{clip.size, clip.light}, *setup, figure::Viewpoint::of(own), count_plots(*setup)},
                         .setup = setup,
                         .run_names = edit::run_names(scene, *setup),
                         .theory = own.show_theory};
    const figure::Projection& view = frame.layout.views.front();
    frame.runs =
        player.observe({.setup = setup, .light = clip.light, .print = view.pixels(), .printed_part = view.part()}, 1);
    return frame;
  }

  std::vector<Pixel> as_figure(const Document& scene, const std::shared_ptr<const Setup>& setup, double share) {
    figure::Figure frame =
        setup->space() ? space_figure(space, setup, {clip.size, clip.light}) : flat_figure(scene, setup);
    frame.swept = swept_text(clip, *setup, share);
    if (sweep) {
      figure::Plot marked = *sweep;
      marked.marks = {setup->scope.values.at(setup->any_waves()->plot_against).value};
      sweep = std::make_shared<const figure::Plot>(std::move(marked));
    }
    frame.plots = memory.show(frame.runs, sweep, frame.theory, share * clip.seconds);
    return to_pixels(frame.layout.style, [&](figure::Page& page) { draw_figure(page, frame); });
  }
};

// The height falls by the same factor in each frame, and the view's centre drifts to the middle of the picture.
void zoom(fractal::FractalScene& scene, double share) {
  const fractal::FractalScene whole = document::whole_view(scene);
  if (share >= 1 || scene.height >= whole.height) return;
  const Real shrink = shrink_after((whole.height / scene.height).log2() * share);
  scene.center = scene.center.moved(whole.center.steps_from(scene.center, 1), shrink * shrink * (1 - share));
  scene.height = whole.height * shrink;
  if (scene.limit_rises) scene.iterations = fractal::first_limit(scene.height);
}

document::FractalSetup fractal_at(document::FractalSetup setup, double seconds) {
  if (setup.travel && setup.moving && !setup.scene.mandelbrot) {
    const Vec2 c =
        setup.travel->at(setup.travel->nearest_to(setup.scene.c.rounded()) + seconds / setup.travel->seconds);
    setup.scene.c = {c.x, c.y};
  }
  setup.look.shading.offset += static_cast<float>(std::remainder(setup.cycle * seconds, 1));
  return setup;
}

Setup fractal_frame(Setup setup, const Clip& clip, int frame, double share) {
  auto& request = std::get<document::FractalSetup>(setup.content);
  request = fractal_at(request, frame / clip.frames_per_second);
  request.size = clip.size;
  if (clip.zoom) zoom(request.scene, share);
  return setup;
}

}  // namespace

Task<> write_clip(Processor& processor, Document scene, Clip clip, std::filesystem::path file) {
  auto setup = std::make_shared<const Setup>(for_clip(resolve(scene), clip));
  if (clip.zoom && !setup->fractal()) throw InputError("only a fractal can zoom");
  const auto swept = [&](double share) {
    const auto running =
        setup->any_waves() ? std::optional(document::RunningCell::of(setup->any_waves()->scene, true)) : std::nullopt;
    return for_clip(resolve(clip.sweep->applied(scene, share), running), clip);
  };
  // So that a wrong value shows at once.
  if (clip.sweep) {
    swept(1);
    blaming("between the sweep's ends (add :N to take steps)", [&] { swept(1.0 / std::max(1, clip.frames() - 1)); });
  }
  require_memory(processor, clip.size);
  const std::unique_ptr<io::VideoWriter> video = io::start_video(file, clip.size, clip.frames_per_second);
  WaveFrames frames{clip, WavePlayer(processor), SpacePlayer(processor)};
  if (clip.as_figure && setup->any_waves()) {
    Task<std::shared_ptr<const figure::Plot>> sweeping = finished_sweep(processor.backend(), scene);
    while (sweeping.advance()) co_yield 0;
    frames.sweep = sweeping.finish();
  }
  picture::FractalPicture fractal(processor, 0);
  picture::MarkPainter painter;
  for (int frame = 0; frame < clip.frames(); ++frame) {
    const auto done = [&](double part) { return (frame + part) / clip.frames(); };
    const double share = clip.frames() > 1 ? frame / (clip.frames() - 1.0) : 1;
    if (clip.sweep) setup = std::make_shared<const Setup>(swept(share));
    std::vector<Pixel> pixels;
    if (setup->any_waves()) {
      const WaveOrder order{.setup = setup, .seconds = 1 / clip.frames_per_second, .exact = true};
      WaveReport unread;
      Task<> playing = frames.play(order, unread);
      while (playing.advance()) co_yield done(0);
      playing.finish();
      pixels = clip.as_figure ? frames.as_figure(clip.sweep ? clip.sweep->applied(scene, share) : scene, setup, share)
                              : frames.bare(*setup);
    } else {
      const Setup now = fractal_frame(*setup, clip, frame, share);
      Task<std::vector<Pixel>> painting = paint_fractal(fractal, painter, *now.fractal());
      while (painting.advance()) co_yield done(painting.progress());
      pixels = painting.finish();
      const auto label = [&](figure::Page& page) {
        draw_fractal_figure(page, now, pixels, clip.size, swept_text(clip, now, share));
      };
      if (clip.as_figure) pixels = figure::to_pixels({clip.size}, label);
    }
    co_yield done(1);
    video->add(pixels);
  }
  video->finish();
  co_return {};
}

}  // namespace phasor::engine
