#pragma once

#include "app/scene/document/setup.h"
#include "app/scene/files/output_folder.h"
#include "sim/waves/monitors/readings.h"

// The files of one run of a wave scene. `within` is their place in the folder, such as "compare", or else empty.
namespace phasor::cli {

// Throws now if one of them could not be written afterwards.
void require_writable_results(const document::Setup& setup, const io::OutputFolder& folder,
                              const std::filesystem::path& within);

// Runs the scene and writes them.
waves::Readings write_wave_results(Processor& processor, const document::Setup& setup, io::OutputFolder& folder,
                                   const std::filesystem::path& within);

}  // namespace phasor::cli
