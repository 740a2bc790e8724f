#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "sim/core/vec3.h"

namespace phasor::io {

// VTK's file of a grid, which ParaView opens. `field` is by part, z, y and x, and the grid is centred on the origin.
inline std::string to_vti(std::span<const float> field, std::array<int, 3> cells, Vec3 cell) {
  const std::string extent = fmt::format("0 {} 0 {} 0 {}", cells[0] - 1, cells[1] - 1, cells[2] - 1);
  const Vec3 origin = Vec3::of([&](int axis) { return cell[axis] * (1 - cells[axis]) / 2; });
  std::string text = fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<ImageData WholeExtent="{0}" Origin="{1} {2} {3}" Spacing="{4} {5} {6}">
<Piece Extent="{0}">
<PointData Vectors="E">
<DataArray type="Float32" Name="E" NumberOfComponents="3" format="appended" offset="0"/>
</PointData>
</Piece>
</ImageData>
<AppendedData encoding="raw">
_)",
                                 extent, origin.x, origin.y, origin.z, cell.x, cell.y, cell.z);
  const auto append = [&](auto value) { text.append(reinterpret_cast<const char*>(&value), sizeof value); };
  append(std::uint64_t{field.size_bytes()});
  for (std::size_t i = 0; i < field.size(); ++i) append(field[i % 3 * (field.size() / 3) + i / 3]);
  return text + "\n</AppendedData>\n</VTKFile>\n";
}

}  // namespace phasor::io
