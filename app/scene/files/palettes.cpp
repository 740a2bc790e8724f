#include "app/scene/files/palettes.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <span>

#include "app/scene/files/files.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "sim/picture/fractal_look.h"

namespace phasor::io {
namespace {

constexpr std::size_t kLargestPalette = std::size_t{1} << 20U;
constexpr std::size_t kFractintColours = 256;  // it reads no further, so anything may follow

// Whatever follows the three numbers is the colour's name or a comment.
picture::Pixel parse_row(std::string_view line) {
  picture::Pixel pixel = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    line = trimmed(line);
    unsigned value = 0;
    const auto [end, error] = std::from_chars(std::to_address(line.begin()), std::to_address(line.end()), value);
    line = {end, std::to_address(line.end())};
    const bool has_fraction = line.size() > 1 && (line[0] == '.' || line[0] == ',') && line[1] >= '0' && line[1] <= '9';
    // Many palettes in use have a 256.
    if (error != std::errc() || value > 256 || has_fraction)
      throw InputError("a colour is three whole numbers from 0 to 255 with spaces between them, as in 255 128 0");
    pixel |= std::min(value, 255U) << shift;
  }
  return pixel;
}

bool starts_with_digit(std::string_view line) { return trimmed(line).find_first_of("0123456789") == 0; }

bool is_remark(std::string_view line) {
  const std::string start = lowercase(line.substr(0, 12));
  return line.empty() || std::ranges::any_of(std::array{"#", ";", "gimp palette", "name:", "columns:", "channels:"},
                                             [&](const char* sign) { return start.starts_with(sign); });
}

}  // namespace

bool is_palette_file(const std::filesystem::path& file) {
  return same_word(file.extension().string(), ".map") || same_word(file.extension().string(), ".gpl");
}

document::Node parse_palette(std::string_view text, const std::string& origin) {
  text = plain_text(text.substr(0, text.find('\x1A')), origin);  // DOS's end of a file
  std::vector<document::Node> colours;
  const std::vector<std::string_view> lines = lines_of(text);
  // Authors sign their palettes after the last colour.
  const auto signature = std::ranges::find_if(lines | std::views::reverse, starts_with_digit).base();
  for (int number = 0; const std::string_view line : std::span(lines.begin(), signature)) {
    ++number;
    if (is_remark(trimmed(line))) continue;
    try {
      if (colours.size() == picture::kMostColours)
        throw InputError(fmt::format("a palette may have {} colours at most", picture::kMostColours));
      colours.push_back(document::words(picture::colour_text(parse_row(line))));
    } catch (const InputError& error) {
      if (colours.size() == kFractintColours) break;
      throw InputError(fmt::format("{}:{}: {}", origin, number, error.what()));
    }
  }
  if (colours.empty()) throw InputError(origin + ": it has no colours; each is a line such as 255 128 0");
  return document::list(std::move(colours));
}

document::Node read_palette(const std::filesystem::path& file) {
  return parse_palette(read_file(file, kLargestPalette), file.string());
}

void attach_palette(document::Document& document, const std::filesystem::path& folder) {
  document::Node* palette = document.root.find("palette");
  if (!palette || !is_palette_file(palette->text)) return;
  try {
    palette->children = read_palette(folder / palette->text).children;
  } catch (const InputError& error) {
    throw InputError(document.blame(*palette, "palette", error.what()));
  }
  palette->kind = document::Node::Kind::list;
  palette->text.clear();
}

}  // namespace phasor::io
