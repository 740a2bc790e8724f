#include "app/engine/pictures.h"

#include <fmt/format.h>

#include "app/scene/files/files.h"
#include "app/scene/files/png_scene.h"

namespace phasor::engine {

using picture::Pixel;
using picture::Size;

void require_memory(const Processor& processor, Size size) {
  constexpr double kBytesPerPixel = 56;
  const double needed = kBytesPerPixel * static_cast<double>(size.pixels());
  if (needed <= static_cast<double>(processor.free_memory())) return;
  throw InputError(fmt::format("a picture of {}x{} needs {:.1f} GB of memory, which is not free; use a smaller size",
                               size.width, size.height, needed / 1e9));
}

Size natural_size(const document::WaveSetup& setup) {
  constexpr int kSmallest = 1280;  // pixels on the longer side
  constexpr int kLargest = 3840;
  const Vec2 squares = waves::Grid(setup.scene).squares();
  const auto longer = static_cast<int>(std::max(squares.x, squares.y));
  const double zoom = longer > kLargest ? 1.0 * kLargest / longer : ceil_div(kSmallest, longer);
  return {std::max(1, static_cast<int>(squares.x * zoom)),
          std::max(1, static_cast<int>(squares.y * zoom)) * (setup.compared ? 2 : 1)};
}

std::vector<Pixel> framed(std::span<const Pixel> pixels, Size own, Size size) {
  const double zoom = std::min(1.0 * size.width / own.width, 1.0 * size.height / own.height);
  const Size inner{static_cast<int>(own.width * zoom + 1e-6), static_cast<int>(own.height * zoom + 1e-6)};
  std::vector<Pixel> result(size.pixels());
  for (std::ptrdiff_t y = 0; y < inner.height; ++y) {
    const Pixel* from = &pixels[y * own.height / inner.height * own.width];
    Pixel* to = &result[(y + (size.height - inner.height) / 2) * size.width + (size.width - inner.width) / 2];
    if (inner.width == own.width) std::copy_n(from, own.width, to);
    for (int x = 0; inner.width != own.width && x < inner.width; ++x) to[x] = from[x * own.width / inner.width];
  }
  return result;
}

std::vector<Pixel> draw_waves(const waves::Run& run, const picture::WaveView& view, Size size) {
  const Size inner = picture::fitted(run.grid(), size);
  const Buffer<Pixel> canvas(run.processor(), inner.pixels());
  picture::paint_waves(run, view, {canvas.data(), inner});
  std::vector<Pixel> painted = canvas.read();
  picture::draw_strokes(picture::arrow_strokes(run, view), run.grid(), {painted.data(), inner});
  return framed(painted, inner, size);
}

std::vector<Pixel> stacked(std::size_t runs, Size size,
                           const std::function<std::vector<Pixel>(std::size_t, Size)>& draw) {
  const int below = runs > 1 ? size.height / 2 : 0;
  std::vector<Pixel> pixels = draw(0, {size.width, size.height - below});
  if (below > 0) std::ranges::copy(draw(1, {size.width, below}), std::back_inserter(pixels));
  return pixels;
}

void add_marks(picture::MarkPainter& painter, const document::FractalSetup& setup, std::span<Pixel> pixels) {
  if (setup.marks == picture::Marks() || pixels.empty()) return;
  painter.draw(setup.scene, setup.marks, setup.size);
  painter.overlay().lay_on(pixels);
}

Task<picture::FractalPicture::Tally> print_fractal(Processor& processor, document::Document scene, Size size,
                                                   std::filesystem::path file) {
  require_memory(processor, size);
  io::require_writable(file);
  document::FractalSetup request = *resolve(scene).fractal();
  request.size = size;
  picture::FractalPicture fractal(processor, 0);
  for (fractal.request(request); !fractal.finished(); fractal.work()) co_yield fractal.progress();
  std::vector<Pixel> pixels = fractal.pixels();
  picture::MarkPainter painter;
  add_marks(painter, request, pixels);
  co_yield 1;
  io::write_file(file, io::to_png(pixels, size, scene));
  co_return fractal.tally();
}

}  // namespace phasor::engine
