#include "app/scene/files/unrecorded_results.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/core/platform/system.h"

namespace phasor::io {
namespace {

namespace fs = std::filesystem;

// A run wrote its files together, with the summary last.
constexpr std::chrono::seconds kLongestWriting(10);

constexpr std::array kMonitorHeaders{"time,Ez,Hx,Hy",
                                     "time,Hz,Ex,Ey",
                                     "time,energy",
                                     "angle,power",
                                     "frequency,amplitude",
                                     "frequency,amplitude,Q",
                                     "frequency,power",
                                     "frequency,reflection",
                                     "frequency,transmission",
                                     "x,intensity",
                                     "y,intensity",
                                     "distance,intensity",
                                     "x,Ez,ηH",
                                     "y,Ez,ηH",
                                     "distance,Ez,ηH",
                                     "x,ηHz,E",
                                     "y,ηHz,E",
                                     "distance,ηHz,E"};
// The last column of a sweep's table is a monitor's name and one of these.
constexpr std::array kSweepEndings{".power", ".reflection", ".transmission", ".energy",        ".Q",
                                   ".peak",  ".peak_x",     ".peak_y",       ".peak_distance", ".peak_angle"};

std::string first_line_of(const fs::path& file) {
  std::array<char, 4096> line{};
  std::ifstream(file).getline(line.data(), line.size());
  return line.data();
}

// The array that was written with this summary; empty if the summary is not Phasor's.
std::string array_beside(const fs::path& summary) {
  using Keys = std::vector<std::string>;
  const auto json = nlohmann::ordered_json::parse(std::ifstream(summary), nullptr, false);
  Keys keys;
  for (const auto& item : json.items()) keys.push_back(item.key());
  if (keys == Keys{"backend", "cells", "steps", "dt", "seconds", "checks"}) return "field.npy";
  return keys == Keys{"backend", "size", "iterations", "seconds"} ? "iterations.npy" : "";
}

std::vector<fs::path> files_of_one_run(const fs::path& folder) {
  const fs::path summary = folder / "summary.json";
  const std::string array = is_regular_file(summary) ? array_beside(summary) : "";
  if (array.empty()) return {};
  std::vector<fs::path> names{"summary.json"};
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (!is_regular_file(symlink_status(file)) || !is_as_written(file)) continue;
    const auto earlier_by = last_write_time(summary) - last_write_time(file);
    const bool together = earlier_by.count() >= 0 && earlier_by < kLongestWriting;
    const std::string header = file.extension() == ".csv" ? first_line_of(file) : "";
    const bool sweep = file.filename() == "sweep.csv" &&
                       std::ranges::any_of(kSweepEndings, [&](const char* end) { return header.ends_with(end); });
    if (sweep || (together && (file.filename() == array || std::ranges::count(kMonitorHeaders, header) > 0)))
      names.push_back(file.filename());
  }
  return names;
}

}  // namespace

std::vector<fs::path> unrecorded_results(const fs::path& folder) {
  std::vector<fs::path> names = files_of_one_run(folder);
  if (names.empty()) return names;
  for (const fs::path& name : files_of_one_run(folder / "compare")) names.push_back("compare" / name);
  return names;
}

}  // namespace phasor::io
