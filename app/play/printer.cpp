#include "app/play/printer.h"

#include <fmt/format.h>

#include "app/document/setup.h"
#include "app/io/files.h"
#include "app/io/png_scene.h"

namespace phasor::play {

void require_memory(const Processor& processor, picture::Size size) {
  constexpr double kBytesPerPixel = 40;
  const double needed = kBytesPerPixel * static_cast<double>(size.pixels());
  if (needed <= static_cast<double>(processor.free_memory())) return;
  throw InputError(fmt::format("a picture of {}x{} needs {:.1f} GB of memory, which is not free; use a smaller size",
                               size.width, size.height, needed / 1e9));
}

std::vector<picture::Pixel> draw_fractal(Processor& processor, const picture::FractalPicture::Request& request,
                                         const std::function<bool(double)>& carry_on) {
  picture::FractalPicture fractal(processor, 0);
  for (fractal.request(request); !fractal.finished(); fractal.work()) {
    if (!carry_on(fractal.progress())) return {};
  }
  return fractal.pixels();
}

Printer::Printer(Backend backend, document::Document scene, picture::Size size, std::filesystem::path file)
    : saved_(std::async(std::launch::async, [this, backend, scene = std::move(scene), size, file = std::move(file)] {
        const BackendChoice own = choose_backend(backend, 0);
        require_memory(*own.processor, size);
        document::FractalRequest request = *resolve(scene).fractal();
        request.size = size;
        const std::vector<picture::Pixel> pixels = draw_fractal(*own.processor, request, [this](double share) {
          progress_ = share;
          return !cancelled_;
        });
        if (!cancelled_) io::write_file(file, io::to_png(pixels, size, scene));
        return file;
      })) {}

}  // namespace phasor::play
