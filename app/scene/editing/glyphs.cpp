#include "app/scene/editing/glyphs.h"

#include <fmt/format.h>

namespace phasor::edit {
namespace {

using document::Gauge;

std::map<int, Bounds> all_bounds(const document::WaveSetup& setup) {
  const Bounds domain = Bounds::about({}, setup.scene.domain.size);
  std::map<int, Bounds> all;
  const auto include = [&](int id, Vec2 point) { all[id] = all[id].with(domain.nearest_to(point)); };
  for (const waves::Object& object : setup.scene.objects) {
    const Bounds box = object.shape.bounds();
    include(object.id, box.low);
    include(object.id, box.high);
  }
  for (const Glyph& glyph : glyphs_of(setup)) {
    for (const Vec2 point : glyph.dots) include(glyph.id, point);
    for (const Vec2 point : glyph.line) include(glyph.id, point);
  }
  return all;
}

std::vector<Vec2> open_slits(const waves::Scene& scene) {
  std::vector<Vec2> places;
  for (const Slit& slit : slits_of(scene)) {
    if (!slit.is_covered()) places.push_back(slit.middle());
  }
  return places;
}

std::vector<Vec2> all_starts(const waves::Scene& scene) {
  std::vector<Vec2> places = open_slits(scene);
  for (const waves::Source& source : scene.sources)
    std::ranges::copy(document::glyph_of(source).dots, std::back_inserter(places));
  return places;
}

std::pair<Vec2, Vec2> two_nearest(std::vector<Vec2> places, Vec2 from, Vec2 to) {
  const auto take = [&](Vec2 point) {
    const auto nearest = std::ranges::min_element(places, {}, [&](Vec2 place) { return length(place - point); });
    const Vec2 place = *nearest;
    places.erase(nearest);
    return place;
  };
  return {take(from), take(to)};
}

}  // namespace

std::vector<Glyph> glyphs_of(const document::WaveSetup& setup) {
  std::vector<Glyph> glyphs;
  const auto add = [&](const auto& entry, const document::Section& section) -> Glyph& {
    Glyph& glyph = glyphs.emplace_back(document::glyph_of(entry));
    glyph.id = entry.id;
    glyph.section = &section;
    if (!glyph.comes_from_edge || !glyph.arrow) return glyph;
    auto& [start, heading] = *glyph.arrow;
    const Vec2 domain = setup.scene.domain.size;
    start = heading * (-0.47 / std::max(std::abs(heading.x) / domain.x, std::abs(heading.y) / domain.y));
    glyph.dots = {start};
    return glyph;
  };
  for (const waves::Guide& guide : setup.guides) {
    if (setup.show_theory) add(guide, document::guide_section());
  }
  for (const waves::Monitor& monitor : setup.scene.monitors) {
    if (setup.shows_monitors) add(monitor, document::monitor_section()).label = monitor.name;
  }
  for (const waves::Source& source : setup.scene.sources) add(source, document::source_section());
  for (const Gauge& gauge : setup.gauges) add(gauge, document::gauge_section());
  for (const document::Note& note : setup.notes)
    add(note, note.is_arrow ? document::arrow_section() : document::label_section());
  return glyphs;
}

int entry_at(const document::WaveSetup& setup, Vec2 point, double reach) {
  int found = 0;
  double nearest = reach;
  for (const Glyph& glyph : glyphs_of(setup)) {
    const auto consider = [&](double distance) {
      if (distance > nearest) return;
      nearest = distance;
      found = glyph.id;
    };
    // A dot on a line can still be taken, and what is under a guide comes first.
    const double favour = glyph.section == &document::guide_section() ? -reach / 2 : reach;
    for (const Vec2 dot : glyph.dots) consider(length(dot - point) < reach ? length(dot - point) - favour : HUGE_VAL);
    for (std::size_t i = 1; i < glyph.line.size(); ++i)
      consider(distance_to_segment(point, glyph.line[i - 1], glyph.line[i]) - std::min(0.0, favour));
  }
  // A label is taken anywhere on its letters, which are each a little narrower than the reach.
  for (const document::Note& note : setup.notes) {
    const Vec2 size = Vec2{0.8 * static_cast<double>(note.text.size()), 2.4} * (reach * note.size);
    if (found == 0 && !note.is_arrow && Bounds::about(note.from, size).contains(point)) found = note.id;
  }
  for (const waves::Object& object : setup.scene.objects | std::views::reverse) {
    const waves::Shape& shape = object.shape;
    if (found != 0) break;
    const bool within =
        document::glyph_of(shape).is_hollow && waves::Shape{shape.kind}.bounds().contains(shape.to_local(point));
    if (within || shape.distance(point) < reach / 2) found = object.id;
  }
  return found;
}

Ids entries_within(const document::WaveSetup& setup, Bounds box) {
  Ids ids;
  for (const auto& [id, bounds] : all_bounds(setup)) {
    if (box.contains(bounds.low) && box.contains(bounds.high)) ids.push_back(id);
  }
  return ids;
}

Bounds bounds_of(const document::WaveSetup& setup, const Ids& ids) {
  const std::map<int, Bounds> all = all_bounds(setup);
  Bounds box;
  for (const int id : ids) {
    if (all.contains(id)) box = box.with(all.at(id).low).with(all.at(id).high);
  }
  return box;
}

// A wall at the edge is taken to be as far as the snap reaches.
double clearance(const waves::Scene& scene, const Ids& apart_from, Vec2 point, double reach) {
  const waves::Domain& domain = scene.domain;
  double least = HUGE_VAL;
  if (is_wall(domain.x_boundary)) least = domain.size.x / 2 - std::abs(point.x) - 0.6 * reach;
  if (is_wall(domain.y_boundary)) least = std::min(least, domain.size.y / 2 - std::abs(point.y) - 0.6 * reach);
  least = least < -reach ? HUGE_VAL : least;
  for (const waves::Object& object : scene.objects) {
    if (std::ranges::count(apart_from, object.id) == 0) least = std::min(least, object.shape.distance(point));
  }
  return least;
}

std::vector<Vec2> outline_of(const waves::Scene& scene, const Ids& ids) {
  constexpr std::size_t kMostPoints = 48;
  std::vector<Vec2> all;
  for (const waves::Object& object : scene.objects) {
    if (std::ranges::count(ids, object.id) > 0)
      std::ranges::copy(object.shape.outline() | std::views::join, std::back_inserter(all));
  }
  std::vector<Vec2> few;
  for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / kMostPoints) few.push_back(all[i]);
  return few;
}

