#pragma once

#include <filesystem>
#include "app/figure/figure.h"
#include "sim/core/task.h"
#include "sim/core/text.h"

namespace phasor::engine {

inline bool is_svg_file(const std::filesystem::path& file) { return same_word(file.extension().string(), ".svg"); }

// How many plots the scene has.
std::size_t count_plots(const document::Setup& setup);
// The plot that the scene's view asks for against a slider, once it is whole; null if it asks for none.
Task<std::shared_ptr<const figure::Plot>> finished_sweep(Backend backend, document::Document scene);

// As an SVG or a PNG, by the file's name.
void save_figure(const figure::Figure& figure, const std::filesystem::path& file);
// The picture is that at the end of the scene's duration, and the readings are final.
Task<> write_figure(Processor& processor, document::Document scene, figure::PageStyle style,
                    std::filesystem::path file);

}  // namespace phasor::engine
