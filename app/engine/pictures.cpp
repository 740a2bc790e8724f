#include "app/engine/pictures.h"

#include <fmt/format.h>

#include <charconv>
#include "app/engine/figures.h"
#include "app/figure/figure.h"
#include "app/figure/overlay.h"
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

figure::RunReport look_at(const waves::Run& run, const picture::WaveView& view, Size size, Bounds part) {
  figure::RunReport report{.arrows = arrow_strokes(run, view), .matter = matter_of(run, view)};
  for (const waves::Emitter& emitter : run.emitters()) {
    if (const auto place = emitter.position()) report.travellers.push_back(*place);
  }
  if (size.pixels() == 0) return report;
  const Buffer<Pixel> canvas(run.processor(), size.pixels());
  picture::paint_waves(run, view, {canvas.data(), size}, part);
  report.printed = canvas.read();
  return report;
}

std::vector<Pixel> draw_waves(const waves::Run& run, const picture::WaveView& view, Size size,
                              figure::Viewpoint viewpoint) {
  const Size inner = picture::fitted(run.grid(), size);
  // The picture stays full.
  viewpoint.magnification = std::max(1.0, viewpoint.magnification);
  const Vec2 seen = Vec2{1, 1} / viewpoint.magnification;
  viewpoint.centre = Bounds::about({}, Vec2{1, 1} - seen).nearest_to(viewpoint.centre);
  const figure::RunReport report = look_at(run, view, inner, Bounds::about(viewpoint.centre + Vec2{0.5, 0.5}, seen));
  if (report.arrows.empty() && report.matter.dots.empty() && report.matter.strands.empty())
    return framed(report.printed, inner, size);
  const Bounds whole{{}, {1.0 * inner.width, 1.0 * inner.height}};
  const auto draw = [&](figure::Page& page) {
    page.unit = std::max(page.unit, 0.7);
    page.image(whole, report.printed, inner);
    draw_matter(page, {whole, run.scene().domain.size, viewpoint}, report);
  };
  return framed(figure::to_pixels({inner, view.palette == "red-blue"}, draw), inner, size);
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

Task<std::vector<Pixel>> paint_fractal(picture::FractalPicture& fractal, picture::MarkPainter& painter,
                                       document::FractalSetup request) {
  for (fractal.request(request); !fractal.finished(); fractal.work()) co_yield fractal.progress();
  std::vector<Pixel> pixels = fractal.pixels();
  add_marks(painter, request, pixels);
  co_return pixels;
}

Task<picture::FractalPicture::Tally> print_fractal(Processor& processor, document::Document scene, Size size,
                                                   std::filesystem::path file, bool as_figure) {
  require_memory(processor, size);
  io::require_writable(file);
  const document::Setup setup = resolve(scene);
  document::FractalSetup request = *setup.fractal();
  request.size = size;
  picture::FractalPicture fractal(processor, 0);
  picture::MarkPainter painter;
  Task<std::vector<Pixel>> painting = paint_fractal(fractal, painter, request);
  while (painting.advance()) co_yield painting.progress();
  const std::vector<Pixel> pixels = painting.finish();
  co_yield 1;
  const figure::DrawPage draw = [&](figure::Page& page) { draw_fractal_figure(page, setup, pixels, size, ""); };
  io::write_file(file, is_svg_file(file)
                           ? figure::to_svg({size}, draw)
                           : io::to_png(as_figure ? figure::to_pixels({size}, draw) : pixels, size, scene));
  co_return fractal.tally();
}

Size read_size(const std::string& text) {
  Size size;
  const char* end = text.data() + text.size();
  const std::string_view rest(std::from_chars(text.data(), end, size.width).ptr, end);
  for (const std::string_view times : {"x", "X", "×"}) {
    if (!rest.starts_with(times) || std::from_chars(rest.data() + times.size(), end, size.height).ptr != end) continue;
    if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= picture::kLongestSide)
      return size;
  }
  throw InputError(fmt::format("write WIDTHxHEIGHT, as in 1920x1080, with each from 1 to {}", picture::kLongestSide));
}

}  // namespace phasor::engine
