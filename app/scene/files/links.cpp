#include "app/scene/files/links.h"

#include <fmt/format.h>
#include <zlib.h>

#include <ranges>

#include "app/scene/document/edits.h"
#include "app/scene/files/base64.h"
#include "app/scene/files/drawings.h"
#include "app/scene/files/lessons.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

constexpr std::string_view kLinkStart = "scene=";
constexpr std::string_view kStepFlag = "step-";
constexpr std::size_t kLongestAddress = 1'000'000;  // Firefox's limit
constexpr std::size_t kMostLinkParts = 100;

std::string packed(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
               text.size()) != Z_OK)
    throw std::bad_alloc();
  return to_base64(bytes.substr(0, size), kBase64ForLinks);
}

// It gets more room until it fits, or has as much as a file may.
std::string unpacked(std::string_view data) {
  const std::string bytes = from_base64(data, kBase64ForLinks);
  for (std::string text(std::size_t{1} << 16U, '\0');; text.resize(std::min(kLargestSceneFile, 8 * text.size()))) {
    uLongf size = text.size();
    const int result = uncompress(reinterpret_cast<Bytef*>(text.data()), &size,
                                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    if (result == Z_OK) return text.substr(0, size);
    if (result != Z_BUF_ERROR) throw InputError("it is cut short or damaged; ask for it again, or for it as a file");
    if (text.size() == kLargestSceneFile)
      throw InputError(fmt::format("its scene is larger than the limit of {} MB", kLargestScene >> 20U));
  }
}

// Only what needs no quoting in an address, a page or a file's name.
std::string plain_name(std::string_view origin) {
  std::string name = std::filesystem::path(origin).stem().string().substr(0, 40);
  std::erase_if(name, [](char letter) { return kBase64ForLinks.find(letter) == kNotFound; });
  return name.empty() ? "scene" : name;
}

document::Document linked_document(std::string_view value) {
  const std::size_t colon = value.find(':');
  if (colon != kNotFound) return parse_scene(unpacked(value.substr(colon + 1)), plain_name(value.substr(0, colon)));
  if (const EmbeddedFile* file = built_in_named(value)) return load_built_in(file->name);
  throw InputError(fmt::format("{} is no built-in scene; {}", in_quotes(value),
                               document::suggest_among(std::string(value), built_in_scenes(), &EmbeddedFile::name)));
}

// In each step whose scene has that value.
void set_in_lesson(document::Document& lesson, const std::string& setting) {
  const std::string key = setting.substr(0, setting.find('='));
  bool found = false;
  for (std::size_t i = 0; i < count_steps(lesson); ++i) {
    Step step = read_step(lesson, i);
    if (!step.scene || !find_value(*step.scene, key)) continue;
    apply_setting(*step.scene, setting);
    write_content(lesson.root.find("step")->children[i], step);
    found = true;
  }
  if (!found) throw InputError(fmt::format("no step of the lesson has {}", in_quotes(key)));
}

void take_part(Link& link, const std::string& part) {
  if (part.find('=') != kNotFound) {
    is_lesson(link.document) ? set_in_lesson(link.document, part) : apply_setting(link.document, part);
  } else if (part.starts_with(kStepFlag)) {
    std::from_chars(&part[kStepFlag.size()], std::to_address(part.end()), link.step);
    link.step = std::clamp<std::size_t>(link.step, 1, std::max<std::size_t>(1, count_steps(link.document))) - 1;
  } else if (part == "embed" || part == "present") {
    (part == "embed" ? link.embedded : link.presenting) = true;
  } else if (!part.empty()) {
    throw InputError(in_quotes(part) + " needs a value, as in n=1.7");
  }
}

}  // namespace

Link read_link(std::string_view fragment) {
  return blaming("This link cannot be opened", [&] {
    std::vector<std::string> parts;
    for (const auto part : std::views::split(fragment, '&') | std::views::take(kMostLinkParts + 1))
      parts.push_back(percent_decoded({part.begin(), part.end()}));
    if (parts.size() > kMostLinkParts) throw InputError(fmt::format("it may have {} parts at most", kMostLinkParts));
    const auto scene =
        std::ranges::find_if(parts, [](const std::string& part) { return part.starts_with(kLinkStart); });
    if (scene == parts.end()) throw InputError("it names no scene, as in #scene=lens");
    Link link{linked_document(std::string_view(*scene).substr(kLinkStart.size()))};
    parts.erase(scene);
    for (const std::string& part : parts) take_part(link, part);
    return link;
  });
}

std::string to_fragment(const Link& link) {
  const std::string text = to_toml(link.document);
  const EmbeddedFile* own = built_in_named(link.document.origin);
  const bool is_plain = own && to_toml(load_built_in(own->name)) == text;
  return fmt::format("{}{}{}{}{}{}", kLinkStart, plain_name(link.document.origin), is_plain ? "" : ":" + packed(text),
                     link.step > 0 ? fmt::format("&{}{}", kStepFlag, link.step + 1) : "", link.embedded ? "&embed" : "",
                     link.presenting ? "&present" : "");
}

std::string to_address(std::string_view site, const Link& link) {
  site = trimmed(site.substr(0, site.find('#')));
  const std::string lower = lowercase(site);
  if (!lower.starts_with("http://") && !lower.starts_with("https://") && !lower.starts_with("file://"))
    throw InputError(fmt::format("{} is no address; write one that starts with https://", in_quotes(site)));
  std::string address = percent_encoded(site, R"( "<>)");
  address += '#' + to_fragment(link);
  if (address.size() <= kLongestAddress) return address;
  throw InputError("this is too large for a link, which may have a million letters; share it as a web page");
}

// No letter of a fragment but & means anything in a page, and that cannot end an attribute.
std::string to_page(std::string blank, const Link& link) {
  constexpr std::string_view kPlace = R"(<meta name="link" content=")";
  const std::size_t place = blank.find(kPlace);
  if (place == kNotFound) throw std::runtime_error("Phasor's page.html is damaged");
  return blank.insert(place + kPlace.size(), to_fragment(link));
}

}  // namespace phasor::io
