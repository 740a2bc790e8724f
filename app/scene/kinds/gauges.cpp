#include "app/scene/editing/glyphs.h"
#include "app/scene/kinds/kinds.h"

namespace phasor::document {

const SectionOf<Gauge>& gauge_section() {
  static const auto section = [] {
    const auto end = [](const Property& key, std::string_view help) { return key.with(&Property::help, help); };
    const auto paths = [](HandleMaker& maker) {
      maker.ends();
      std::tie(maker.handles[0].place, maker.handles[1].place) =
          edit::path_starts(maker.setup.scene, maker.handles[0].place, maker.handles[1].place);
    };
    const EntryKeys& key = schema().entry;
    SectionOf<Gauge> gauges{{schema().gauges, source_section().chooser.with(&Property::options, {}), {}}};
    gauges.add({"ruler",
                "Ruler",
                &HandleMaker::ends,
                {{"Ruler",
                  "P -10 -4.5 10 -4.5 10 4.5 -10 4.5  L -5 -4.5 -5 0  L 0 -4.5 0 1.5  L 5 -4.5 5 0",
                  Gesture::line,
                  {0.4, 0},
                  "from = [<x0>, <y0>], to = [<x1>, <y1>]"}}},
               {.type = Gauge::Type::ruler}, {{&Gauge::from, key.from}, {&Gauge::to, key.to}});
    gauges.add({"protractor",
                "Protractor",
                &HandleMaker::ends,
                {{"Protractor",
                  "L 9.5 7 -9 7 4 -8.5  A -9 7 11 -50 0",
                  Gesture::radial,
                  {0.2, 0.2},
                  "center = [<x0>, <y0>], from = [<x0 + l>, <y0>], to = [<x1>, <y1>]"}}},
               {.type = Gauge::Type::protractor},
               {{&Gauge::center, end(key.center, "Where its arms meet")},
                {&Gauge::from, end(key.from, "The end of one arm")},
                {&Gauge::to, end(key.to, "The end of the other")}});
    gauges.add(
        {"paths",
         "Paths",
         paths,
         {{"Path difference",
           "D -7.5 -6 2.2  D -7.5 7 2.2  L -7.5 -6 8 -3 -7.5 7",
           Gesture::paths,
           {},
           "center = [<x1>, <y1>], from = [<from_x>, <from_y>], to = [<to_x>, <to_y>]"}}},
        {.type = Gauge::Type::paths},
        {{&Gauge::center, end(key.center, "Where the paths meet")},
         {&Gauge::from,
          end(key.from, "One starts at the source or slit nearest to this").with(&Property::is_fixed, true)},
         {&Gauge::to, end(key.to, "The other starts at the one nearest to this").with(&Property::is_fixed, true)}});
    return gauges;
  }();
  return section;
}

Glyph glyph_of(const Gauge& gauge) {
  if (gauge.type == Gauge::Type::paths) return {.dots = {gauge.center}};
  return {.line = gauge.type == Gauge::Type::ruler ? std::vector{gauge.from, gauge.to}
                                                   : std::vector{gauge.from, gauge.center, gauge.to}};
}

}  // namespace phasor::document
