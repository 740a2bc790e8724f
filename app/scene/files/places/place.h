#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/scene/document/node.h"
#include "sim/fractal/real.h"
#include "sim/picture/colour.h"

// What the readers of other programs' files have in common.
namespace phasor::io {

// A view of a fractal, in Phasor's terms.
struct Location {
  std::string program;
  std::string title{};
  std::optional<RealPoint> c{};  // of a Julia set
  RealPoint center{};
  Real height = 4;
  std::optional<Real> iterations{};
  std::string formula{};  // empty for z² + c
  std::vector<picture::Pixel> palette{};
  std::vector<std::string> lost{};  // each completes "not carried over: "

  // Notes it if the number is not the plain one. An empty text is plain.
  void lose_unless(std::string_view number, double plain, const std::string& what);
};

// Throws InputError, which names `what`. Spaces inside it count for nothing.
Real number_in(std::string_view text, std::string_view what);
Real positive_number_in(std::string_view text, std::string_view what);
// From 0 to 255, each three a colour.
std::vector<picture::Pixel> colours_in(const std::vector<std::string_view>& numbers, bool blue_first);
std::vector<std::string_view> split_at(std::string_view text, char sign);

// From Fraktaler's steps, such as "absx absy sqr add". "power" raises to that power.
std::string formula_of_steps(std::string_view steps, const Real& power);

document::Document to_document(Location place, const std::string& origin);

Location read_kalles_fraktaler(std::string_view text);
Location read_xaos(std::string_view text);
// The first entry, if `name` is empty.
Location read_fractint(std::string_view text, std::string_view name);

}  // namespace phasor::io
