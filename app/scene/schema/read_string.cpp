#include "app/scene/kinds/section.h"
#include "app/scene/schema/read_waves.h"

namespace phasor::document {

void lay_on_string(const TableReader& file, waves::Scene& scene) {
  const double height = scene.domain.size.y;
  for (waves::Object& object : scene.objects) {
    const Bounds box = object.shape.bounds();
    object.shape = {waves::Rectangle{{box.size().x, 2 * height}}, {box.centre().x, 0}};
  }
  for (std::size_t i = 0; const TableReader& entry : source_section().entries(file)) {
    waves::Source& source = scene.sources[i++];
    if (const auto* wave = source.as<waves::PlaneWave>()) {
      if (std::abs(wave->heading.y) > 1e-9) entry.fail(schema().entry.heading, "along a string, this is 0 or 180");
    } else if (source.as<waves::PointSource>() || source.as<waves::LineSource>()) {
      source.kind = waves::PointSource{{(source.path().front().x + source.path().back().x) / 2, 0}};
    } else {
      entry.fail(source_section().chooser, "a string is shaken at a point, or by a plane wave that comes along it");
    }
  }
  for (std::size_t i = 0; const TableReader& entry : monitor_section().entries(file)) {
    const auto lay = [&]<class Kind>(Kind& kind) {
      if constexpr (std::is_same_v<Kind, waves::FarFieldMonitor>) {
        entry.fail(monitor_section().chooser, "a string has no far field; use a flux line");
      } else if constexpr (std::is_same_v<Kind, waves::FluxMonitor>) {
        const Vec2 middle{(kind.from.x + kind.to.x) / 2, 0};
        const Vec2 half{0, kind.to.y < kind.from.y ? -height / 2 : height / 2};
        std::tie(kind.from, kind.to) = std::pair(middle - half, middle + half);
      } else if constexpr (requires { kind.to; }) {
        if (kind.from.x == kind.to.x)
          entry.fail(schema().entry.to, "this must lie along the string, so its x must differ");
        kind.from.y = kind.to.y = 0;
      } else if constexpr (requires { kind.center; }) {
        kind.center.y = 0;
      }
    };
    std::visit(lay, scene.monitors[i++].kind);
  }
}

}  // namespace phasor::document
