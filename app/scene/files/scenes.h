#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "app/scene/document/node.h"
#include "sim/core/embedded.h"

namespace phasor {

// Made by the build from assets.
std::span<const EmbeddedFile> built_in_scenes();
std::span<const EmbeddedFile> built_in_lessons();
std::span<const EmbeddedFile> built_in_kernels();
std::span<const EmbeddedFile> scene_templates();

}  // namespace phasor

namespace phasor::io {

inline constexpr const char* kOpeningScene = "double-slit";
inline constexpr const char* kOpeningSpace = "hertz-dipole";
inline constexpr const char* kOpeningFractal = "julia-spirals";

inline constexpr std::size_t kLargestScene = std::size_t{4} << 20U;  // bytes of text
inline constexpr std::size_t kLargestPng = std::size_t{800} << 20U;  // as large as any that is rendered

// With its images, whose paths start from `folder`.
document::Document parse_scene(std::string_view text, const std::string& origin,
                               const std::filesystem::path& folder = {});
// A scene or a lesson, in any letter case; null if there is none.
const EmbeddedFile* built_in_named(std::string_view name);
// A scene or a lesson.
document::Document load_built_in(std::string_view name);
// All of built_in_scenes() or built_in_lessons(), by their `order`.
std::vector<document::Document> load_in_order(std::span<const EmbeddedFile> files);
bool is_built_in(std::string_view name);
// One of scene_templates().
document::Document empty_scene(std::string_view name = "light");

// A scene file, a PNG that carries one, another program's place, or else a built-in name. Each setting is KEY=VALUE.
document::Document load_scene(const std::string& name, const std::vector<std::string>& settings = {});

// A file that it names starts from `folder`.
void apply_setting(document::Document& document, std::string_view setting, const std::filesystem::path& folder = {});

}  // namespace phasor::io
