#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/results.h"
#include "app/engine/clip.h"
#include "app/engine/figures.h"
#include "app/engine/sound/wav.h"
#include "app/engine/space_pictures.h"
#include "app/scene/files/places/places.h"
#include "app/scene/files/png.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/video.h"
#include "sim/core/errors.h"
#include "sim/core/platform/process.h"
#include "sim/core/text.h"

namespace phasor::cli {
namespace {

using picture::Size;

// Takes a run to the end of the scene's duration.
void simulate(waves::Run& run) {
  const std::int64_t steps = run.grid().steps_in(run.scene().duration);
  warn("phasor", run.warnings());
  for (Progress progress("simulating"); run.step() < steps;) {
    run.advance(std::min<std::int64_t>(steps - run.step(), waves::kBatchSteps));
    progress.show(static_cast<double>(run.step()) / static_cast<double>(steps));
  }
}

void print_waves(Processor& processor, const document::Setup& setup, Size size, const std::string& file) {
  const std::vector<const document::Setup*> sides = setup.sides();
  const auto pixels = engine::stacked(sides.size(), size, [&](std::size_t side, Size own) {
    const document::WaveSetup& waves = *sides[side]->waves();
    waves::Run run(processor, waves.scene);
    waves.view.prepare(run);
    simulate(run);
    return engine::draw_waves(run, waves.view, own, figure::Viewpoint::of(*setup.waves()));
  });
  io::write_file(file, io::to_png(pixels, size));
}

// The scene's own limit, or the one that a small picture of it rises to.
int limit_of(Processor& processor, const fractal::FractalScene& scene) {
  if (!scene.limit_rises) return scene.iterations;
  constexpr picture::Size kSmall{128, 72};
  const Buffer<std::int32_t> counts(processor, kSmall.pixels());
  fractal::Job job = fractal::make_job(scene, kSmall.width, kSmall.height);
  job.counts = counts.data();
  fractal::Iterator iterator(processor);
  iterator.start(scene, job, careful_precision(scene, kSmall.height));
  iterator.finish();
  return iterator.limit();
}

void write_place(const document::Setup& setup, const Options& options) {
  if (!setup.fractal()) throw InputError("only a fractal can be written as a .kfr");
  fractal::FractalScene scene = setup.fractal()->scene;
  scene.iterations = limit_of(*choose_backend(options.backend, options.threads).processor, scene);
  io::write_file(options.output, io::to_kfr(scene, setup.fractal()->look.ramp));
  fmt::print(stderr, "wrote {}\n", options.output);
}

void write_sound(const document::Setup& setup, const Options& options) {
  const waves::Scene* scene = setup.waves() ? &setup.waves()->scene : nullptr;
  if (!scene || scene->domain.wave != waves::Wave::sound)
    throw InputError("only a scene whose domain.wave is \"sound\" can be written as a .wav");
  const auto probe = std::ranges::find_if(scene->monitors, &waves::Monitor::as<waves::ProbeMonitor>);
  if (probe == scene->monitors.end())
    throw InputError("a .wav is what the first probe hears, and this scene has none; add one");
  const BackendChoice backend = choose_backend(options.backend, options.threads);
  Task<> task = engine::write_wav(*backend.processor, *scene, probe->id,
                                  options.seconds.value_or(engine::kUsualWavSeconds), options.output);
  for (Progress progress("simulating"); task.advance();) progress.show(task.progress());
  task.finish();
  fmt::print(stderr, "wrote {}\n", options.output);
}

Size usual_video_size(Size picture, bool gif) {
  const double zoom = std::min(1.0, (gif ? 640.0 : 1920.0) / std::max(picture.width, picture.height));
  const auto even = [&](int side) { return std::max(2, 2 * static_cast<int>(side * zoom / 2 + 1e-6)); };
  return {even(picture.width), even(picture.height)};
}

engine::Clip clip_for(const Options& options, const document::Setup& setup, Size size) {
  engine::Clip clip{.size = size, .zoom = options.zoom, .as_figure = options.figure, .light = options.light};
  clip.seconds = options.seconds.value_or(clip.seconds);
  clip.frames_per_second = options.frames_per_second.value_or(io::is_gif_file(options.output) ? 25 : 30);
  if (!options.sweep.empty())
    clip.sweep =
        blaming("--sweep " + in_quotes(options.sweep), [&] { return io::parse_variation(options.sweep, setup.scope); });
  const document::FractalSetup* fractal = setup.fractal();
  if (fractal && !clip.sweep && !clip.zoom && fractal->cycle == 0 && (!fractal->moving || fractal->scene.mandelbrot))
    warn("phasor", {"nothing moves in this clip; add --zoom, --sweep, or --set travel.path=cardioid"});
  return clip;
}

bool ends_in(const Options& options, const char* extension) {
  return same_word(std::filesystem::path(options.output).extension().string(), extension);
}

void check_options(const Options& options) {
  const bool video = io::is_video_file(options.output);
  const bool still = ends_in(options, ".png") || ends_in(options, ".svg");
  const bool sound = ends_in(options, ".wav");
  if (!video && !still && !sound && !ends_in(options, ".kfr") && !ends_in(options, ".html"))
    throw InputError(fmt::format(
        "-o {}: the name must end in .png, .svg, .mp4, .gif, .wav or .html, or for a fractal's place in .kfr",
        options.output));
  if (!video && ((options.seconds && !sound) || options.frames_per_second || options.zoom || !options.sweep.empty()))
    throw InputError("--seconds, --fps, --sweep and --zoom are for a .mp4 or a .gif");
  if (ends_in(options, ".html") ? !options.size.empty() : options.embed)
    throw InputError("--embed is only for a .html, and --size is not");
  if (options.figure && !video && !still) throw InputError("--figure is for a .png, a .svg, a .mp4 or a .gif");
  if (options.light && !options.figure && !ends_in(options, ".svg")) throw InputError("--light is for a --figure");
}

}  // namespace

void render(const Options& options) {
  constexpr Size kSlide{1920, 1080};
  check_options(options);
  if (ends_in(options, ".html")) return write_page(options);
  const std::filesystem::path output(options.output);
  const bool video = io::is_video_file(output);
  const bool as_figure = options.figure || engine::is_svg_file(output);
  const std::optional<Size> asked = parse_size(options.size);
  const document::Document document = load_scene(options.scene, options);
  const document::Setup setup = resolve_aloud(document);
  if (ends_in(options, ".kfr")) return write_place(setup, options);
  if (ends_in(options, ".wav")) return write_sound(setup, options);
  const Size natural = setup.fractal() ? setup.fractal()->size
                                       : (as_figure || setup.space() ? kSlide : engine::natural_size(*setup.waves()));
  const Size size = asked.value_or(video ? usual_video_size(natural, io::is_gif_file(output)) : natural);
  const engine::Clip clip = video ? clip_for(options, setup, size) : engine::Clip();
  picture::FractalPicture::Tally tally;
  {
    std::optional<Interruption> interruption;
    if (video) interruption.emplace();
    const BackendChoice backend = choose_backend(options.backend, options.threads);
    engine::require_memory(*backend.processor, size);
    io::require_writable(output);
    Progress progress(video || setup.any_waves() ? "rendering" : "iterating");
    const auto follow = [&]<class Result>(Task<Result> task) {
      for (; task.advance(); progress.show(task.progress())) {
        if (Interruption::has_come()) return Result();
      }
      return task.finish();
    };
    if (video) {
      follow(write_clip(*backend.processor, document, clip, output));
    } else if (setup.space()) {
      follow(engine::print_space(*backend.processor, document, {size, options.light}, as_figure, output));
    } else if (setup.waves() && as_figure) {
      follow(engine::write_figure(*backend.processor, document, {size, options.light}, output));
    } else if (setup.waves()) {
      print_waves(*backend.processor, setup, size, options.output);
    } else {
      tally = follow(engine::print_fractal(*backend.processor, document, size, output, as_figure));
    }
  }
  tell_of_undecided(tally);
  fmt::print(stderr, "wrote {} ({}x{})\n", options.output, size.width, size.height);
}

}  // namespace phasor::cli
