#include "app/scene/files/variation.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "app/scene/files/scenes.h"

namespace phasor::io {

double Variation::value_at(double share) const {
  if (count > 0) share = count > 1 ? std::min(std::floor(share * count), count - 1.0) / (count - 1) : 0;
  const double value = std::lerp(from, to, share);
  // To 13 digits, so that steps of a tenth read as such. Between the ends they count from the larger end's first digit,
  // since that sets the rounding error: a value that should be zero then has none left.
  const auto order = [](double number) { return std::floor(std::log10(std::abs(number))); };
  const double lost = share > 0 && share < 1 ? order(std::max(std::abs(from), std::abs(to))) - order(value) : 0;
  return lost < 13 ? std::stod(fmt::format("{:.{}g}", value, 13 - static_cast<int>(lost))) : 0;
}

document::Document Variation::applied(document::Document document, double share) const {
  apply_setting(document, key + "=" + format_quantity(value_at(share), dimension, 13));
  return document;
}

Variation parse_variation(const std::string& text, const Scope& scope) {
  constexpr double kMostValues = 1000;
  const auto equals = text.find('=');
  std::vector<Quantity> parts;
  if (equals != std::string::npos && text.find(':') != std::string::npos) {
    for (const auto part : std::views::split(std::string_view(text).substr(equals + 1), ':'))
      parts.push_back(Expression({part.begin(), part.end()}).evaluate(scope));
  }
  if (parts.size() != 2 && parts.size() != 3) throw InputError("write KEY=FROM:TO:N, as in source.0.phase=0:180:7");
  const double count = parts.size() == 3 ? parts[2].value : 0;
  if (parts.size() == 3 && (!(count >= 1 && count <= kMostValues) || count != std::round(count)))
    throw InputError(fmt::format("N must be a whole number from 1 to {}", kMostValues));
  const Dimension dimension = parts[0].dimension == kNumber ? parts[1].dimension : parts[0].dimension;
  if (parts[1].dimension != kNumber && parts[1].dimension != dimension)
    throw InputError("FROM and TO must have units of one kind");
  // Whoever writes 2:6um does not mean two metres.
  const auto is_bare = [](Quantity end) { return end.dimension == kNumber && end.value != 0; };
  if (dimension != kNumber && dimension != kAngle && (is_bare(parts[0]) || is_bare(parts[1])))
    throw InputError("give both FROM and TO their unit, as in gap=2um:6um");
  return {text.substr(0, equals), parts[0].value, parts[1].value, dimension, static_cast<int>(count)};
}

}  // namespace phasor::io
