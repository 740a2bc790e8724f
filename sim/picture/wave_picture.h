#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/picture/palette.h"
#include "sim/waves/solver/run.h"

namespace phasor::picture {

struct WaveView {
  enum class Show { field, field_x, field_y, intensity, decibels, absorbed, phase, colours };
  enum class Arrows { none, field, flow };
  static constexpr float kDecibels = 40;  // from the top of the scale to the bottom

  std::string palette{};
  double range = 1;  // the field at the ends of the palette, in V/m; H is shown as ηH
  Show show = Show::field;
  Arrows arrows = Arrows::none;
  bool lit = false;   // the field is a surface, seen from above
  bool dots = false;  // of the air that carries a sound

  // The other views are averages over time.
  [[nodiscard]] bool shows_field() const { return show < Show::intensity; }
  // For a weak projector. A palette other than the usual one was chosen, and stays.
  [[nodiscard]] WaveView on_white() const {
    WaveView view = *this;
    if (palette == wave_palettes().front().name) view.palette = "red-blue";
    return view;
  }
  // Makes the run keep what this view reads.
  void prepare(waves::Run& run) const;
};

// What a colour bar shows.
struct Legend {
  std::string name;
  std::string low;
  std::string high;
  Gradient gradient;
};

Legend legend_of(const WaveView& view, const waves::Scene& scene);

// The largest picture of the grid's shape within `room`.
Size fitted(const waves::Grid& grid, Size room);

inline constexpr Bounds kWholeRegion{{0, 0}, {1, 1}};

// Colours a part of the visible region, stretched over the whole canvas. The part is in shares of the region, from its
// lower left. Alpha holds the height for the relief.
void paint_waves(const waves::Run& run, const WaveView& view, Canvas canvas, Bounds part = kWholeRegion);

// In metres.
struct Stroke {
  Vec2 from;
  Vec2 to;
};

// A lattice of arrows, three strokes to each.
std::vector<Stroke> arrow_strokes(const waves::Run& run, const WaveView& view);

// What waves, where that is something to see: the air's dots, or a string. Places are in metres.
struct Matter {
  struct Strand {
    std::vector<Vec2> points;
    double width = 0;  // 1 where the string is the background's
  };

  std::vector<Vec2> dots;
  std::vector<Strand> strands;
};
Matter matter_of(const waves::Run& run, const WaveView& view);

}  // namespace phasor::picture
