#pragma once

#include <filesystem>
#include <vector>

namespace phasor::io {

// Phasor 0.1 kept no record of its results. These are the files of its last run in a folder, as far as their contents
// and times prove it. Their names are relative to the folder.
std::vector<std::filesystem::path> unrecorded_results(const std::filesystem::path& folder);

}  // namespace phasor::io
