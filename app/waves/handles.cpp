#include "app/waves/handles.h"

#include <algorithm>

#include "app/scene/editing/arrange.h"
#include "app/waves/marks.h"
#include "sim/core/constants.h"

namespace phasor::edit {
namespace {

using Look = Handle::Look;
using Change = std::function<void(EntryEditor& entry, Vec2 to, const Snap& snap)>;

constexpr double kStalk = 34;  // pixels
constexpr double kStandOff = 18;
constexpr std::size_t kMostCorners = 200;
constexpr std::array<Vec2, 4> kCorners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr std::array<Vec2, 4> kSides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

// Corners that scale everything in proportion about the opposite corner.
void add_scalers(std::vector<Handle>& handles, const Ids& ids, Vec2 centre, Vec2 size, Vec2 heading) {
  for (const Vec2 corner : kCorners) {
    const Vec2 diagonal = rotated(times(corner, size), heading);
    const Vec2 pivot = centre - diagonal / 2;
    handles.push_back(
        {pivot + diagonal, Look::size, "Scale", [=](Document& document, const Setup& setup, Vec2 to, const Snap& snap) {
           move(document, setup, ids,
                {.pivot = pivot,
                 .scale = std::max(0.02, dot(snap.point(to) - pivot, diagonal) / dot(diagonal, diagonal))});
         }});
  }
}

// For what has no angle of its own.
void add_frame(std::vector<Handle>& handles, const Ids& ids, Bounds box, double pixel) {
  if (box.empty()) return;
  box = box.grown(kStandOff / 2 * pixel);
  add_scalers(handles, ids, box.centre(), box.size(), {1, 0});
  const Vec2 stem{box.high.x, box.centre().y};
  handles.push_back({stem + Vec2{kStalk * pixel, 0}, Look::turn, "Turn",
                     [=](Document& document, const Setup& setup, Vec2 to, const Snap& snap) {
                       move(document, setup, ids,
                            {.pivot = box.centre(), .degrees = snap.angle(angle_of(to - box.centre()) / kDegree)});
                     },
                     stem});
}

// The handles of one entry. Places are in its own frame, with x along its angle.
class Maker {
 public:
  Maker(const Document& document, const Setup& setup, int id, double pixel)
      : entry_(document, setup, id),
        setup_(*setup.waves()),
        id_(id),
        pixel_(pixel),
        centre_(entry_.has("center") ? entry_.pair("center") : Vec2{}),
        heading_(entry_.heading()) {}

  std::vector<Handle> make() {
    const std::string& kind = entry_.kind();
    if (entry_.has("size")) box();
    if (entry_.has("from")) ends();
    if (entry_.has("points")) corners();
    if (kind == "circle" || kind == "ring") circle();
    if (kind == "lens") lens();
    if (kind == "slits") slits();
    if (kind == "parabola") parabola();
    if (kind == "image") image();
    if (kind == "beam") tips("waist", 1, 0, "Waist");
    if (kind == "mode") tips("width", 0.5, 0, "Width");
    if (kind == "array" && entry_.number("count") > 1) tips("spacing", (entry_.number("count") - 1) / 2, 0, "Spacing");
    if (entry_.may_have("angle")) turn();
    return std::move(handles_);
  }

 private:
  void add(Vec2 place, Look look, const char* help, const Change& change) {
    handles_.push_back(
        {place, look, help, [id = id_, change](Document& document, const Setup& setup, Vec2 to, const Snap& snap) {
           EntryEditor entry(document, setup, id);
           change(entry, to, snap);
         }});
  }

  // The same, with both places in the entry's frame.
  void add_local(Vec2 place, const char* help, const Change& change) {
    add(centre_ + rotated(place, heading_), Look::size, help,
        [change, centre = centre_, heading = heading_](EntryEditor& entry, Vec2 to, const Snap& snap) {
          change(entry, unrotated(to - centre, heading), snap);
        });
    reach_ = std::max(reach_, place.x);
  }

  // A pair, `share` of the key's value to each side.
  void tips(const char* key, double share, double x, const char* help) {
    for (const double side : {-share, share}) {
      add_local({x, side * entry_.number(key)}, help, [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
        entry.slide(key, snap.length(std::abs(to.y) / share));
      });
    }
  }

  // The opposite side stays where it is.
  void box() {
    const Vec2 size = entry_.pair("size");
    const auto grip = [&](Vec2 side) {
      add_local(times(side, size) / 2, "Resize", [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
        const Vec2 centre = entry.pair("center");
        const Vec2 growth =
            times(unrotated(snap.point(centre + rotated(to, entry.heading())) - centre, entry.heading()), side) -
            times(times(side, side), size) / 2;
        const Vec2 grown = size + growth;
        entry.set("size", Vec2{std::abs(grown.x), std::abs(grown.y)});
        entry.set("center", centre + rotated(times(growth, side) / 2, entry.heading()));
      });
    };
    // A thin wall would be all handles, with nowhere left to move it by.
    const Vec2 pixels = size / pixel_;
    if (std::min(pixels.x, pixels.y) > 2 * kStandOff) std::ranges::for_each(kCorners, grip);
    for (const Vec2 side : kSides) {
      if (std::abs(dot(side, pixels)) > kStandOff) grip(side);
    }
    reach_ = size.x / 2;
  }

