#pragma once

#include <string_view>
#include <vector>
#include "sim/picture/colour.h"

namespace phasor::io {

struct PictureFormat {
  const char* name;                  // such as "a JPEG"
  const char* media_type = nullptr;  // after "image/"; null if Phasor cannot read it
};
inline constexpr const char* kOtherPictureCure = "save it as PNG, JPEG, BMP, GIF or SVG";

// By a file's first bytes, whatever its name. Null if it is no known kind of picture.
const PictureFormat* picture_format(std::string_view bytes);

// The top row comes first.
using DecodedPicture = std::pair<picture::Size, std::vector<picture::Pixel>>;
// Throws InputError, which names any format that it cannot read.
DecodedPicture decode_picture(std::string_view bytes);

}  // namespace phasor::io
