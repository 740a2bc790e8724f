#include <fmt/format.h>

#include "app/cli/bench_cases.h"
#include "app/engine/fractal_player.h"
#include "app/julia/fractal_edits.h"
#include "app/scene/editing/workspace.h"
#include "app/scene/files/scenes.h"
#include "sim/fractal/fate.h"

namespace phasor::cli {
namespace {

using fractal::Precision;

picture::Size usual_size(const Processor& processor) { return processor.is_cuda() ? kUltraHd : kFullHd; }

std::string named(std::string_view what, picture::Size size) {
  return fmt::format("{} {}x{}", what, size.width, size.height);
}

fractal::FractalScene classic_scene() {
  return {.c = {-0.8, 0.156}, .height = 3, .iterations = 2000, .escape_radius = 31.62};
}

double milliseconds(Processor& processor, const fractal::FractalScene& scene, const fractal::Job& job,
                    Precision precision) {
  fractal::Iterator iterator(processor);
  return 1e3 * median_seconds(processor, [&] {
           iterator.start(scene, job, precision);
           iterator.finish();
         });
}

double smooth_milliseconds(Processor& processor, const fractal::FractalScene& scene, picture::Size size,
                           Precision precision) {
  const Buffer<float> smooth(processor, size.pixels());
  fractal::Job job = make_job(scene, size.width, size.height);
  job.smooth = smooth.data();
  return milliseconds(processor, scene, job, precision);
}

}  // namespace

Comparison compare_julia(Processor& gpu) {
  constexpr int kLaunches = 20;
  const Buffer<std::int32_t> counts(gpu, kUltraHd.pixels());
  fractal::Job job = make_job(classic_scene(), kUltraHd.width, kUltraHd.height);
  job.counts = counts.data();
  const Buffer<int> undecided(gpu, kUltraHd.pixels());  // a launch leaves under a hundredth of them
  Buffer<int> undecided_count(gpu, 1);
  job.undecided = {undecided.data(), undecided_count.data()};
  const auto time = [&](bool plain) {
    return 1e3 / kLaunches * median_seconds(gpu, [&] {
             undecided_count.reset(1);
             if constexpr (kCudaBuilt) {
               for (int i = 0; i < kLaunches; ++i)
                 plain ? iterate_with_a_block_per_pixel(gpu, job) : iterate_on_gpu(gpu, job, Precision::single);
             }
           });
  };
  const double unrolled = time(false);
  const double plain = time(true);
  return {named("julia", kUltraHd), kMilliseconds, unrolled, "one block per pixel", plain};
}

Comparison compare_deep_view(Processor& processor) {
  constexpr int kSampled = 16;  // rows and columns, for the baseline
  document::FractalRequest request = *resolve(io::load_built_in("deep-100")).fractal();
  request.size = kFullHd;
  request.samples = 1;
  const fractal::FractalScene scene = request.scene;
  const Buffer<picture::Pixel> pixels(processor, kFullHd.pixels());
  picture::FractalPicture picture(processor);
  const double perturbed = 1e3 * median_seconds(processor, [&] {
                             // No reference orbit of the last c is of use for the next.
                             request.scene.c.x = request.scene.c.x + scene.height * scene.height;
                             for (picture.request(request); !picture.finished();) picture.work();
                             picture.paint(pixels.data());
                           });
  const Stopwatch watch;
  for (int i = 0; i < kSampled * kSampled; ++i) {
    const auto [row, column] = std::div(i, kSampled);
    const Vec2 offset{(column + 0.5) / kSampled - 0.5, (row + 0.5) / kSampled - 0.5};
    orbit_of(scene, scene.center.moved({offset.x * 16 / 9, offset.y}, scene.height), scene.iterations);
  }
  const double direct = 1e3 * watch.seconds() / (kSampled * kSampled) * static_cast<double>(kFullHd.pixels());
  return {named("zoom 1e-100", kFullHd), kMilliseconds, perturbed, "MPFR on one core, from 256 pixels", direct};
}

Comparison compare_float_pairs(Processor& gpu) {
  const fractal::FractalScene scene = resolve(io::load_built_in("deep-100")).fractal()->scene;
  const double pairs = smooth_milliseconds(gpu, scene, kFullHd, Precision::perturbed_in_pairs);
  const double doubles = smooth_milliseconds(gpu, scene, kFullHd, Precision::perturbed);
  return {named("1e-100 in floats", kFullHd), kMilliseconds, pairs, "in doubles; both with the orbits kept", doubles};
}

std::vector<Comparison> compare_longest_launches(Processor& gpu) {
  struct Hard {
    const char* name;
    const char* scene;
    std::vector<std::string> settings;
    std::optional<Precision> precision{};
  };
  const std::vector<std::string> neck{"center=[-0.75, 0]", "height=0.01", "iterations=300000"};
  const Buffer<float> smooth(gpu, kUltraHd.pixels());
  const Buffer<float> traps(gpu, kUltraHd.pixels());
  const Buffer<fractal::Cycle> cycles(gpu, kUltraHd.pixels());
  std::vector<Comparison> rows;
  for (const auto& [name, built_in, settings, precision] :
       std::vector<Hard>{{"Siegel disc",
                          "julia-siegel",
                          {"height=0.2", "center=[-0.37, -0.34]", "iterations=50000"},
                          Precision::full},
                         {"traps", "julia-dragon", {"c=[0.25000005, 0]", "height=0.5"}, Precision::full},
                         {"formula",
                          "julia-sine",
                          {"formula=sin(sin(z))*(0.6 + 0.8i)", "height=0.2", "iterations=5000"},
                          Precision::full},
                         {"minibrot", "deep-minibrot", {}},
                         {"neck", "mandelbrot", neck, Precision::perturbed},
                         {"neck in floats", "mandelbrot", neck, Precision::perturbed_in_pairs}}) {
    const fractal::FractalScene scene = resolve(io::load_scene(built_in, settings)).fractal()->scene;
    fractal::Job job = make_job(scene, kUltraHd.width, kUltraHd.height);
    job.smooth = smooth.data();
    job.traps = scene.trap == fractal::Trap::none ? nullptr : traps.data();
    job.cycles = scene.basins ? cycles.data() : nullptr;
    fractal::Iterator iterator(gpu);
    const auto draw = [&] {
      iterator.start(scene, job, precision.value_or(enough_precision(scene, kUltraHd.height)));
      iterator.finish();
    };
    draw();
    double longest = 0;
    double total = 0;
    iterator.launcher().time_launches = [&](double seconds) {
      longest = std::max(longest, 1e3 * seconds);
      total += 1e3 * seconds;
    };
    draw();
    rows.push_back({fmt::format("longest launch, {}", name), kMilliseconds, longest, "all of the picture's", total});
  }
  return rows;
}

Comparison compare_dragging_c(Processor& processor) {
  constexpr int kFrames = 600;
  const picture::Size size = processor.is_cuda() ? kUltraHd : picture::Size{930, 636};
  const Buffer<picture::Pixel> pixels(processor, size.pixels());
  edit::Notices notices;
  edit::Workspace workspace("bench", io::load_built_in(io::kOpeningFractal), notices);
  engine::FractalPlayer player(processor);
  const fractal::Travel route{.multiplier = 1.02};
  const auto request_at = [&](int frame) {
    const Vec2 c = route.at(1.0 * frame / kFrames);
    workspace.set("c", edit::point_node({c.x, c.y}, 1e-4));
    workspace.commit(true);
    document::FractalRequest request = *workspace.setup().fractal();
    request.size = size;
    return request;
  };
  int coarse = 0;
  const auto show = [&](int frame) {
    engine::FractalPlayer::Report report;
    const document::FractalRequest request = request_at(frame);
    while (report.painted.width == 0) player.serve(request, pixels.data(), report);
    processor.finish();
    coarse += frame >= 0 && report.painted != size ? 1 : 0;
  };
  for (int frame = -10; frame < 0; ++frame) show(frame);
  const FrameTimes times = time_frames(kFrames, show);
  picture::FractalPicture picture(processor);
  const FrameTimes whole = time_frames(kFrames / 6, [&](int frame) {
    for (picture.request(request_at(6 * frame)); !picture.finished();) picture.work();
  });
  const std::string baseline = fmt::format("finishing each picture; {} of {} frames were coarse", coarse, kFrames);
  return {named("drag c", size), kMilliseconds, times.slow, baseline, whole.slow, times.median};
}

Comparison compare_typed_formula(Processor& processor) {
  const picture::Size size = usual_size(processor);
  // The CPU's evaluator works in doubles alone.
  const Precision precision = processor.is_cuda() ? Precision::single : Precision::full;
  fractal::FractalScene scene = classic_scene();
  const double built_in = smooth_milliseconds(processor, scene, size, precision);
  scene.formula.emplace(document::kUsualFormula, Scope{});
  const double typed = smooth_milliseconds(processor, scene, size, precision);
  return {named("typed z^2 + c", size), kMilliseconds, typed, "the built-in", built_in};
}

Comparison compare_cycle_detection(Processor& processor) {
  const picture::Size size = usual_size(processor);
  const fractal::FractalScene scene = resolve(io::load_scene("julia-rabbit", {"iterations=10000"})).fractal()->scene;
  const Buffer<std::int32_t> counts(processor, size.pixels());
  fractal::Job job = make_job(scene, size.width, size.height);
  job.counts = counts.data();
  const Precision precision = enough_precision(scene, size.height);
  const double with = milliseconds(processor, scene, job, precision);
  const std::vector<std::int32_t> picture = counts.read();
  job.find_cycles = false;
  const double without = milliseconds(processor, scene, job, precision);
  if (counts.read() != picture) throw std::logic_error("cycle detection changed the picture");
  return {named("rabbit", size), kMilliseconds, with, "the same picture without cycle detection", without};
}

}  // namespace phasor::cli
