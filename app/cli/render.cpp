#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/io/files.h"
#include "app/io/formats.h"
#include "app/io/png_scene.h"
#include "app/io/scenes.h"
#include "app/play/printer.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::cli {
namespace {

using picture::Pixel;
using picture::Size;

constexpr int kSmallestDefault = 1280;  // pixels on the longer side
constexpr int kLargestDefault = 3840;

// A whole number of pixels to a cell, unless that would be very large.
Size natural_size(const document::WaveSetup& setup) {
  const waves::Grid grid(setup.scene);
  const int longer = std::max(grid.x.visible, grid.y.visible);
  const double zoom = longer > kLargestDefault ? 1.0 * kLargestDefault / longer : ceil_div(kSmallestDefault, longer);
  return {std::max(1, static_cast<int>(grid.x.visible * zoom)),
          std::max(1, static_cast<int>(grid.y.visible * zoom)) * (setup.compared ? 2 : 1)};
}

// The domain keeps its shape, with black bars where the picture has another.
std::vector<Pixel> draw_run(Processor& processor, const document::WaveSetup& setup, Size size) {
  waves::Run run(processor, setup.scene);
  run.keep_averages(setup.view.needs_averages());
  simulate(run);
  const Size inner = picture::fitted(run.grid(), size);
  const Buffer<Pixel> canvas(processor, inner.pixels());
  picture::paint_waves(run, setup.view, {canvas.data(), inner});
  std::vector<Pixel> painted = canvas.read();
  picture::draw_strokes(picture::arrow_strokes(run, setup.view), run.grid(), {painted.data(), inner});
  std::vector<Pixel> pixels(size.pixels());
  for (std::ptrdiff_t row = 0; row < inner.height; ++row) {
    std::copy_n(
        painted.begin() + row * inner.width, inner.width,
        pixels.begin() + (row + (size.height - inner.height) / 2) * size.width + (size.width - inner.width) / 2);
  }
  return pixels;
}

// A second run goes under the first.
std::vector<Pixel> draw(Processor& processor, const document::WaveSetup& setup, Size size) {
  const int below = setup.compared ? size.height / 2 : 0;
  std::vector<Pixel> pixels = draw_run(processor, setup, {size.width, size.height - below});
  if (below > 0)
    std::ranges::copy(draw_run(processor, *setup.compared->waves(), {size.width, below}), std::back_inserter(pixels));
  return pixels;
}

std::vector<Pixel> draw(Processor& processor, document::FractalRequest request, Size size) {
  request.size = size;
  Progress progress("iterating");
  return play::draw_fractal(processor, request, [&](double share) {
    progress.show(share);
    return true;
  });
}

}  // namespace

void render(const Options& options) {
  const std::filesystem::path output(options.output);
  if (!same_word(output.extension().string(), ".png"))
    throw InputError(fmt::format("-o {}: the name must end in .png", options.output));
  const std::optional<Size> asked = parse_size(options.size);
  const document::Document document = io::load_scene(options.scene, options.settings);
  const document::Setup setup = resolve_aloud(document);
  const Size size = asked.value_or(setup.waves() ? natural_size(*setup.waves()) : setup.fractal()->size);
  const BackendChoice backend = choose_backend(options.backend, options.threads);
  play::require_memory(*backend.processor, size);
  io::make_folder(output.parent_path());
  const auto pixels =
      std::visit([&](const auto& content) { return draw(*backend.processor, content, size); }, setup.content);
  io::write_file(output, setup.waves() ? io::to_png(pixels, size) : io::to_png(pixels, size, document));
  fmt::print(stderr, "wrote {} ({}x{})\n", options.output, size.width, size.height);
}

}  // namespace phasor::cli
