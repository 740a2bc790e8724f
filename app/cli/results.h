#pragma once

#include "app/scene/document/setup.h"
#include "app/scene/files/output_folder.h"
#include "sim/waves/monitors/readings.h"

// What `phasor run` writes.
namespace phasor::cli {

// The files of one run of a wave scene. `within` is their place in the folder, such as "compare", or else empty.
waves::Readings write_wave_results(Processor& processor, const document::Setup& setup, io::OutputFolder& folder,
                                   const std::filesystem::path& within);
// Throws now if one of them could not be written afterwards.
void require_writable_results(const document::Setup& setup, const io::OutputFolder& folder,
                              const std::filesystem::path& within);

void write_fractal_results(Processor& processor, const document::FractalSetup& setup, picture::Size size,
                           const std::filesystem::path& output);
// Says so, if they are enough to be seen.
void tell_of_undecided(const picture::FractalPicture::Tally& tally);

}  // namespace phasor::cli
