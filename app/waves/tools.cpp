#include "app/waves/tools.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/scene/document/edits.h"
#include "app/scene/editing/glyphs.h"
#include "app/scene/editing/materials.h"
#include "app/scene/editing/rescale.h"
#include "app/scene/files/toml.h"
#include "app/waves/clipboard.h"

namespace phasor::edit {
namespace {

using Gesture = Tool::Gesture;

double shorter_side(const waves::Scene& scene) { return std::min(scene.domain.size.x, scene.domain.size.y); }

Node plain_index(const char* index) { return document::table({{"index", document::scalar(index)}}); }

// Fills in a tool's blanks.
class Blanks {
 public:
  Blanks(const Document& document, const Setup& setup, const Tool& tool, const Sketch& sketch)
      : document_(document), setup_(setup), scene_(setup.waves()->scene), sketch_(sketch), side_(shorter_side(scene_)) {
    Vec2 from = sketch.points.front();
    Vec2 to = sketch.points.back();
    if (sketch.points.size() == 1) {
      if (tool.gesture != Gesture::radial) from = from - tool.usual * (side_ / 2);
      to = from + tool.usual * side_;
    }
    const Vec2 way = to - from;
    const double least = 2 * scene_.domain.cell;
    const auto starts = likely_path_starts(scene_, to);
    if (!starts && tool.gesture == Gesture::paths)
      throw InputError("paths start at sources or open slits, and this scene has fewer than two");
    const auto [first, second] = starts.value_or(std::pair(from, to));
    for (const auto& [name, metres] : std::initializer_list<std::pair<const char*, double>>{
             {"x0", from.x},
             {"y0", from.y},
             {"x1", to.x},
             {"y1", to.y},
             {"x", (from.x + to.x) / 2},
             {"y", (from.y + to.y) / 2},
             {"ux", way.x},
             {"uy", way.y},
             {"l", std::max(2 * least, length(way))},
             {"dx", std::max(least, std::abs(way.x))},
             {"dy", std::max(least, std::abs(way.y))},
             {"top", scene_.domain.size.y / 2},
             {"thin", std::max(least, 0.012 * side_)},
             {"lambda", as_wave_quantity(Expression(signal().second).evaluate(setup.scope), kLength, scene_).value},
             {"brush", sketch.brush_width > 0 ? sketch.brush_width : usual_brush_width(scene_)},
             {"from_x", first.x},
             {"from_y", first.y},
             {"to_x", second.x},
             {"to_y", second.y}}) {
      scope_.values[name] = {metres / side_, kNumber};
    }
    scope_.values["a"] = {angle_of(way) / kDegree, kNumber};
    scope_.values["normal"] = {std::remainder(angle_of(way) / kDegree - 90, 180), kNumber};
  }

  [[nodiscard]] std::string filled(std::string_view blank) const {
    constexpr std::string_view kName = "name:";
    constexpr std::string_view kDegrees = "°";
    if (blank.starts_with(kName))
      return fmt::format("\"{}\"", free_monitor_name(document_, blank.substr(kName.size())));
    if (blank.starts_with(kDegrees)) return angle_text(value(blank.substr(kDegrees.size())));
    if (blank.starts_with('#')) return std::to_string(std::max(2L, std::lround(value(blank.substr(1)))));
    if (blank == "signal") return fmt::format("{} = '''{}'''{}", signal().first, signal().second, amplitude());
    if (blank == "half_speed")
      return scene_.domain.is_light()
                 ? "'0.5 * c'"
                 : fmt::format("'{}'", format_quantity(scene_.domain.nominal_speed() / 2, kSpeed, 3));
    if (blank == "period") return period();
    if (blank != "points") return quoted(side_ * value(blank));
    std::vector<std::string> points;
    for (const Vec2 point : sketch_.points) points.push_back(fmt::format("[{}, {}]", quoted(point.x), quoted(point.y)));
    return fmt::format("[{}]", fmt::join(points, ", "));
  }

