#include "app/scene/editing/handles.h"

#include "app/scene/editing/arrange.h"
#include "app/scene/editing/glyphs.h"

namespace phasor::edit {
namespace {

using Look = Handle::Look;

constexpr double kStalk = 34;  // pixels
constexpr double kStandOff = 18;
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

}  // namespace

HandleMaker::HandleMaker(const Document& document, const Setup& whole, int id, double pixel)
    : entry(document, whole, id),
      setup(*whole.waves()),
      id_(id),
      pixel_(pixel),
      centre_(entry.has(schema().entry.center) ? entry.pair(schema().entry.center) : Vec2{}) {}

double HandleMaker::stand_off() const { return kStandOff * pixel_; }
Bounds HandleMaker::bounds() const { return bounds_of(setup, {id_}); }

Handle& HandleMaker::add(Vec2 place, const char* help, const Change& change) {
  return handles.emplace_back(place, Look::point, help,
                              [id = id_, change](Document& document, const Setup& whole, Vec2 to, const Snap& snap) {
                                EntryEditor own(document, whole, id);
                                change(own, to, snap);
                              });
}

Handle& HandleMaker::add_local(Vec2 place, const char* help, const Change& change) {
  const Vec2 heading = entry.heading();
  Handle& handle = add(centre_ + rotated(place, heading), help,
                       [change, centre = centre_, heading](EntryEditor& own, Vec2 to, const Snap& snap) {
                         change(own, unrotated(to - centre, heading), snap);
                       });
  handle.look = Look::size;
  reach = std::max(reach, place.x);
  return handle;
}

HandleMaker& HandleMaker::tips(const Property& key, double share, double x, const char* help) {
  for (const double side : {-share, share})
    add_local({x, side * entry.number(key)}, help, [=](EntryEditor& own, Vec2 to, const Snap& snap) {
      own.slide(key, snap.length(std::abs(to.y) / share));
    });
  return *this;
}

void HandleMaker::rim(const Property& radius, const std::function<void(EntryEditor&, double)>& change) {
  for (const Vec2 side : kSides) {
    add_local(side * entry.number(radius), "Radius",
              [change, least = 2 * cell()](EntryEditor& own, Vec2 to, const Snap& snap) {
                change(own, std::max(least, snap.length(length(to))));
              });
  }
}

HandleMaker& HandleMaker::box() {
  const Vec2 size = entry.pair(schema().entry.size);
  const auto grip = [&](Vec2 side) {
    add_local(times(side, size) / 2, "Resize", [=](EntryEditor& own, Vec2 to, const Snap& snap) {
      const Vec2 centre = own.pair(schema().entry.center);
      const Vec2 growth =
          times(unrotated(snap.point(centre + rotated(to, own.heading())) - centre, own.heading()), side) -
          times(times(side, side), size) / 2;
      const Vec2 grown = size + growth;
      own.set(schema().entry.size, Vec2{std::abs(grown.x), std::abs(grown.y)});
      own.set(schema().entry.center, centre + rotated(times(growth, side) / 2, own.heading()));
    });
  };
  // A thin wall would be all handles, with nowhere left to move it by.
  const Vec2 pixels = size / pixel_;
  if (std::min(pixels.x, pixels.y) > 2 * kStandOff) std::ranges::for_each(kCorners, grip);
  for (const Vec2 side : kSides) {
    if (std::abs(dot(side, pixels)) > kStandOff) grip(side);
  }
  reach = size.x / 2;
  return *this;
}

HandleMaker& HandleMaker::scalers(Vec2 size) {
  add_scalers(handles, {id_}, centre_, size, entry.heading());
  reach = size.x / 2;
  return *this;
}

HandleMaker& HandleMaker::ends() {
  const document::EntryKeys& keys = schema().entry;
  for (const auto& [key, other] : {std::pair(&keys.from, &keys.to), {&keys.to, &keys.from}}) {
    const Vec2 fixed = entry.pair(entry.has(keys.center) ? keys.center : *other);
    add(entry.pair(*key), "Move this end",
        [=](EntryEditor& own, Vec2 to, const Snap& snap) { own.set(*key, snap.end(fixed, to)); });
  }
  return *this;
}

void HandleMaker::frame() { add_frame(handles, {id_}, bounds().grown(stand_off() / 2), pixel_); }

void HandleMaker::turn() {
  const Vec2 place = centre_ + entry.heading() * (std::min(reach, setup.scene.domain.size.y / 2.5) + kStalk * pixel_);
  Handle& handle = add(place, "Turn", [centre = centre_](EntryEditor& own, Vec2 to, const Snap& snap) {
    own.slide(schema().entry.angle, snap.angle(angle_of(to - centre) / kDegree));
  });
  handle.look = Look::turn;
  handle.stem = centre_;
}

std::vector<Handle> handles_of(const Document& document, const Setup& setup, const Ids& ids, double pixel) {
  if (ids.size() == 1) {
    HandleMaker maker(document, setup, ids.front(), pixel);
    maker.entry.kind().handles(maker);
    return maker.handles;
  }
  std::vector<Handle> handles;
  if (!ids.empty()) add_frame(handles, ids, bounds_of(*setup.waves(), ids), pixel);
  return handles;
}

}  // namespace phasor::edit
