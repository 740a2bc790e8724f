#include "app/io/formats.h"

#include <fmt/format.h>
#include <png.h>

#include <stdexcept>
#include <vector>

#include "app/io/npy.h"

namespace phasor::io {
namespace {

std::string npy(char kind, std::span<const std::byte> data, picture::Size size) {
  return to_npy({{kind, 4},
                 {static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width)},
                 std::string(reinterpret_cast<const char*>(data.data()), data.size())});
}

std::string csv_text(const std::string& text) {
  // A spreadsheet would take a name that starts so for a formula.
  const bool formula = text.find_first_of("=+-@\t\r") == 0;
  if (!formula && text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = formula ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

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

std::string to_npy(std::span<const float> values, picture::Size size) { return npy('f', std::as_bytes(values), size); }
std::string to_npy(std::span<const std::int32_t> values, picture::Size size) {
  return npy('i', std::as_bytes(values), size);
}

std::string to_csv(const waves::Curve& curve) {
  std::string text = csv_text(curve.x.name);
  for (const waves::Column& column : curve.y) text += ',' + csv_text(column.name);
  text += '\n';
  for (std::size_t row = 0; row < curve.x.values.size(); ++row) {
    fmt::format_to(std::back_inserter(text), "{}", curve.x.values[row]);
    for (const waves::Column& column : curve.y)
      fmt::format_to(std::back_inserter(text), ",{:.9g}", column.values[row] + 0.0);
    text += '\n';
  }
  return text;
}

}  // namespace phasor::io
