#pragma once

#include "app/scene/editing/handles.h"

namespace phasor::document {

// A member that cannot be left out of an initialiser.
template <class T>
struct Required : T {
  using T::T;
  Required() = delete;
};

// All that the app must know of one kind of shape, source or monitor.
template <class Owner, class Kind>
struct Descriptor {
  Required<std::string> name;  // in a file
  Required<std::string> label;
  Required<std::vector<Key<Owner>>> keys;
  Required<std::function<Glyph(const Kind&)>> glyph;
  Required<std::function<void(edit::HandleMaker&)>> handles;
  Required<std::vector<Tool>> tools;
  std::function<void(const TableReader&, Kind&)> finish{};  // checks the keys, and works out what follows from them
};
template <class Kind>
using ShapeDescriptor = Descriptor<waves::Shape, Kind>;
template <class Kind>
using SourceDescriptor = Descriptor<waves::Source, Kind>;
template <class Kind>
using MonitorDescriptor = Descriptor<waves::Monitor, Kind>;

// Each is in a file of its own. The argument only picks the kind.
ShapeDescriptor<waves::Rectangle> describe(const waves::Rectangle& kind);
ShapeDescriptor<waves::Slits> describe(const waves::Slits& kind);
ShapeDescriptor<waves::Circle> describe(const waves::Circle& kind);
ShapeDescriptor<waves::Ring> describe(const waves::Ring& kind);
ShapeDescriptor<waves::Ellipse> describe(const waves::Ellipse& kind);
ShapeDescriptor<waves::Mirror> describe(const waves::Mirror& kind);
ShapeDescriptor<waves::Lens> describe(const waves::Lens& kind);
ShapeDescriptor<waves::Parabola> describe(const waves::Parabola& kind);
ShapeDescriptor<waves::Polygon> describe(const waves::Polygon& kind);
ShapeDescriptor<waves::Lattice> describe(const waves::Lattice& kind);
ShapeDescriptor<waves::BrushStroke> describe(const waves::BrushStroke& kind);
ShapeDescriptor<waves::ImageShape> describe(const waves::ImageShape& kind);

SourceDescriptor<waves::PointSource> describe(const waves::PointSource& kind);
SourceDescriptor<waves::LineSource> describe(const waves::LineSource& kind);
SourceDescriptor<waves::PlaneWave> describe(const waves::PlaneWave& kind);
SourceDescriptor<waves::Beam> describe(const waves::Beam& kind);
SourceDescriptor<waves::Dipole> describe(const waves::Dipole& kind);
SourceDescriptor<waves::PhasedArray> describe(const waves::PhasedArray& kind);
SourceDescriptor<waves::GuidedMode> describe(const waves::GuidedMode& kind);
SourceDescriptor<waves::MovingSource> describe(const waves::MovingSource& kind);

MonitorDescriptor<waves::ProbeMonitor> describe(const waves::ProbeMonitor& kind);
MonitorDescriptor<waves::ScreenMonitor> describe(const waves::ScreenMonitor& kind);
MonitorDescriptor<waves::FluxMonitor> describe(const waves::FluxMonitor& kind);
MonitorDescriptor<waves::FarFieldMonitor> describe(const waves::FarFieldMonitor& kind);
MonitorDescriptor<waves::LineMonitor> describe(const waves::LineMonitor& kind);
MonitorDescriptor<waves::ResonanceMonitor> describe(const waves::ResonanceMonitor& kind);
MonitorDescriptor<waves::EnergyMonitor> describe(const waves::EnergyMonitor& kind);
MonitorDescriptor<waves::FieldMonitor> describe(const waves::FieldMonitor& kind);
MonitorDescriptor<waves::OrdersMonitor> describe(const waves::OrdersMonitor& kind);
MonitorDescriptor<waves::BandsMonitor> describe(const waves::BandsMonitor& kind);

// What most descriptors share.
using edit::EntryEditor;
using edit::HandleMaker;
using edit::Snap;
using Gesture = Tool::Gesture;
inline constexpr auto kOutlineAlone = [](const auto& /*shape*/) { return Glyph(); };
inline constexpr auto kPathGlyph = [](const auto& kind) {
  return kind.path().size() == 1 ? Glyph{.dots = kind.path()} : Glyph{.line = kind.path()};
};
inline void no_handles(HandleMaker& /*maker*/) {}
inline Key<waves::Shape> shape_center() { return {&waves::Shape::center, schema().entry.center}; }
inline Key<waves::Shape> shape_angle() { return {&waves::Shape::turn, schema().entry.angle}; }
// An arrow, with a line across it that reaches so far to each side.
inline Glyph aperture_glyph(Vec2 center, Vec2 heading, double reach) {
  return {{center}, {center - left_of(heading) * reach, center + left_of(heading) * reach}, {{center, heading}}};
}

}  // namespace phasor::document