 private:
  [[nodiscard]] double value(std::string_view text) const { return Expression(text).evaluate(scope_).value; }
  [[nodiscard]] std::string quoted(double metres) const { return fmt::format("\"{}\"", length_text(metres, scene_)); }

  // The ends of a line along a periodic axis: across the domain for a click, and for a drag, the whole part of it that
  // is nearest in length.
  [[nodiscard]] std::string period() const {
    const waves::Domain& domain = scene_.domain;
    const Vec2 way = sketch_.points.back() - sketch_.points.front();
    const bool x_repeats = domain.x_boundary == waves::Boundary::periodic;
    const bool y_repeats = domain.y_boundary == waves::Boundary::periodic;
    const bool along_x = x_repeats == y_repeats ? std::abs(way.x) > std::abs(way.y) : x_repeats;
    const auto along = along_x ? &Vec2::x : &Vec2::y;
    const double whole = domain.size.*along;
    const double drawn = std::abs(way.*along);
    const double span = drawn < 4 * domain.cell ? whole : whole / std::max(1.0, std::round(whole / drawn));
    const double lowest = std::min(sketch_.points.front().*along, sketch_.points.back().*along);
    const double start = std::min(std::round((lowest + whole / 2) / span) * span, whole - span) - whole / 2;
    const auto end = [&](double place) {
      const std::string exact =
          fmt::format("\"{}\"", format_quantity(std::abs(place) < 1e-9 * whole ? 0 : place, kLength, 6));
      const Vec2 pressed = sketch_.points.front();
      return fmt::format("[{}, {}]", along_x ? exact : quoted(pressed.x), along_x ? quoted(pressed.y) : exact);
    };
    return fmt::format("from = {}, to = {}", end(start), end(start + span));
  }

  // A new source follows the first one's wavelength or frequency, and its slider if it has one.
  [[nodiscard]] std::pair<const char*, std::string> signal() const {
    for (const auto& [key, dimension] : {std::pair("wavelength", kLength), {"frequency", kFrequency}}) {
      if (const Node* typed = find_value(document_, std::string("source.0.") + key))
        return {key, Expression(typed->text).evaluate(setup_.scope).dimension == kNumber
                         ? fmt::format("({}) * 1 {}", typed->text, dimension == kLength ? "m" : "Hz")
                         : typed->text};
      const auto slider = setup_.scope.values.find(key);
      if (scene_.sources.empty() && slider != setup_.scope.values.end() && slider->second.dimension == dimension)
        return {key, key};
    }
    return {"wavelength", format_quantity(nominal_wavelength(scene_), kLength, 12)};
  }

  // Where it is a height, 1 m will not do.
  [[nodiscard]] std::string amplitude() const {
    if (terms_of(scene_.domain.wave).dimension != kLength) return "";
    const double usual = setup_.waves()->view.range / (scene_.domain.wave == waves::Wave::string ? 4 : 1.5);
    return fmt::format(", amplitude = '{}'",
                       format_quantity(scene_.sources.empty() || scene_.sources[0].signal.amplitude == 0
                                           ? usual
                                           : scene_.sources[0].signal.amplitude,
                                       kLength, 3));
  }

