#include "app/scene/files/drawings.h"

#include <fmt/format.h>

#include "app/scene/files/base64.h"
#include "app/scene/files/files.h"
#include "app/scene/files/pictures/formats.h"
#include "app/scene/files/png.h"
#include "app/scene/files/stl.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

using document::Drawing;
using document::Node;

constexpr std::string_view kAddress = "data:";
constexpr std::string_view kEncoding = ";base64,";

std::shared_ptr<const Drawing> decode(std::string bytes) {
  auto [size, pixels] = decode_picture(bytes);
  return std::make_shared<const Drawing>(std::move(bytes), size, std::move(pixels));
}

std::shared_ptr<const Drawing> decode_model(std::string bytes) {
  auto mesh = std::make_shared<const waves3d::Mesh>(parse_stl(bytes));
  return std::make_shared<const Drawing>(std::move(bytes), std::move(mesh));
}

std::string address_of(std::string_view type, std::string_view bytes) {
  const std::string digits = to_base64(bytes, kBase64);
  return fmt::format("{}{}{}{}{}", kAddress, type, kEncoding, digits, std::string(3 - (digits.size() + 3) % 4, '='));
}

template <class AnyDocument, class Work>
void for_each_image(AnyDocument& document, const Work& work) {
  auto* objects = document.root.find("object");
  for (std::size_t index = 0; objects && index < objects->children.size(); ++index) {
    for (const char* key : {"image", "model"}) {
      if (auto* image = objects->children[index].find(key)) work(*image, fmt::format("object.{}.{}", index, key));
    }
  }
  auto* comparison = document.root.find("compare");
  if (!comparison || !lowercase(comparison->text_of("setting")).ends_with(".image")) return;
  if (auto* image = comparison->find("value")) work(*image, "compare.value");
}

}  // namespace

std::shared_ptr<const Drawing> read_drawing(const std::filesystem::path& file) {
  std::string bytes = read_file(file, kMostDrawingBytes);
  return blaming(file.string(), [&] { return decode(std::move(bytes)); });
}

std::shared_ptr<const Drawing> read_model(const std::filesystem::path& file) {
  std::string bytes = read_file(file, kMostDrawingBytes);
  return blaming(file.string(), [&] { return decode_model(std::move(bytes)); });
}

void attach_drawings(document::Document& document, const std::filesystem::path& folder) {
  for_each_image(document, [&](Node& image, const std::string& path) {
    if (image.drawing || !image.is_scalar()) return;
    try {
      const bool is_model = image.key == "model";
      if (image.text.starts_with(kAddress)) {
        std::string bytes =
            from_base64(std::string_view(image.text).substr(place_after(image.text, kEncoding)), kBase64);
        image.drawing = is_model ? decode_model(std::move(bytes)) : decode(std::move(bytes));
      } else {
        image.drawing = is_model ? read_model(folder / image.text) : read_drawing(folder / image.text);
      }
      check_drawings(document);
    } catch (const InputError& error) {
      throw InputError(document.blame(image, path, error.what()));
    }
    image.kind = Node::Kind::text;
    image.text = std::string();
  });
}

void check_drawings(const document::Document& document) {
  std::size_t bytes = 0;
  std::size_t pixels = 0;
  for_each_image(document, [&](const Node& image, const std::string& /*path*/) {
    if (!image.drawing) return;
    bytes += image.drawing->file().size();
    pixels += image.drawing->size().pixels();
  });
  if (bytes <= kMostDrawingBytes && pixels <= kMostPixels) return;
  throw InputError(
      fmt::format("a scene's images and models may have {} MB and {} million pixels in all; use fewer or smaller ones",
                  kMostDrawingBytes >> 20U, kMostPixels / 1'000'000));
}

std::string data_address(std::string_view picture) {
  return address_of(fmt::format("image/{}", picture_format(picture)->media_type), picture);
}

std::string data_address(const Drawing& drawing) {
  return drawing.mesh() ? address_of("model/stl", drawing.file()) : data_address(drawing.file());
}

std::size_t bytes_of_addresses(std::string_view text) {
  std::size_t bytes = 0;
  for (std::size_t at = text.find(kAddress), end = 0; at != std::string_view::npos; at = text.find(kAddress, end)) {
    constexpr std::size_t kLongestStart = 32;
    const std::size_t digits = text.substr(at, kLongestStart).find(kEncoding);
    end = digits == kNotFound ? at + 1
                              : std::min(text.size(), text.find_first_not_of(kBase64, at + digits + kEncoding.size()));
    bytes += end - at;
  }
  return bytes;
}

}  // namespace phasor::io
