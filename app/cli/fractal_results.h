#pragma once

#include <filesystem>

#include "app/scene/schema/read_fractal.h"

namespace phasor::cli {

// What `phasor run` writes for a fractal.
void write_fractal_results(Processor& processor, const document::FractalSetup& setup, picture::Size size,
                           const std::filesystem::path& output);

// Says so, if they are enough to be seen.
void tell_of_undecided(const picture::FractalPicture::Tally& tally);

// The scene's own limit, or the one that a small picture of it rises to.
int limit_of(Processor& processor, const fractal::FractalScene& scene);

}  // namespace phasor::cli
