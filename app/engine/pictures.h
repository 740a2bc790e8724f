#pragma once

#include <filesystem>

#include "app/engine/background_job.h"
#include "app/figure/measured.h"
#include "app/figure/projection.h"
#include "app/scene/document/setup.h"

namespace phasor::engine {

// Throws InputError if the processor has too little memory free for a picture of this size.
void require_memory(const Processor& processor, picture::Size size);

// From "1920x1080". Throws InputError.
picture::Size read_size(const std::string& text);

// A whole number of pixels to a cell, unless that would be very large.
picture::Size natural_size(const document::WaveSetup& setup);
// All but its readings, with a picture of that part if the size is not zero.
figure::RunReport look_at(const waves::Run& run, const picture::WaveView& view, picture::Size size, Bounds part);
// The domain keeps its shape, with black bars where the picture has another.
std::vector<picture::Pixel> draw_waves(const waves::Run& run, const picture::WaveView& view, picture::Size size,
                                       figure::Viewpoint viewpoint = {});
// In the middle of black, and as large as fits.
std::vector<picture::Pixel> framed(std::span<const picture::Pixel> pixels, picture::Size own, picture::Size size);
// A second run's picture goes under the first's. `draw` is given the run's number and its size.
std::vector<picture::Pixel> stacked(std::size_t runs, picture::Size size,
                                    const std::function<std::vector<picture::Pixel>(std::size_t, picture::Size)>& draw);

void add_marks(picture::MarkPainter& painter, const document::FractalSetup& setup, std::span<picture::Pixel> pixels);
// The picture as it is, with its marks.
Task<std::vector<picture::Pixel>> paint_fractal(picture::FractalPicture& fractal, picture::MarkPainter& painter,
                                                document::FractalSetup request);
// As a PNG that carries its scene, or a figure.
Task<picture::FractalPicture::Tally> print_fractal(Processor& processor, document::Document scene, picture::Size size,
                                                   std::filesystem::path file, bool as_figure = false);

}  // namespace phasor::engine
