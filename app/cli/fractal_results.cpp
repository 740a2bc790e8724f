#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/cli/progress.h"
#include "app/cli/results.h"
#include "app/engine/pictures.h"
#include "app/scene/files/npy.h"
#include "app/scene/files/output_folder.h"

namespace phasor::cli {
namespace {

using Json = nlohmann::ordered_json;

Json pair_of(Vec2 point) { return {point.x, point.y}; }

Json rays_of(const document::FractalSetup& setup) {
  Json rays = Json::array();
  for (const fractal::Angle angle : setup.marks.rays) {
    const std::optional<Vec2> lands = trace_ray(setup.scene, angle).lands;
    rays.push_back({{"angle", angle.text()}, {"lands", lands ? pair_of(*lands) : Json()}});
  }
  return rays;
}

Json cycles_of(const document::FractalSetup& setup) {
  Json cycles = Json::array();
  for (const fractal::PeriodicOrbit& cycle : periodic_orbits(setup.julia(), setup.marks.cycles)) {
    Json points = Json::array();
    for (const Vec2 point : cycle.points) points.push_back(pair_of(point));
    cycles.push_back({{"period", cycle.points.size()},
                      {"kind", cycle.kind_name()},
                      {"multiplier", pair_of(cycle.multiplier)},
                      {"points", points}});
  }
  return cycles;
}

// 0 is undecided, and 1 escapes.
int basin_of(const fractal::FractalScene& scene, const fractal::Attractors& attractors, int index) {
  if (index < 0) return 0;
  return scene.mandelbrot ? 1 + attractors.all()[index].period : 2 + index;
}

Json attractors_of(const fractal::FractalScene& scene, const fractal::Attractors& attractors) {
  Json list = Json::array();
  for (int index = 0; const auto& [period, point] : attractors.all())
    list.push_back({{"basin", basin_of(scene, attractors, index++)}, {"period", period}, {"point", pair_of(point)}});
  return list;
}

}  // namespace

void write_fractal_results(Processor& processor, const document::FractalSetup& setup, picture::Size size,
                           const std::filesystem::path& output) {
  fractal::FractalScene scene = setup.scene;
  scene.sphere.reset();
  engine::require_memory(processor, size);
  io::OutputFolder folder(output);
  for (const char* stem : {"summary", "iterations", "basins"}) folder.require_writable(stem);
  const Buffer<std::int32_t> counts(processor, size.pixels());
  const Buffer<fractal::Cycle> cycles(processor, size.pixels());
  fractal::Job job = fractal::make_job(scene, size.width, size.height);
  job.counts = counts.data();
  job.cycles = cycles.data();
  const Stopwatch watch;
  fractal::Iterator iterator(processor);
  iterator.start(scene, job, careful_precision(scene, size.height));
  for (Progress progress("iterating"); !iterator.finished(); progress.show(iterator.progress())) iterator.work();
  const double seconds = watch.seconds();

  const fractal::Attractors attractors(scene, cycles.read());
  std::vector<std::int32_t> values = counts.read();
  folder.write("iterations.npy", io::to_npy(values, {size.height, size.width}));
  for (std::size_t at = 0; at < values.size(); ++at)
    values[at] = values[at] > 0 ? 1 : basin_of(scene, attractors, attractors.indices()[at]);
  folder.write("basins.npy", io::to_npy(values, {size.height, size.width}));
  const Json summary{{"backend", backend_name(processor)},
                     {"size", {size.width, size.height}},
                     {"iterations", iterator.limit()},
                     {"undecided", iterator.undecided()},
                     {"escape_radius", scene.escape_radius},
                     {"start", setup.start},
                     {"seconds", seconds},
                     {"attractors", attractors_of(scene, attractors)},
                     {"rays", rays_of(setup)},
                     {"cycles", cycles_of(setup)}};
  folder.write("summary.json", summary.dump(2) + "\n");
  tell_of_undecided({iterator.limit(), iterator.undecided(), size.width * size.height});
}

void tell_of_undecided(const picture::FractalPicture::Tally& tally) {
  if (!tally.is_notable()) return;
  fmt::print(stderr, "{} pixels ({:.3g}%) are undecided: after {} iterations they have neither escaped nor settled\n",
             tally.undecided, 100 * tally.undecided_share(), tally.limit);
}

}  // namespace phasor::cli