  void ends() {
    const bool centred = entry_.has("center");
    for (const auto& [key, other] : {std::pair("from", "to"), {"to", "from"}}) {
      add(entry_.pair(key), Look::point, "Move this end", [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
        entry.set(key, snap.end(entry.pair(centred ? "center" : other), to));
      });
    }
    if (entry_.kind() != "paths") return;
    const auto [first, second] = path_starts(setup_.scene, entry_.pair("from"), entry_.pair("to"));
    handles_[0].place = first;
    handles_[1].place = second;
  }

  void corners() {
    const std::vector<Vec2> points = entry_.points();
    for (std::size_t i = 0; entry_.kind() == "polygon" && points.size() <= kMostCorners && i < points.size(); ++i)
      add(points[i], Look::point, "Move this corner",
          [i](EntryEditor& entry, Vec2 to, const Snap& snap) { entry.set_point(i, snap.point(to)); });
    add_frame(handles_, {id_}, bounds_of(setup_, {id_}).grown(kStandOff / 2 * pixel_), pixel_);
  }

  void circle() {
    const double outer = entry_.number("radius");
    const double inner = entry_.has("inner_radius") ? entry_.number("inner_radius") : 0;
    const double cell = setup_.scene.domain.cell;
    for (const Vec2 side : kSides) {
      add_local(side * outer, "Radius", [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
        const double radius = std::max(2 * cell, snap.length(length(to)));
        entry.slide("radius", radius);
        if (inner > 0) entry.slide("inner_radius", std::max(radius - (outer - inner), radius / 8));
      });
    }
    if (inner == 0) return;
    add_local(direction(kPi / 4) * inner, "Radius of the hole", [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
      entry.slide("inner_radius", std::min(outer - cell / 2, snap.length(length(to))));
    });
  }

  // A face that bulges by s over a half height h has the radius (h² + s²) / 2s.
  void lens() {
    const double half = entry_.number("height") / 2;
    const double radius = entry_.number("radius");
    const double cell = setup_.scene.domain.cell;
    for (const double side : {-1.0, 1.0}) {
      add_local({0, side * half}, "Height", [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
        const double height = snap.length(2 * std::abs(to.y));
        entry.slide("height", height);
        if (height > 2 * radius - cell) entry.slide("radius", (height + cell) / 2);
      });
      add_local({side * (radius - std::sqrt(radius * radius - half * half)), 0}, "Curve",
                [=](EntryEditor& entry, Vec2 to, const Snap& /*snap*/) {
                  const double bulge = std::clamp(side * to.x, half / 100, half);
                  entry.slide("radius", std::max(half + cell / 4, (half * half + bulge * bulge) / (2 * bulge)));
                });
    }
  }

  // They stand beside the wall, since a click in a slit covers it.
  void slits() {
    const double beside = entry_.pair("size").x / 2 + kStandOff * pixel_;
    const double outermost = (entry_.number("count") - 1) / 2;
    const double middle = outermost > 0 ? outermost * entry_.number("spacing") : 0;
    for (const double side : {-1.0, 1.0}) {
      add_local({beside, side * (middle + entry_.number("width") / 2)}, "Width of the slits",
                [=](EntryEditor& entry, Vec2 to, const Snap& snap) {
                  entry.slide("width", snap.length(2 * (side * to.y - middle)));
                });
    }
    if (outermost > 0) tips("spacing", outermost, -beside, "Distance between the slits");
  }

  void parabola() {
    const double focus = entry_.number("focal_length");
    tips("height", 0.5, std::pow(entry_.number("height") / 2, 2) / (4 * focus), "Height");
    add_local({focus, 0}, "Focus",
              [least = entry_.number("height") / 40](EntryEditor& entry, Vec2 to, const Snap& snap) {
                entry.slide("focal_length", std::max(least, snap.length(to.x)));
              });
    handles_.back().look = Look::point;
    reach_ = focus;
  }

  void image() {
    const auto object = std::ranges::find(setup_.scene.objects, id_, &waves::Object::id);
    if (object == setup_.scene.objects.end()) return;
    add_scalers(handles_, {id_}, centre_, object->shape.size, heading_);
    reach_ = object->shape.size.x / 2;
  }

  void turn() {
    // A plane wave is held by where it comes in.
    const bool plane = entry_.kind() == "plane";
    const Vec2 stem =
        plane ? bounds_of(setup_, {id_}).low : centre_ + heading_ * std::min(reach_, setup_.scene.domain.size.y / 2.5);
    add(plane ? stem : stem + heading_ * (kStalk * pixel_), Look::turn, "Turn",
        [=, centre = centre_](EntryEditor& entry, Vec2 to, const Snap& snap) {
          entry.slide("angle", snap.angle(angle_of(plane ? centre - to : to - centre) / kDegree));
        });
    handles_.back().stem = plane ? stem : centre_;
  }

  EntryReader entry_;
  const document::WaveSetup& setup_;
  int id_;
  double pixel_;
  Vec2 centre_;
  Vec2 heading_;
  double reach_ = 0;  // of the other handles, along its angle
  std::vector<Handle> handles_;
};

}  // namespace

std::vector<Handle> handles_of(const Document& document, const Setup& setup, const Ids& ids, double pixel) {
  if (ids.size() == 1) return Maker(document, setup, ids.front(), pixel).make();
  std::vector<Handle> handles;
  if (!ids.empty()) add_frame(handles, ids, bounds_of(*setup.waves(), ids), pixel);
  return handles;
}

}  // namespace phasor::edit