  const Document& document_;
  const Setup& setup_;
  const waves::Scene& scene_;
  const Sketch& sketch_;
  double side_;
  Scope scope_;
};

}  // namespace

const std::vector<KindTool>& tools() {
  static const std::vector<KindTool> all = [] {
    std::vector<KindTool> found;
    for (const document::Section* section : document::placed_sections()) {
      for (const document::EntryKind& kind : section->kinds) {
        for (const Tool& tool : kind.tools) found.push_back({tool, section, &kind});
      }
    }
    return found;
  }();
  return all;
}

bool suits(const KindTool& tool, waves::Wave wave) {
  constexpr auto kForStrings = std::to_array<std::string_view>(
      {"Point source", "Plane wave", "Wall", "Block", "Probe", "Flux line", "Field on a line", "Resonances",
       "Total energy", "Ruler", "Label", "Arrow", "Mark guide"});
  return wave != waves::Wave::string || std::ranges::count(kForStrings, tool.name) > 0;
}

double usual_brush_width(const waves::Scene& scene) {
  return std::max(2 * scene.domain.cell, 0.025 * shorter_side(scene));
}

// Douglas and Peucker's method.
std::vector<Vec2> simplified(std::span<const Vec2> line, double tolerance) {
  if (line.size() < 3) return {line.begin(), line.end()};
  const auto stray = [&](Vec2 point) { return distance_to_segment(point, line.front(), line.back()); };
  const auto furthest = std::ranges::max_element(line, {}, stray);
  if (stray(*furthest) <= tolerance) return {line.front(), line.back()};
  std::vector<Vec2> kept = simplified({line.begin(), furthest + 1}, tolerance);
  kept.pop_back();
  std::ranges::copy(simplified({furthest, line.end()}, tolerance), std::back_inserter(kept));
  return kept;
}

Node material_for(const Tool& tool, const Sketch& sketch, const waves::Scene& scene) {
  const std::string material = sketch.material.empty() ? tool.material : sketch.material;
  if (material == document::kPlainIndex) return slower_material(scene);
  return document::words(material == "metal" ? wall_material(scene.domain.wave) : material);
}

int use_tool(Document& document, const Setup& setup, const KindTool& tool, const Sketch& sketch) {
  const waves::Domain& domain = setup.waves()->scene.domain;
  if ((tool.kind->name == "orders" || tool.kind->name == "bands") && domain.x_boundary != waves::Boundary::periodic &&
      domain.y_boundary != waves::Boundary::periodic)
    throw InputError("this is for a scene that repeats; first make its edges periodic, under Domain");
  const Blanks blanks(document, setup, tool, sketch);
  std::string text = tool.clicked && sketch.points.size() == 1 ? tool.clicked : tool.entry;
  for (auto open = text.find('<'); open != std::string::npos; open = text.find('<', open + 1)) {
    const auto length = text.find('>', open) - open + 1;
    text.replace(open, length, blanks.filled(text.substr(open + 1, length - 2)));
  }
  if (!tool.section->chooser.key.empty())
    text = fmt::format("{} = '{}', {}", tool.section->chooser.key, tool.kind->name, text);
  Node entry = io::parse_setting("{" + text + "}");
  entry.key.clear();
  if (tool.material) entry.set(schema().entry.material.key, material_for(tool, sketch, setup.waves()->scene));
  entry.mark(0);
  return add_entry(document, *tool.section, std::move(entry));
}

int add_drawing(Document& document, const Setup& setup, const std::shared_ptr<const document::Drawing>& drawing,
                const std::string& name) {
  std::vector<Node> shades;
  const waves::Scene& scene = setup.waves()->scene;
  std::size_t clear = 0;
  for (const picture::Pixel ink : drawing->find_inks()) {
    constexpr std::array kIndices{"1.5", "1.8", "1.45"};
    const bool blue = (ink >> 16U & 0xffU) > (ink & 0xffU) + 60;
    Node material = document::words(wall_material(scene.domain.wave));
    if (!shades.empty() && !scene.domain.is_light()) material = slower_material(scene);
    if (!shades.empty() && scene.domain.is_light())
      material = blue ? document::words("water") : plain_index(kIndices.at(clear++ % kIndices.size()));
    shades.push_back(document::table({{"color", document::words(picture::colour_text(ink))}, {"material", material}}));
  }
  if (shades.empty()) throw InputError(name + ": the image is blank or too faint; draw dark on white, or on nothing");
  const double width =
      std::min(scene.domain.size.x, scene.domain.size.y * drawing->size().width / drawing->size().height);
  return add_entry(document, document::object_section(),
                   document::table({{"shape", document::words("image")},
                                    {"name", document::words(name)},
                                    {"center", document::list({document::scalar("0"), document::scalar("0")})},
                                    {"width", document::scalar(length_text(width, scene))},
                                    {"shades", document::list(shades)},
                                    {"image", {.kind = Node::Kind::text, .drawing = drawing}}}));
}

}  // namespace phasor::edit
