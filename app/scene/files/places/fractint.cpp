// A .par has entries such as `Name { type=mandel center-mag=x/y/m }`, in which the view is 2 / m high.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "app/scene/files/places/place.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

struct ParEntry {
  std::string name;
  std::string body;
};

struct FractintType {
  const char* name;
  const char* formula;  // null if the third parameter is its power
  bool julia;
};

constexpr auto kFractintTypes = std::to_array<FractintType>({{"mandel", "", false},
                                                             {"julia", "", true},
                                                             {"mandel4", "z^4 + c", false},
                                                             {"julia4", "z^4 + c", true},
                                                             {"manzpower", nullptr, false},
                                                             {"julzpower", nullptr, true},
                                                             {"mandellambda", "c*z*(1 - z)", false},
                                                             {"lambda", "c*z*(1 - z)", true}});

// A semicolon starts a comment, and a backslash at the end of a line joins the next to it.
std::vector<ParEntry> entries_in(std::string_view text) {
  std::string joined;
  for (std::string_view line : lines_of(text)) {
    line = trimmed(line.substr(0, line.find(';')));
    joined += line.ends_with('\\') ? std::string(line.substr(0, line.size() - 1)) : std::string(line) + '\n';
  }
  std::vector<ParEntry> entries;
  for (const std::string_view part : split_at(joined, '}')) {
    const auto brace = part.find('{');
    if (brace == kNotFound) continue;
    std::string_view name = trimmed(part.substr(0, brace));
    name = name.substr(name.rfind('\n') + 1);
    const std::string_view body = part.substr(brace + 1);
    if (name.find(':') == kNotFound && !same_word(name, "comment") && body.find('=') != kNotFound)
      entries.push_back({std::string(name), std::string(body)});
  }
  return entries;
}

// Three letters to a colour, each of 64 levels. <n> stands for n colours between its neighbours.
std::vector<picture::Pixel> palette_in(std::string_view code) {
  constexpr std::string_view kLevels = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
  std::vector<picture::Pixel> colours;
  while (!code.empty() && colours.size() < 256) {
    int between = 0;
    if (code.starts_with('<') && !colours.empty() && code.find('>') != kNotFound) {
      std::from_chars(code.data() + 1, code.data() + code.size(), between);
      code.remove_prefix(code.find('>') + 1);
    }
    if (code.size() < 3 || code.substr(0, 3).find_first_not_of(kLevels) != kNotFound || between > 256) return {};
    const auto level = [&](std::size_t at) { return static_cast<float>(kLevels.find(code[at])) * 255 / 63; };
    const picture::Colour next{level(0), level(1), level(2)};
    const picture::Colour last = colours.empty() ? next : picture::to_colour(colours.back());
    for (int i = 1; i <= between; ++i)
      colours.push_back(to_pixel(blend(last, next, static_cast<float>(i) / static_cast<float>(between + 1))));
    colours.push_back(to_pixel(next));
    code.remove_prefix(3);
  }
  return colours;
}

