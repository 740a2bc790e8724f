#include "app/scene/files/pictures/formats.h"

#include <fmt/format.h>
#include <array>
#include "app/scene/files/pictures/surface.h"
#include "app/scene/files/png.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::size_t place;
  std::string_view bytes;
  PictureFormat format;
};

constexpr auto kSignatures = std::to_array<Signature>({{0, "\x89PNG", {"a PNG", "png"}},
                                                       {0, "\xff\xd8\xff", {"a JPEG", "jpeg"}},
                                                       {0, "GIF8", {"a GIF", "gif"}},
                                                       {8, "WEBP", {"a WebP picture"}},
                                                       {0, "II*\0"sv, {"a TIFF"}},
                                                       {0, "MM\0*"sv, {"a TIFF"}},
                                                       {4, "ftypavi", {"an AVIF picture"}},
                                                       {4, "ftyphe", {"a HEIC photo"}},
                                                       {4, "ftypmif1", {"a HEIC photo"}},
                                                       {4, "ftyp", {"a video"}},
                                                       {4, "JXL ", {"a JPEG XL picture"}},
                                                       {0, "\xff\x0a", {"a JPEG XL picture"}},
                                                       {4, "jP  ", {"a JPEG 2000 picture"}},
                                                       {0, "%PDF", {"a PDF"}},
                                                       {0, "%!PS", {"a PostScript file"}},
                                                       {0, "8BPS", {"a Photoshop file"}},
                                                       {0, "gimp xcf", {"a GIMP file"}},
                                                       {0, "\0\0\1\0"sv, {"a Windows icon"}},
                                                       {40, " EMF", {"a Windows metafile"}},
                                                       {0, "AC10", {"an AutoCAD drawing"}},
                                                       {0, "\x1f\x8b", {"a compressed file, such as an .svgz"}},
                                                       {0, "PK\3\4", {"a zip archive or an office document"}}});

}  // namespace

const PictureFormat* picture_format(std::string_view bytes) {
  static constexpr PictureFormat kBmp{"a BMP", "bmp"};
  static constexpr PictureFormat kSvg{"an SVG", "svg+xml"};
  static constexpr PictureFormat kDxf{"a DXF drawing"};
  const auto has = [&](std::size_t place, std::string_view mark) {
    return bytes.substr(std::min(place, bytes.size())).starts_with(mark);
  };
  // Text may have a signature's letters by chance, and never has a zero.
  const bool binary = bytes.substr(0, 64).find('\0') != kNotFound;
  for (const Signature& each : kSignatures) {
    if (has(each.place, each.bytes) && (each.place == 0 || binary)) return &each.format;
  }
  if (has(0, "BM") && binary) return &kBmp;
  const std::string_view text = trimmed(bytes.substr(has(0, "\xef\xbb\xbf") ? 3 : 0));
  if (text.starts_with('<') && text.find("<svg") != kNotFound) return &kSvg;
  return text.starts_with('0') && text.substr(0, 16).find("SECTION") != kNotFound ? &kDxf : nullptr;
}

DecodedPicture decode_picture(std::string_view bytes) {
  const PictureFormat* format = picture_format(bytes);
  if (!format) throw InputError("it is not a PNG, JPEG, BMP, GIF or SVG picture");
  if (!format->media_type)
    throw InputError(fmt::format("it is {}, which Phasor cannot read; {}", format->name, kOtherPictureCure));
  if (format->media_type == "png"sv) return decode_png(bytes);
  return format->media_type == "svg+xml"sv ? decode_svg(bytes) : decode_raster(bytes, *format);
}

}  // namespace phasor::io
