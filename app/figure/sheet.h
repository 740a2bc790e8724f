#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>
#include "app/figure/ink.h"
#include "sim/core/non_copyable.h"
#include "sim/core/vec2.h"

namespace phasor::figure {

using Points = std::vector<Vec2>;

struct Font {
  double size = 16;  // the height of a line, in units
  bool bold = false;
};

// Something to draw on: the window, a picture or an SVG file. Places are in pixels from its top left corner. Widths,
// radii and letters are in units, which follow the screen's scale or the figure's size.
class Sheet : NonCopyable {
 public:
  Sheet(double pixels_to_a_unit, bool is_light) : unit(pixels_to_a_unit), light(is_light) {}
  virtual ~Sheet() = default;

  virtual void stroke(const Points& points, Ink ink, double width, bool closed) = 0;
  virtual void box(Bounds box, Ink ink, double rounding) = 0;
  // They are filled if `width` is zero.
  virtual void circles(const Points& centres, double radius, Ink ink, double width) = 0;
  // One line, centred on that place.
  virtual void write(Vec2 middle, const std::string& text, Ink ink, Font font) = 0;
  [[nodiscard]] virtual double width_of(const std::string& text, Font font) = 0;
  // Tells a test where something is.
  virtual void name(const std::string& /*name*/, Bounds /*box*/) {}

  void line(const Points& points, Ink ink, double width) { stroke(points, ink, width, false); }
  // These two have a dark edge, so that they show on any wave.
  void edged_line(const Points& points, Ink ink, double width);
  void dashes(const Points& points, Ink ink, double width, double period);
  [[nodiscard]] Vec2 size_of(const std::string& text, Font font) { return {width_of(text, font), font.size * unit}; }
  // `pivot` is the share of its size that lies before `place`.
  void text(Vec2 place, Vec2 pivot, const std::string& text, Ink ink, Font font);
  // Text on a plate, which moves aside from the sheet's edges, from other captions and from what is reserved.
  void caption(Vec2 place, Vec2 pivot, const std::string& text, Ink ink, Font font = {});
  void reserve(Bounds box) { taken_.push_back(box); }
  // Nothing that `draw` draws shows outside the box.
  void within(Bounds box, const std::function<void()>& draw);

  double unit;
  bool light;

 protected:
  [[nodiscard]] unsigned hex_of(Ink ink) const { return light ? ink.light : ink.dark; }
  virtual void begin_clip(Bounds box) = 0;
  virtual void end_clip() = 0;

 private:
  Bounds clip_{{-1e6, -1e6}, {1e6, 1e6}};
  std::vector<Bounds> taken_;
};

}  // namespace phasor::figure
