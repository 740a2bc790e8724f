#pragma once

#include <plutovg.h>
#include <memory>
#include "app/scene/files/pictures/formats.h"

namespace phasor::io {

using Surface = std::unique_ptr<plutovg_surface_t, decltype(&plutovg_surface_destroy)>;

inline DecodedPicture pixels_of(const Surface& surface) {
  const picture::Size size{plutovg_surface_get_width(surface.get()), plutovg_surface_get_height(surface.get())};
  std::vector<picture::Pixel> pixels(size.pixels());
  plutovg_convert_argb_to_rgba(reinterpret_cast<unsigned char*>(pixels.data()), plutovg_surface_get_data(surface.get()),
                               size.width, size.height, plutovg_surface_get_stride(surface.get()));
  return {size, std::move(pixels)};
}

// Each throws InputError.
DecodedPicture decode_svg(std::string_view text);
// A JPEG, a BMP or a GIF.
DecodedPicture decode_raster(std::string_view bytes, const PictureFormat& format);

}  // namespace phasor::io
