#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/results.h"
#include "app/cli/sweep.h"
#include "app/scene/files/scenes.h"
#include "sim/core/errors.h"

namespace phasor::cli {
namespace {

void run_waves(Processor& processor, const document::Setup& setup, const std::optional<Sweep>& sweep,
               const std::filesystem::path& output) {
  const auto& compared = setup.any_waves()->compared;
  io::OutputFolder folder(output);
  require_writable_results(setup, folder, "");
  if (compared) require_writable_results(*compared, folder, "compare");
  if (sweep) sweep->require_writable(folder);
  write_wave_results(processor, setup, folder, "");
  if (compared) write_wave_results(processor, *compared, folder, "compare");
  if (sweep) sweep->run(processor, folder);
}

}  // namespace

void run(const Options& options) {
  const std::optional<picture::Size> size = parse_size(options.size);
  const document::Document document = load_scene(options.scene, options);
  const document::Setup setup = resolve_aloud(document);
  const std::optional<Sweep> sweep =
      options.sweep.empty() ? std::nullopt : std::optional(Sweep(document, options.sweep));
  if (size && setup.any_waves())
    fmt::print(stderr, "warning: --size is for fractals; domain.cell sets a wave scene's grid\n");
  const BackendChoice backend = choose_backend(options.backend, options.threads);
  if (setup.any_waves()) {
    run_waves(*backend.processor, setup, sweep, options.output);
  } else {
    write_fractal_results(*backend.processor, *setup.fractal(), size.value_or(setup.fractal()->size), options.output);
  }
  fmt::print(stderr, "wrote {}\n", options.output);
}

}  // namespace phasor::cli
