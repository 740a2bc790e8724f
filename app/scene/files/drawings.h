#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "app/scene/document/drawing.h"
#include "app/scene/document/node.h"
#include "app/scene/files/scenes.h"

// A scene names a picture or a model by its path, or carries it as a data: address. All of these throw InputError.
namespace phasor::io {

inline constexpr std::size_t kMostDrawingBytes = std::size_t{24} << 20U;  // of all of them in a scene

// With its images.
inline constexpr std::size_t kLargestSceneFile = kLargestScene + kMostDrawingBytes / 3 * 4;

std::shared_ptr<const document::Drawing> read_drawing(const std::filesystem::path& file);
std::shared_ptr<const document::Drawing> read_model(const std::filesystem::path& file);
// Replaces each image's and each model's text with its drawing. Paths start from `folder`.
void attach_drawings(document::Document& document, const std::filesystem::path& folder);
// Refuses a scene whose drawings together are past the limits.
void check_drawings(const document::Document& document);

// Of the bytes of a picture that can be read.
std::string data_address(std::string_view picture);
std::string data_address(const document::Drawing& drawing);
// How much of a scene's text is such addresses.
std::size_t bytes_of_addresses(std::string_view text);

}  // namespace phasor::io
