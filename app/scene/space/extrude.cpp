#include "app/scene/space/extrude.h"

#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/editing/sliders.h"
#include "app/scene/space/space_keys.h"
#include "sim/waves/model/tones.h"

namespace phasor::document {
namespace {

Node metres(double value) { return scalar(format_quantity(value, kLength, 6)); }
Node triple(const std::string& x, const std::string& y, const std::string& z) {
  return list({scalar(x), scalar(y), scalar(z)});
}

// Makes each entry's twin. A value stays an expression wherever it can, so the sliders still work.
class Extruder {
 public:
  Extruder(const Setup& setup, std::string depth)
      : setup_(setup), domain_(setup.waves()->scene.domain), depth_(std::move(depth)) {}

  [[nodiscard]] Node object(Node entry) const {
    entry.set(space_schema().entry.extrude.key, words(depth_));
    return entry;
  }

  [[nodiscard]] Node source(Node entry) const {
    const EntryKeys& flat = schema().entry;
    const SpaceEntryKeys& key = space_schema().entry;
    const std::string kind = source_section().kind_of(entry)->name;
    if (kind == "line") aim_across_line(entry);
    const std::string angle = angle_in(entry);
    const Node heading = triple(fmt::format("cos({})", angle), fmt::format("sin({})", angle), "0");
    const Node across =
        is_ez() ? triple("0", "0", "1") : triple(fmt::format("-sin({})", angle), fmt::format("cos({})", angle), "0");
    if (kind == "point") entry.set(source_section().chooser.key, words("dipole"));
    if (kind == "mode") entry.set(key.window.key, triple(entry.text_of("width"), entry.text_of("width"), depth_));
    entry.set(key.direction.key, kind == "point" ? across : heading);
    entry.set(key.polarization.key, across);
    raise(entry, flat.center);
    return entry;
  }

  [[nodiscard]] Node monitor(Node entry) const {
    const EntryKeys& key = schema().entry;
    if (Node* size = entry.find(key.size.key)) size->children.push_back(words("0.9 * " + depth_));
    const std::string kind = monitor_section().kind_of(entry)->name;
    if (kind == "line") entry.set(monitor_section().chooser.key, words("screen"));
    if (kind == "flux") {
      const auto [from, to] = ends_of(entry);
      entry.set(key.center.key, list({metres((from.x + to.x) / 2), metres((from.y + to.y) / 2)}));
      entry.set(key.size.key, list({metres(std::abs(to.x - from.x)), metres(std::abs(to.y - from.y)), words(depth_)}));
      if (from.x != to.x && from.y != to.y) entry.erase(key.size.key);
    }
    for (const Property* place : {&key.center, &key.from, &key.to}) raise(entry, *place);
    return entry;
  }

 private:
  [[nodiscard]] bool is_ez() const { return domain_.polarization == waves::Polarization::ez; }
  static void raise(Node& entry, const Property& place) {
    if (Node* point = entry.find(place.key)) point->children.push_back(scalar("0"));
  }
  [[nodiscard]] std::string angle_in(const Node& entry) const {
    const std::string text = entry.text_of(schema().entry.heading.key);
    if (text.empty()) return "0 deg";
    return Expression(text).evaluate(setup_.scope).dimension == kAngle ? text : fmt::format("({}) * 1 deg", text);
  }
  [[nodiscard]] std::pair<Vec2, Vec2> ends_of(const Node& entry) const {
    const auto end = [&](const Property& key) {
      // The reader may have passed over one that is switched off.
      if (entry.children_of(key.key).size() != 2)
        throw InputError(
            fmt::format("a line that is switched off lacks its '{}'; add that, or delete the line", key.key));
      const auto part = [&](int axis) {
        return Expression(entry.children_of(key.key)[axis].text).evaluate_as(kLength, setup_.scope);
      };
      return Vec2{part(0), part(1)};
    };
    return {end(schema().entry.from), end(schema().entry.to)};
  }
  // A line becomes a beam towards the middle, or if it spans the domain, a plane wave.
  void aim_across_line(Node& entry) const {
    const auto [from, to] = ends_of(entry);
    const Vec2 middle = (from + to) / 2;
    const Vec2 way = dot(left_of(to - from), middle) > 0 ? left_of(from - to) : left_of(to - from);
    const bool spans =
        std::abs(to.x - from.x) > 0.99 * domain_.size.x || std::abs(to.y - from.y) > 0.99 * domain_.size.y;
    entry.set(source_section().chooser.key, words(spans ? "plane" : "beam"));
    entry.set(schema().entry.heading.key, scalar(format_quantity(angle_of(way) / kDegree, kAngle, 6)));
    entry.set(schema().entry.center.key, list({metres(middle.x), metres(middle.y)}));
    entry.set(space_schema().entry.waist.key, metres(length(to - from) / 2));
  }

