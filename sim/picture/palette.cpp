#include "sim/picture/palette.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::picture {
namespace {

Gradient gradient(std::initializer_list<std::uint32_t> colours) {
  Gradient result;
  for (const std::uint32_t hex : colours) result.stops.at(result.count++) = rgb(hex);
  return result;
}

}  // namespace

const std::vector<Palette>& wave_palettes() {
  static const std::vector<Palette> palettes{
      {"ember", gradient({0xc8f0ff, 0x52b8f5, 0x2a78cf, 0x1b3f78, 0x0b0d14, 0x6e2a17, 0xcc5a1a, 0xf9a233, 0xffedb3}),
       rgb(0x9fd8d2)},
      {"red-blue", gradient({0x123c8c, 0x2f6fc0, 0x6fa8dc, 0xbcd9ef, 0xf8f7f5, 0xf8c9b0, 0xec8765, 0xcf4232, 0x8c1220}),
       rgb(0x2e5f5a)},
      {"ocean", gradient({0x020b1c, 0x06264d, 0x0e5286, 0x5fb0d4, 0xf0fcff}), rgb(0xe8dcb0)},
      {"gray", gradient({0x000000, 0x808080, 0xffffff}), rgb(0x3f8fd0)},
  };
  return palettes;
}

const Gradient& intensity_gradient() {
  static const Gradient colours =
      gradient({0x06060e, 0x2c1458, 0x6b1f74, 0xb03359, 0xe55f2e, 0xf9a825, 0xf8e27a, 0xfffdf0});
  return colours;
}

const Gradient& phase_gradient() {
  static const Gradient colours =
      gradient({0x8a5cf0, 0xe05ac8, 0xff6a5a, 0xffa62e, 0xf2ee7a, 0x86e6a0, 0x35c6e6, 0x3f8cff, 0x8a5cf0});
  return colours;
}

const Gradient& rainbow_gradient() {
  static const Gradient colours =
      gradient({0x6040ff, 0x1880ff, 0x00d8e0, 0x20f040, 0xb0f000, 0xffd800, 0xff8000, 0xff4010, 0xff3010, 0xff3010});
  return colours;
}

const std::vector<Palette>& fractal_palettes() {
  static const std::vector<Palette> palettes{
      {"aurora", gradient({0x060818, 0x14306e, 0x2a86c8, 0xbfeaf5, 0xfff3cf, 0xf7a830, 0xb4421c, 0x3c1230, 0x060818}),
       rgb(0x04050b)},
      {"fire", gradient({0x070208, 0x4a0d2c, 0xb72a22, 0xf58a1f, 0xfff0b0, 0xf58a1f, 0x8a1c2a, 0x070208}),
       rgb(0x000000)},
      {"ice", gradient({0x030712, 0x0f2f5a, 0x2f86b5, 0xa5e3ee, 0xffffff, 0x7fa4e0, 0x2c3480, 0x030712}),
       rgb(0x020308)},
      {"orchid", gradient({0x0c0618, 0x3d1a6e, 0x9c3a9a, 0xf28aa0, 0xfdf0d0, 0x5cc8b8, 0x1c5a78, 0x0c0618}),
       rgb(0x06030c)},
      {"paper", gradient({0xfbf8f0, 0xd8d2c4, 0x70757f, 0x1c2230, 0x70757f, 0xd8d2c4, 0xfbf8f0}), rgb(0x10141c)},
      {"classic", gradient({0x000000, 0x000000}), rgb(0xff0000)},
  };
  return palettes;
}

const Palette& find_palette(const std::vector<Palette>& palettes, std::string_view name) {
  const auto found = std::ranges::find(palettes, name, &Palette::name);
  return found == palettes.end() ? palettes.front() : *found;
}

Pixel parse_colour(std::string_view text) {
  std::string_view digits = trimmed(text);
  if (digits.starts_with('#')) digits.remove_prefix(1);
  std::uint32_t hex = 0;
  const char* end = std::to_address(digits.end());
  if (digits.size() != 6 || std::from_chars(std::to_address(digits.begin()), end, hex, 16).ptr != end)
    throw InputError(in_quotes(text) + " is not a colour; write six hexadecimal digits, as in \"#808080\"");
  return to_pixel(rgb(hex));
}

std::string colour_text(Pixel pixel) {
  return fmt::format("#{:02x}{:02x}{:02x}", pixel & 0xffU, pixel >> 8U & 0xffU, pixel >> 16U & 0xffU);
}

}  // namespace phasor::picture
