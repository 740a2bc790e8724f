#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/scene/document/node.h"
#include "sim/fractal/scene.h"
#include "sim/picture/fractal_look.h"

// Views of fractals in other programs' files.
namespace phasor::io {

// Nothing unless the name ends in .kfr, .xpf, .par or .par:ENTRY. Throws InputError.
std::optional<document::Document> load_place(const std::string& name);
// The same from a file's bytes, whose kind goes by `origin`.
document::Document parse_place(std::string_view bytes, const std::string& origin, std::string_view entry = {});
// Nothing unless that is the TOML of Fraktaler 3 or of rust-fractal.
std::optional<document::Document> converted_place(const document::Document& toml);

// Throws InputError unless it is a view of the map of zⁿ + c.
std::string to_kfr(const fractal::FractalScene& scene, const picture::Ramp& ramp);

}  // namespace phasor::io
