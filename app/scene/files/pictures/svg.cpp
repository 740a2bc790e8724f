#include <fmt/format.h>
#include <plutosvg.h>
#include <cmath>
#include <map>
#include <optional>
#include <ranges>
#include <utility>
#include "app/scene/files/pictures/surface.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

constexpr double kSvgPixels = 2400;  // along the longer side
constexpr std::size_t kDeepestElement = 200;
constexpr double kMostDrawnElements = 2e5;

// Of each start tag, end tag or empty one, with its brackets. Comments and the like are passed over.
void for_each_tag(std::string_view text, const auto& visit) {
  for (std::size_t at = text.find('<'); at < text.size(); at = text.find('<', at + 1)) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("<!--")) at = place_after(text, "-->", at) - 1;
    if (rest.starts_with("<!") || rest.starts_with("<?")) continue;
    const std::size_t end = place_after(text, ">", at);
    visit(text.substr(at, end - at));
    at = end - 1;
  }
}

// Its value, as a part of the tag.
std::optional<std::string_view> attribute(std::string_view tag, std::string_view name) {
  for (std::size_t at = tag.find(name); at != kNotFound; at = tag.find(name, at + 1)) {
    const std::string_view rest = trimmed(tag.substr(at + name.size()));
    if (std::string_view(" \t\r\n:").find(tag[at - 1]) == kNotFound || !rest.starts_with('=')) continue;
    const std::string_view value = trimmed(rest.substr(1));
    if (!value.empty()) return value.substr(1, value.find(value[0], 1) - 1);
  }
  return std::nullopt;
}

// By selector: an element's name, .class or #id.
std::map<std::string, std::string, std::less<>> style_rules(std::string_view text) {
  std::string sheet;
  for (std::size_t at = text.find("<style"); at != kNotFound; at = text.find("<style", at)) {
    const std::size_t start = place_after(text, ">", at);
    at = std::min(text.size(), text.find("</style", start));
    sheet += text.substr(start, at - start);
  }
  for (const auto& [open, close] : {std::pair("/*", "*/"), {"<![CDATA[", "A["}}) {
    for (std::size_t at = sheet.find(open); at != kNotFound; at = sheet.find(open, at))
      sheet.erase(at, place_after(sheet, close, at) - at);
  }
  std::erase_if(sheet, [](char letter) { return letter == '"' || letter == '\''; });
  std::map<std::string, std::string, std::less<>> rules;
  for (const auto piece : std::views::split(sheet, '}')) {
    const std::string_view rule(piece.begin(), piece.end());
    const std::size_t brace = rule.find('{');
    if (brace == kNotFound) continue;
    for (const auto selector : std::views::split(rule.substr(0, brace), ','))
      rules[std::string(trimmed({selector.begin(), selector.end()}))] +=
          std::string(trimmed(rule.substr(brace + 1))) + ';';
  }
  return rules;
}

// The renderer reads no style sheets, in which Illustrator and CorelDRAW keep their colours.
std::string with_styles_inline(std::string_view text) {
  constexpr std::size_t kLongestResult = std::size_t{64} << 20U;
  const auto rules = style_rules(text);
  std::string result;
  const char* copied = std::to_address(text.begin());
  for_each_tag(text, [&](std::string_view tag) {
    const std::size_t name_end = tag.find_first_of(" \t\r\n/>", 1);
    if (rules.empty() || name_end == kNotFound || name_end == 1) return;
    std::vector<std::string> selectors{"*", std::string(tag.substr(1, name_end - 1))};
    for (const auto name : std::views::split(attribute(tag, "class").value_or(""), ' '))
      selectors.push_back('.' + std::string(name.begin(), name.end()));
    selectors.push_back('#' + std::string(attribute(tag, "id").value_or("")));
    std::string style;
    for (const std::string& selector : selectors) style += rules.contains(selector) ? rules.at(selector) : "";
    for (std::size_t at = style.find(";;"); at != kNotFound; at = style.find(";;", at)) style.erase(at, 1);
    const std::optional<std::string_view> own = attribute(tag, "style");
    const char* place = own ? std::to_address(own->begin()) : &tag[tag.size() - (tag.ends_with("/>") ? 2 : 1)];
    result.append(std::exchange(copied, place), place) += own ? style : " style=\"" + style + '"';
    if (result.size() > kLongestResult)
      throw InputError("its style sheet is too large; save it as a plain SVG or a PNG");
  });
  return result.append(copied, std::to_address(text.end()));
}

// Copies of copies can make a small file that would take for ever to draw.
class ElementCount {
 public:
  explicit ElementCount(std::string_view text) {
    std::vector<std::size_t> open{0};
    for_each_tag(text, [&](std::string_view tag) {
      if (tag.starts_with("</")) return open.size() > 1 ? open.pop_back() : void();
      const std::size_t own = elements_.size();
      elements_[open.back()].children.push_back(own);
      const std::string_view link = attribute(tag, "href").value_or("");
      elements_.push_back({.copies = tag.starts_with("<use") && link.starts_with('#') ? link.substr(1) : ""});
      if (const auto id = attribute(tag, "id"); id && !id->empty()) ids_[*id] = own;
      if (!tag.ends_with("/>")) open.push_back(own);
    });
  }

  void check(std::size_t element = 0, std::size_t depth = 0) {
    if (++drawn_ > kMostDrawnElements || depth > kDeepestElement)
      throw InputError("it has too many parts, or parts within parts; save it as a PNG");
    for (const std::size_t child : elements_[element].children) check(child, depth + 1);
    if (const auto original = ids_.find(elements_[element].copies); original != ids_.end())
      check(original->second, depth + 1);
  }

 private:
  struct Element {
    std::vector<std::size_t> children{};
    std::string_view copies{};  // an id
  };

  std::vector<Element> elements_{1};
  std::map<std::string_view, std::size_t> ids_;
  double drawn_ = 0;
};

}  // namespace

DecodedPicture decode_svg(std::string_view text) {
  text = text.substr(text.find('<'));
  ElementCount(text).check();
  const std::string plain = with_styles_inline(text);
  const std::unique_ptr<plutosvg_document_t, decltype(&plutosvg_document_destroy)> document(
      plutosvg_document_load_from_data(plain.data(), static_cast<int>(plain.size()), -1, -1, nullptr, nullptr),
      plutosvg_document_destroy);
  const double width = document ? plutosvg_document_get_width(document.get()) : 0;
  const double height = document ? plutosvg_document_get_height(document.get()) : 0;
  const auto pixels = [&](double side) {
    return std::max(1, static_cast<int>(std::lround(kSvgPixels * side / std::max(width, height))));
  };
  const Surface surface(width > 0 && height > 0 && std::isfinite(width + height)
                            ? plutosvg_document_render_to_surface(document.get(), nullptr, pixels(width),
                                                                  pixels(height), nullptr, nullptr, nullptr)
                            : nullptr,
                        plutovg_surface_destroy);
  if (!surface)
    throw InputError("it is an SVG, but cut short, damaged or of no size; save it again as a plain SVG or a PNG");
  return pixels_of(surface);
}

}  // namespace phasor::io