  const Setup& setup_;
  const waves::Domain& domain_;
  std::string depth_;
};

// Plane waves alone keep their flat pattern between periodic edges. Anything else spreads, and must be absorbed.
Node deep_domain(const Node& flat, const waves::Scene& scene, const std::string& depth, bool is_plane) {
  const auto edge = [](waves::Boundary boundary) { return words(schema().domain.boundary.option_of(boundary).name); };
  Node domain = flat;
  std::erase_if(domain.children, [](const Node& child) {
    return child.key != schema().domain.size.key && child.key != schema().domain.background.key;
  });
  domain.find(schema().domain.size.key)->children.push_back(words(depth));
  domain.set(schema().domain.boundary.key,
             table({{"x", edge(scene.domain.x_boundary)},
                    {"y", edge(scene.domain.y_boundary)},
                    {"z", edge(is_plane ? waves::Boundary::periodic : waves::Boundary::absorbing)}}));
  return domain;
}

bool resolves(const Document& scene) {
  try {
    resolve(scene);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Extruded extruded(const Document& flat) {
  constexpr double kUsualWavelengths = 3;
  const Setup setup = resolve(flat);
  if (!setup.waves() || !setup.waves()->scene.domain.is_light())
    throw InputError(flat.origin + ": only a flat scene of light or radio can be given a third dimension");
  const waves::Scene& scene = setup.waves()->scene;
  const std::string depth = edit::free_name(setup, "depth");
  const double usual =
      std::min({scene.domain.size.x, scene.domain.size.y, kUsualWavelengths * nominal_wavelength(scene)});
  const Extruder extruder(setup, depth);
  const auto is_plane = [&](const Node& source) { return extruder.source(source).text_of("type") == "plane"; };

  Extruded made{{.origin = "untitled"}, {}};
  Node& root = made.scene.root;
  if (!setup.title.empty()) root.set(schema().waves.title.key, words(setup.title + ", in 3D"));
  const std::span<const Node> sliders = flat.root.children_of(schema().parameter.self.key);
  root.set(schema().parameter.self.key, list({sliders.begin(), sliders.end()}))
      .children.push_back(table(
          {{"name", words(depth)}, {"label", words("Depth")}, {"value", words(format_quantity(usual, kLength, 2))}}));
  root.set("domain", deep_domain(*flat.root.find("domain"), scene, depth,
                                 std::ranges::all_of(flat.root.children_of("source"), is_plane)));
  root.set("view", table({{"slice", words("z")},
                          {"glow", scalar("0.3")},
                          {"azimuth", words("-75 deg")},
                          {"elevation", words("40 deg")}}));

  for (const Property& key : {schema().view.range, schema().view.speed, schema().view.settle}) {
    if (const Node* value = find_value(flat, key)) set_value(made.scene, key, *value);
  }

  // Each is tried with the sources alone, since only the reader knows all that three dimensions lack.
  Document trial = made.scene;
  const auto carry = [&](const Section& section, Node (Extruder::*twin)(Node) const) {
    for (int number = 0; const Node& entry : flat.root.children_of(section.list.key)) {
      Node own = (extruder.*twin)(entry);
      const EntryKind* kind = section.kind_of(own);
      std::erase_if(own.children,
                    [&](const Node& child) { return kind && !find_property(kind->properties, child.key); });
      Document tried = trial;
      add_entry(tried, section, own);
      if (!resolves(tried)) {
        made.left_out.push_back(fmt::format("{}.{}", section.list.key, number++));
        continue;
      }
      ++number;
      add_entry(made.scene, section, own);
      if (&section == &space_schema().sources) trial = tried;
    }
  };
  carry(space_schema().sources, &Extruder::source);
  carry(space_schema().objects, &Extruder::object);
  carry(space_schema().monitors, &Extruder::monitor);
  for (const Property& key : Properties{schema().check.self, schema().guides, schema().gauges, schema().labels,
                                        schema().arrows, schema().compare.self}) {
    if (flat.root.find(key.key)) made.left_out.push_back(fmt::format("every {}", key.key));
  }
  root.mark(0);
  blaming(flat.origin + ", in three dimensions", [&] { return resolve(made.scene); });
  return made;
}

}  // namespace phasor::document
