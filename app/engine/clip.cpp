#include "app/engine/clip.h"

#include "app/engine/wave_player.h"
#include "app/scene/files/video.h"

namespace phasor::engine {
namespace {

using document::Document;
using document::Setup;
using picture::Pixel;

// A clip has no plots. A monitor would only slow it, and restart a pulse at each step of a sweep.
Setup picture_only(Setup setup) {
  auto* waves = std::get_if<document::WaveSetup>(&setup.content);
  if (!waves) return setup;
  waves->scene.monitors.clear();
  waves->checks.clear();
  waves->settle = waves->settle && !waves->scene.only_pulses();
  if (waves->compared) waves->compared = std::make_shared<const Setup>(picture_only(*waves->compared));
  return setup;
}

std::vector<Pixel> wave_frame(const WavePlayer& player, const Setup& setup, const Clip& clip) {
  const std::vector<const Setup*> sides = setup.sides();
  return stacked(sides.size(), clip.size, [&](std::size_t side, picture::Size size) {
    return draw_waves(player.run(side), sides[side]->waves()->view, size);
  });
}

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

}  // namespace

Task<> write_clip(Processor& processor, Document scene, Clip clip, std::filesystem::path file) {
  auto setup = std::make_shared<const Setup>(picture_only(resolve(scene)));
  if (clip.zoom && setup->waves()) throw InputError("only a fractal can zoom");
  const auto cell =
      setup->waves() ? std::optional(document::RunningCell{setup->waves()->scene.plain_cell(), true}) : std::nullopt;
  const auto swept = [&](double share) { return picture_only(resolve(clip.sweep->applied(scene, share), cell)); };
  // So that a wrong value shows at once.
  if (clip.sweep) {
    swept(1);
    blaming("between the sweep's ends (add :N to take steps)", [&] { swept(1.0 / std::max(1, clip.frames() - 1)); });
  }
  require_memory(processor, clip.size);
  const std::unique_ptr<io::VideoWriter> video = io::start_video(file, clip.size, clip.frames_per_second);
  WavePlayer player(processor);
  picture::FractalPicture fractal(processor, 0);
  picture::MarkPainter painter;
  for (int frame = 0; frame < clip.frames(); ++frame) {
    const auto done = [&](double part) { return (frame + part) / clip.frames(); };
    const double share = clip.frames() > 1 ? frame / (clip.frames() - 1.0) : 1;
    if (clip.sweep) setup = std::make_shared<const Setup>(swept(share));
    std::vector<Pixel> pixels;
    if (setup->waves()) {
      const WaveOrder order{.setup = setup, .seconds = 1 / clip.frames_per_second, .exact = true};
      WaveReport unread;
      Task<> playing = player.proceed(order, unread);
      while (playing.advance()) co_yield done(0);
      playing.finish();
      pixels = wave_frame(player, *setup, clip);
    } else {
      document::FractalSetup request = fractal_at(*setup->fractal(), frame / clip.frames_per_second);
      request.size = clip.size;
      if (clip.zoom) zoom(request.scene, share);
      for (fractal.request(request); !fractal.finished(); fractal.work()) co_yield done(fractal.progress());
      pixels = fractal.pixels();
      add_marks(painter, request, pixels);
    }
    co_yield done(1);
    video->add(pixels);
  }
  video->finish();
  co_return {};
}

}  // namespace phasor::engine
