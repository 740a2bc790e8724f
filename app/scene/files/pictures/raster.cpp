#include <fmt/format.h>
#include "app/scene/files/pictures/surface.h"
#include "app/scene/files/png.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

// Zero past the end.
std::uint32_t number_at(std::string_view bytes, std::size_t place, std::size_t length, bool big_endian) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < length && place < bytes.size() && length <= bytes.size() - place; ++i)
    value = value << 8U | static_cast<unsigned char>(bytes[place + (big_endian ? i : length - 1 - i)]);
  return value;
}

// What the decoder does not tell.
struct RasterHeader {
  picture::Size size;
  std::uint32_t orientation = 1;  // as Exif has it
  bool is_whole = true;
};

std::uint32_t exif_orientation(std::string_view tiff) {
  constexpr std::uint32_t kOrientationTag = 0x112;
  const bool big = tiff.starts_with('M');
  const std::size_t first = number_at(tiff, 4, 4, big);
  for (std::size_t i = 0; i < number_at(tiff, first, 2, big); ++i) {
    if (number_at(tiff, first + 2 + 12 * i, 2, big) == kOrientationTag)
      return number_at(tiff, first + 10 + 12 * i, 2, big);
  }
  return 1;
}

RasterHeader jpeg_header(std::string_view bytes) {
  RasterHeader header;
  std::size_t at = 2;
  for (; number_at(bytes, at, 1, true) == 0xff && number_at(bytes, at, 2, true) != 0xffda;
       at += 2 + number_at(bytes, at + 2, 2, true)) {
    const std::uint32_t marker = number_at(bytes, at, 2, true);
    const std::string_view body = bytes.substr(std::min(at + 4, bytes.size()), number_at(bytes, at + 2, 2, true));
    if (marker >= 0xffc0 && marker <= 0xffc2)
      header.size = {static_cast<int>(number_at(body, 3, 2, true)), static_cast<int>(number_at(body, 1, 2, true))};
    if (marker == 0xffe1 && body.starts_with("Exif") && body.size() > 6)
      header.orientation = exif_orientation(body.substr(6));
  }
  header.is_whole = bytes.find("\xff\xd9", at) != kNotFound;
  return header;
}

RasterHeader header_of(std::string_view bytes) {
  const auto side = [&](std::size_t place, std::size_t length) {
    return static_cast<int>(std::min<std::int64_t>(
        INT32_MAX, std::abs(std::int64_t{static_cast<std::int32_t>(number_at(bytes, place, length, false))})));
  };
  if (bytes.starts_with("GIF"))
    return {.size = {side(6, 2), side(8, 2)}, .is_whole = bytes.rfind(std::string_view("\0;", 2)) + 16 > bytes.size()};
  if (!bytes.starts_with("BM")) return jpeg_header(bytes);
  const bool is_old = number_at(bytes, 14, 4, false) == 12;
  return {.size = is_old ? picture::Size{side(18, 2), side(20, 2)} : picture::Size{side(18, 4), side(22, 4)},
          .is_whole = number_at(bytes, 2, 4, false) <= bytes.size()};
}

// A phone stores a photo as its sensor lay, and notes which way was up.
DecodedPicture upright(const DecodedPicture& stored, std::uint32_t orientation) {
  const auto& [size, pixels] = stored;
  const bool swapped = orientation >= 5;
  const bool mirrored = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flipped = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  DecodedPicture turned{swapped ? picture::Size{size.height, size.width} : size, {}};
  for (int row = 0; row < turned.first.height; ++row) {
    for (int column = 0; column < turned.first.width; ++column) {
      const std::size_t x = swapped ? row : column;
      const std::size_t y = swapped ? column : row;
      turned.second.push_back(
          pixels[(flipped ? size.height - 1 - y : y) * size.width + (mirrored ? size.width - 1 - x : x)]);
    }
  }
  return turned;
}

}  // namespace

DecodedPicture decode_raster(std::string_view bytes, const PictureFormat& format) {
  const RasterHeader header = header_of(bytes);
  require_few_pixels(header.size);
  const bool is_sound = header.is_whole && header.size.pixels() > 0;
  const Surface surface(is_sound ? plutovg_surface_load_from_image_data(bytes.data(), static_cast<int>(bytes.size()))
                                 : nullptr,  // NOLINT(*-stringview-data-usage)
                        plutovg_surface_destroy);
  if (!surface)
    throw InputError(
        fmt::format("it is {}, but cut short, damaged or of a rare kind; save it again as a PNG", format.name));
  return header.orientation >= 2 && header.orientation <= 8 ? upright(pixels_of(surface), header.orientation)
                                                            : pixels_of(surface);
}

}  // namespace phasor::io
