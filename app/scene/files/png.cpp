#include "app/scene/files/png.h"

#include <fmt/format.h>
#include <png.h>

#include <memory>

#include "sim/core/errors.h"

namespace phasor::io {

void require_few_pixels(picture::Size size) {
  if (1.0 * size.width * size.height <= kMostPixels) return;
  throw InputError(fmt::format("it has {} × {} pixels, and the limit is {} million; scale it down", size.width,
                               size.height, kMostPixels / 1'000'000));
}

std::string to_png(std::span<const picture::Pixel> pixels, picture::Size size) {
  std::vector<std::uint8_t> rgb;
  rgb.reserve(3 * pixels.size());
  for (const picture::Pixel pixel : pixels) {
    for (const unsigned shift : {0U, 8U, 16U}) rgb.push_back(static_cast<std::uint8_t>(pixel >> shift));
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = size.width;
  image.height = size.height;
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(length, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &length, 0, rgb.data(), 0, nullptr) == 0) {
    throw std::runtime_error(fmt::format("cannot encode the PNG: {}", image.message));
  }
  bytes.resize(length);
  return bytes;
}

std::pair<picture::Size, std::vector<picture::Pixel>> decode_png(std::string_view png) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_imagep)> release(&image, png_image_free);
  const auto check = [&](int done) {
    if (done == 0) throw InputError(fmt::format("it is not a whole PNG file ({})", image.message));
  };
  check(png_image_begin_read_from_memory(&image, png.data(), png.size()));
  const picture::Size size{static_cast<int>(image.width), static_cast<int>(image.height)};
  require_few_pixels(size);
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // so that a 16-bit grey is the same shade as an 8-bit one
  std::vector<picture::Pixel> pixels(size.pixels());
  check(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  return {size, std::move(pixels)};
}

}  // namespace phasor::io
