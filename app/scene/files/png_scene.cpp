#include "app/scene/files/png_scene.h"

#include <zlib.h>

#include "app/scene/files/files.h"
#include "app/scene/files/png.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/core/errors.h"

// A chunk is its length, its type, its data and a checksum of those two.
namespace phasor::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kSignature = "\x89PNG\r\n\x1A\n";
constexpr std::string_view kKeyword = "phasor-scene\0"sv;
constexpr std::size_t kAfterHeader = 33;

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
          static_cast<char>(value)};
}

std::optional<std::string> inflated(std::string_view bytes) {
  std::string text(kLargestScene, '\0');
  uLongf length = text.size();
  if (uncompress(reinterpret_cast<Bytef*>(text.data()), &length,
                 reinterpret_cast<const Bytef*>(std::to_address(bytes.begin())), bytes.size()) != Z_OK)
    return std::nullopt;
  return text.substr(0, length);
}

// Other programs save text again as any of PNG's three kinds. `data` starts after the keyword.
std::optional<std::string> text_of(std::string_view type, std::string_view data) {
  if (type == "tEXt") return std::string(data);
  if (data.size() < 2) return std::nullopt;
  if (type == "zTXt") return inflated(data.substr(1));
  const std::string_view text = data.substr(data.find('\0', data.find('\0', 2) + 1) + 1);  // past language and title
  return data[0] == 0 ? std::string(text) : inflated(text);
}

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with(kSignature); }

std::string to_png(std::span<const picture::Pixel> pixels, picture::Size size, document::Document scene) {
  using document::scalar;
  scene.root.set("size", document::list({scalar(std::to_string(size.width)), scalar(std::to_string(size.height))}));
  const std::string chunk = "iTXt" + std::string(kKeyword) + std::string(4, '\0') + to_toml(scene);
  return to_png(pixels, size)
      .insert(kAfterHeader, big_endian(chunk.size() - 4) + chunk + big_endian(checksum_of(chunk)));
}

std::optional<std::string> scene_in_png(std::string_view png, const std::string& origin) {
  for (std::size_t at = kSignature.size(), length = 0; is_png(png) && at + 12 <= png.size(); at += length + 12) {
    length = 0;
    for (const char byte : png.substr(at, 4)) length = length << 8U | static_cast<unsigned char>(byte);
    const std::string_view chunk = png.substr(at + 4, length + 4);
    const std::string_view type = chunk.substr(0, 4);
    if ((type != "iTXt" && type != "tEXt" && type != "zTXt") || !chunk.substr(4).starts_with(kKeyword)) continue;
    const bool whole = png.substr(at + 4 + chunk.size(), 4) == big_endian(checksum_of(chunk));
    if (auto text = whole ? text_of(type, chunk.substr(4 + kKeyword.size())) : std::nullopt) return text;
    throw InputError(origin + ": the scene in this PNG is damaged");
  }
  return std::nullopt;
}

}  // namespace phasor::io