std::vector<Slit> slits_of(const waves::Scene& scene) {
  std::vector<Slit> slits;
  for (const waves::Object& object : scene.objects) {
    const auto* wall = object.shape.as<waves::Slits>();
    for (int number = 0; wall && number < wall->count; ++number) {
      if (std::abs(wall->position(number)) < wall->size.y / 2) slits.push_back({&object, number});
    }
  }
  return slits;
}

// A slit that has a lens in it is a mount, and a click there is meant for the lens.
std::optional<Slit> slit_at(const waves::Scene& scene, Vec2 point, double reach) {
  for (const Slit& slit : slits_of(scene)) {
    const waves::Slits& wall = slit.slits();
    const Vec2 local = slit.wall->shape.to_local(point);
    const Vec2 target{wall.size.x + 2 * reach, std::max(wall.width, reach)};
    if (slit.number != wall.nearest(local.y) || !Bounds::about({0, wall.position(slit.number)}, target).contains(local))
      continue;
    const auto covers = [&](const waves::Object& later) { return later.shape.distance(point) < 0; };
    if (std::none_of(slit.wall + 1, std::to_address(scene.objects.end()), covers)) return slit;
  }
  return std::nullopt;
}

std::pair<Vec2, Vec2> path_starts(const waves::Scene& scene, Vec2 from, Vec2 to) {
  const std::vector<Vec2> places = all_starts(scene);
  return places.size() < 2 ? std::pair(from, to) : two_nearest(places, from, to);
}

std::optional<std::pair<Vec2, Vec2>> likely_path_starts(const waves::Scene& scene, Vec2 point) {
  for (const std::vector<Vec2>& places : {open_slits(scene), all_starts(scene)}) {
    if (places.size() >= 2) return two_nearest(places, point, point);
  }
  return std::nullopt;
}

GaugeReading read_gauge(const Gauge& gauge, const waves::Scene& scene) {
  const double wavelength = waves::background_wavelength(scene);
  const auto told = [&](double metres) {
    const std::string text = format_quantity(metres, kLength, 3);
    return scene.sources.empty() ? text : fmt::format("{} = {:.2f} λ", text, metres / wavelength);
  };
  if (gauge.type == Gauge::Type::ruler) return {told(length(gauge.to - gauge.from))};
  if (gauge.type == Gauge::Type::protractor)
    return {fmt::format("{:.1f}°",
                        std::abs(angle_of(unrotated(gauge.to - gauge.center, gauge.from - gauge.center))) / kDegree)};
  const auto [first, second] = path_starts(scene, gauge.from, gauge.to);
  const double one = length(first - gauge.center);
  const double other = length(second - gauge.center);
  return {"difference " + told(std::abs(one - other)), told(one), told(other)};
}

}  // namespace phasor::edit