class ParSettings {
 public:
  explicit ParSettings(std::string body) {
    std::ranges::replace_if(body, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
    for (const std::string_view setting : split_at(body, ' ')) {
      if (const auto equals = setting.find('='); equals != kNotFound)
        values_[lowercase(setting.substr(0, equals))] = setting.substr(equals + 1);
    }
  }

  [[nodiscard]] bool has(const char* key) const { return values_.contains(key); }
  [[nodiscard]] std::string text(const char* key) const { return has(key) ? values_.at(key) : ""; }
  // One of the parts between its slashes.
  [[nodiscard]] std::string part(const char* key, std::size_t index, const char* usual = "") const {
    const std::string whole = text(key);
    const std::vector<std::string_view> parts = split_at(whole, '/');
    return std::string(index < parts.size() ? parts[index] : usual);
  }
  [[nodiscard]] Real number(const char* key, std::size_t index, const char* usual = "") const {
    return number_in(part(key, index, usual), key);
  }

 private:
  std::map<std::string, std::string> values_;
};

// The corners are the top left, (x₀, y₁), and the bottom right, (x₁, y₀). A third, the bottom left, turns the view.
void read_view(const ParSettings& settings, Location& place) {
  if (settings.has("center-mag")) {
    place.center = {settings.number("center-mag", 0), settings.number("center-mag", 1)};
    place.height = Real(2) / positive_number_in(settings.part("center-mag", 2, "1"), "center-mag");
    place.lose_unless(settings.part("center-mag", 3), 1, "its stretch");
    place.lose_unless(settings.part("center-mag", 4), 0, "its rotation");
    place.lose_unless(settings.part("center-mag", 5), 0, "its skew");
  } else if (settings.has("corners")) {
    const auto corner = [&](std::size_t index) { return settings.number("corners", index); };
    place.center = {(corner(0) + corner(1)) / 2, (corner(2) + corner(3)) / 2};
    const bool turned = !settings.part("corners", 5).empty() && (corner(4) != corner(0) || corner(5) != corner(2));
    const Real across = turned ? corner(0) - corner(4) : 0;
    const Real up = corner(3) - corner(turned ? 5 : 2);
    mpfr_hypot(place.height.get(), across.get(), up.get(), MPFR_RNDN);
    if (place.height == 0) throw InputError("corners: the view has no height");
    if (turned) place.lost.emplace_back("its rotation");
  }
}

}  // namespace

Location read_fractint(std::string_view text, std::string_view name) {
  const std::vector<ParEntry> entries = entries_in(text);
  if (entries.empty()) throw InputError("it has no entry, such as Name { type=mandel center-mag=-0.5/0/0.7 }");
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), &ParEntry::name);
  const auto entry =
      std::ranges::find_if(entries, [&](const ParEntry& each) { return name.empty() || same_word(each.name, name); });
  if (entry == entries.end())
    throw InputError(fmt::format("it has no entry called {}; {}", in_quotes(name), suggest(name, names)));

  const ParSettings settings(entry->body);
  const std::string type_name = lowercase(settings.part("type", 0, "mandel"));
  const auto type = std::ranges::find(kFractintTypes, std::string_view(type_name), &FractintType::name);
  if (type == kFractintTypes.end()) {
    throw InputError(
        fmt::format("{} is of type {}, and Phasor reads mandel, julia, mandel4, julia4, manzpower, julzpower, "
                    "mandellambda and lambda",
                    in_quotes(entry->name), in_quotes(type_name)));
  }
  if (settings.number("invert", 0, "0") != 0) throw InputError("it is inverted in a circle, which Phasor cannot draw");
  Location place{
      .program = "Fractint", .title = entry->name, .center = {type_name == "mandel" ? -0.5 : 0, 0}, .height = 3};
  place.formula = type->formula ? type->formula : formula_of_steps("power add", settings.number("params", 2, "2"));
  if (!type->formula && settings.number("params", 3, "0") != 0)
    throw InputError("its power is a complex number, which Phasor does not read");
  read_view(settings, place);
  const RealPoint parameters{settings.number("params", 0, type->julia ? "" : "0"), settings.number("params", 1, "0")};
  if (type->julia) place.c = parameters;
  if (!type->julia && parameters != RealPoint{}) place.lost.emplace_back("its perturbation");
  if (settings.has("maxiter")) place.iterations = positive_number_in(settings.text("maxiter"), "maxiter");
  place.palette = palette_in(settings.text("colors"));
  if (settings.has("colors") && place.palette.empty()) place.lost.emplace_back("its colours");
  if (std::ranges::any_of(std::array{"outside", "decomp", "distest", "potential", "biomorph"},
                          [&](const char* key) { return settings.has(key); }))
    place.lost.emplace_back("its way of colouring");
  if (name.empty() && entries.size() > 1)
    place.lost.push_back(
        fmt::format("its {} other entries; add :NAME to the file's name to open one", entries.size() - 1));
  return place;
}

}  // namespace phasor::io
