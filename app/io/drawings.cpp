#include "app/io/drawings.h"

#include <fmt/format.h>
#include <png.h>

#include "app/io/files.h"
#include "sim/core/errors.h"

namespace phasor::io {
namespace {

using document::Drawing;
using document::Node;

constexpr std::string_view kAddress = "data:image/png;base64,";
constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::size_t kMostPixels = 40'000'000;

std::string from_base64(std::string_view text) {
  std::string bytes;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char letter : text) {
    const std::size_t digit = kDigits.find(letter);
    if (digit == std::string_view::npos) continue;
    bits = bits << 6U | static_cast<unsigned>(digit);
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

std::shared_ptr<const Drawing> decode(std::string png) {
  auto [size, pixels] = decode_png(png);
  return std::make_shared<const Drawing>(std::move(png), size, std::move(pixels));
}

template <class AnyDocument, class Work>
void for_each_image(AnyDocument& document, const Work& work) {
  auto* objects = document.root.find("object");
  for (std::size_t index = 0; objects && index < objects->children.size(); ++index) {
    if (auto* image = objects->children[index].find("image")) work(*image, index);
  }
}

}  // namespace

std::pair<picture::Size, std::vector<picture::Pixel>> decode_png(std::string_view png) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_imagep)> release(&image, png_image_free);
  const auto check = [&](int done) {
    if (done == 0) throw InputError(fmt::format("it is not a whole PNG file ({})", image.message));
  };
  check(png_image_begin_read_from_memory(&image, png.data(), png.size()));
  const picture::Size size{static_cast<int>(image.width), static_cast<int>(image.height)};
  if (size.pixels() > kMostPixels) {
    throw InputError(fmt::format("it has {} × {} pixels, and the limit is {} million; scale it down", size.width,
                                 size.height, kMostPixels / 1'000'000));
  }
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // so that a 16-bit grey is the same shade as an 8-bit one
  std::vector<picture::Pixel> pixels(size.pixels());
  check(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  return {size, std::move(pixels)};
}

std::shared_ptr<const Drawing> read_drawing(const std::filesystem::path& file) {
  std::string png = read_file(file, kMostDrawingBytes);
  try {
    return decode(std::move(png));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

void attach_drawings(document::Document& document, const std::filesystem::path& folder) {
  for_each_image(document, [&](Node& image, std::size_t index) {
    if (image.drawing || !image.is_scalar()) return;
    try {
      image.drawing = image.text.starts_with(kAddress)
                          ? decode(from_base64(std::string_view(image.text).substr(kAddress.size())))
                          : read_drawing(folder / image.text);
      check_drawings(document);
    } catch (const InputError& error) {
      throw InputError(document.blame(image, fmt::format("object.{}.image", index), error.what()));
    }
    image.kind = Node::Kind::text;
    image.text = std::string();
  });
}

void check_drawings(const document::Document& document) {
  std::size_t bytes = 0;
  std::size_t pixels = 0;
  for_each_image(document, [&](const Node& image, std::size_t /*index*/) {
    if (!image.drawing) return;
    bytes += image.drawing->png().size();
    pixels += image.drawing->size().pixels();
  });
  if (bytes <= kMostDrawingBytes && pixels <= kMostPixels) return;
  throw InputError(
      fmt::format("a scene's images may have {} MB and {} million pixels in all; use fewer or smaller ones",
                  kMostDrawingBytes >> 20U, kMostPixels / 1'000'000));
}

std::string data_address(const Drawing& drawing) {
  std::string text(kAddress);
  unsigned bits = 0;
  unsigned count = 0;
  for (const char byte : drawing.png()) {
    bits = bits << 8U | static_cast<unsigned char>(byte);
    for (count += 8; count >= 6;) text += kDigits[bits >> (count -= 6) & 63U];
  }
  if (count > 0) text.append(1, kDigits[bits << (6 - count) & 63U]).append(3 - count / 2, '=');
  return text;
}

std::size_t bytes_of_addresses(std::string_view text) {
  std::size_t bytes = 0;
  for (std::size_t at = text.find(kAddress), end = 0; at != std::string_view::npos; at = text.find(kAddress, end)) {
    end = std::min(text.size(), text.find_first_not_of(kDigits, at + kAddress.size()));
    bytes += end - at;
  }
  return bytes;
}

}  // namespace phasor::io
